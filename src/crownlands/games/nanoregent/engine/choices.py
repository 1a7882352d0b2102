"""Building a legal move field by field, for `ask`. Free text is given a plain stand-in."""

from functools import lru_cache
from typing import final

from crownlands.core.ask import Pick
from crownlands.core.prose import title
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import (
    burning,
    contesting,
    custom,
    declaring,
    pledges,
    pools,
    renewing,
)
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.change_choices import Design, event_changes
from crownlands.games.nanoregent.engine.declaring import affordable
from crownlands.games.nanoregent.engine.outcomes import is_custom
from crownlands.games.nanoregent.engine.pools import unused_name
from crownlands.games.nanoregent.engine.ruleset import NO_LIMIT
from crownlands.games.nanoregent.engine.settling import FACES, dice_needed, on_table
from crownlands.games.nanoregent.engine.state import WORLD, Points, State


def compose(state: State, role: str, pick: Pick) -> Json:
    """A legal move for the role, built from the choices that `pick` makes."""
    verb = pick("do", verbs(state, role))
    return {"by": role, "do": verb, **fields(state, role, verb, pick)}


def verbs(state: State, role: str) -> list[str]:
    """What the role may do now. What it is awaited for comes first."""
    current = state.current
    if role == DICE:
        return ["roll"] if current is not None and current.step == "roll" else []
    seated = role in state.seats
    if not (seated or (role == GM and state.rules.table.gm)):
        return []
    if state.phase == "setup":
        return ["setup"] if seated and role not in state.countries else []
    playing = state.phase in ("declare", "resolve")
    found = main_verbs(state, role) if playing and seated else []
    if playing and seated and state.countries[role].free_aspects:
        found.append("claim")
    if current is not None and _objections(state, role):
        found.append("object")
    if playing and role == GM and current is None:
        found += ["adjust", "announce"]
    if _narrates(state, role):
        found.append("narrate")
    if playing:
        found.append("finish")
    return found


def main_verbs(state: State, seat: str) -> list[str]:
    """Those by which a seat takes its part in the month, while that is being played."""
    current = state.current
    if state.phase == "declare":
        country = state.countries[seat]
        verb = "renew" if country.income else "declare"
        return [verb, "shift"] if country.shifts and _Shifts(state, seat).has_any() else [verb]
    if current is None:
        return ["reveal"] if state.edicts.get(seat) else []
    if seat == current.by:
        return ["press", "withdraw"] if current.step == "press" else ["withdraw"]
    if seat == current.defender and current.step == "oppose":
        return ["allow", "oppose"] if contesting.can_oppose(state, seat) else ["allow"]
    return []


def _narrates(state: State, role: str) -> bool:
    entries = state.chronicle
    return any(role in (GM, entries[n].narrator) for n in range(len(entries) - 1, -1, -1))


def shifts(state: State, seat: str) -> dict[str, list[str]]:
    """Where a point may go, from each pool that can give one."""
    ways = _Shifts(state, seat)
    return {source: ways.goals(source) for source in ways.sources()}


@final
class _Shifts:
    """The shifts that a seat could make. It avoids listing every pair, as Aspects may be many."""

    def __init__(self, state: State, seat: str) -> None:
        self._state, self._seat, self._ends = state, seat, renewing.shiftable(state, seat)
        self._with_room = [pool for pool in self._ends if not pools.is_full(state, seat, pool)]

    def has_any(self) -> bool:
        return any(self._can_give(source) for source in self._ends)

    def sources(self) -> list[str]:
        return [source for source in self._ends if self._can_give(source)]

    def goals(self, source: str) -> list[str]:
        return [to for to in self._with_room if self._is_legal(source, to)]

    def _can_give(self, source: str) -> bool:
        held = pools.size(self._state, self._seat, source)
        return held > 0 and any(self._is_legal(source, to) for to in self._with_room)

    def _is_legal(self, source: str, to: str) -> bool:
        return renewing.why_no_shift(self._state, self._seat, source, to) is None


def _objections(state: State, role: str) -> list[tuple[str, str]]:
    current = on_table(state)
    return [
        (user, pool)
        for user, pool in contesting.aspects_in_use(current)
        if user != role and role not in contesting.objectors(current, user, pool)
    ]


def fields(state: State, role: str, verb: str, pick: Pick) -> Json:
    """The fields, besides `by` and `do`, of a legal move with this verb."""
    match verb:
        case "setup":
            return _setup(state, pick)
        case "renew":
            points = range(state.countries[role].income)
            return {"stats": [pick(f"stats.{n}", state.rules.setup.stats) for n in points]}
        case "shift":
            ways = _Shifts(state, role)
            source = pick("from", ways.sources())
            return {"from": source, "to": pick("to", ways.goals(source))}
        case "declare":
            return _declaration(state, role, pick)
        case "reveal":
            return {"edict": pick("edict", range(len(state.edicts[role])))}
        case "oppose":
            return _defence(state, role, pick)
        case "object":
            uses = _objections(state, role)
            user = pick("against", list(dict.fromkeys(user for user, _ in uses)))
            return {"against": user, "aspect": pick("aspect", [p for u, p in uses if u == user])}
        case "roll":
            dice = dice_needed(state.rules, opposed=on_table(state).defence is not None)
            return {"faces": [pick(f"faces.{n}", FACES) for n in range(dice)]}
        case "claim":
            holder = pick("on", state.seats)
            return {"aspect": unused_name(state.countries[holder].aspects), "on": holder}
        case "narrate":
            mine = [n for n, entry in enumerate(state.chronicle) if role in (GM, entry.narrator)]
            return {"entry": pick("entry", mine), "text": "So it came to pass."}
        case "adjust":
            return _adjustment(state, pick)
        case "announce":
            changes = event_changes(state, pick)
            return {"title": "News from afar", **({"changes": changes} if changes else {})}
        case "finish":
            return {"agree": pick("agree", [True, False])}
    return {}


def _setup(state: State, pick: Pick) -> Json:
    rules = state.rules.setup
    stats, left = {}, rules.stat_points
    for stat in rules.stats:
        stats[stat] = pick(f"stats.{stat}", range(left * (stat == rules.stats[-1]), left + 1))
        left -= stats[stat]
    chosen: Json = {"stats": stats}
    if state.holdings:
        total = rules.holding_points
        land = pick("holdings.territory", range(total + 1))
        cities = pick("holdings.cities", range(min(land, total - land) + 1))
        chosen["holdings"] = {
            "territory": land,
            "cities": cities,
            "resources": total - land - cities,
        }
    aspects: Points = {}
    while left := rules.aspect_points - sum(aspects.values()):
        name = unused_name(aspects)
        aspects[name] = pick(f"aspects.{name}", range(1, min(left, rules.aspect_max) + 1))
    return chosen | {"aspects": aspects}


def _declaration(state: State, seat: str, pick: Pick) -> Json:
    spent: Points = {}
    chosen: Json = {"edicts": _edicts(state, seat, spent, pick)}
    if state.rules.edicts.pledges and (made := _pledges(state, seat, spent, pick)):
        chosen["pledges"] = made
    return chosen


def _pledges(state: State, seat: str, spent: Points, pick: Pick) -> list[Json]:
    made: list[Json] = []
    friends = state.rivals(seat)
    while friends and len(made) < state.rules.edicts.pledges:
        at, free = f"pledges.{len(made)}", declaring.pledgeable(state, seat, spent)
        if not free or not pick(at, [False, True]):
            break
        friend = pick(f"{at}.to", friends.copy())
        friends.remove(friend)
        points = _points(state, free, [], f"{at}.", pick)
        declaring.count_in(spent, points)
        made.append({"to": friend, "points": points})
    return made


def _defence(state: State, seat: str, pick: Pick) -> Json:
    """`call` seat by seat, where "" ends it; then the defender's own points."""
    free, price = contesting.spare(state, seat), burning.defence_price(state.rules)
    friends = list(pledges.callable_by(state, seat, on_table(state).by))
    call: list[str] = []
    while friends:
        enough = (
            bool(free or contesting.aid(state, call)) if call else affordable(state, free, price)
        )
        if not (friend := pick(f"call.{len(call)}", [""] * enough + friends)):
            break
        friends.remove(friend)
        call.append(friend)
    if not call:
        return _allocate(state, free, price, "", pick)
    least = 0 if contesting.aid(state, call) else 1
    return _allocate(state, free, [], "", pick, least) | {"call": call}


def _edicts(state: State, seat: str, spent: Points, pick: Pick) -> list[Json]:
    """The seat's edicts. What they take is added to `spent`."""
    edicts: list[Json] = []
    for index in range(state.rules.edicts.per_month):
        at, offer = f"edicts.{index}", _Offer(state, seat, edicts, spent)
        targets = [target for target in ["", *state.rivals(seat)] if offer.has_any(target)]
        if not targets or not pick(at, [False, True]):
            break
        target = pick(f"{at}.target", targets)
        name = pick(f"{at}.outcome", offer.outcomes(target))
        outcome = state.outcomes[name]
        edict: Json = {"title": _plain_title(name), "outcome": name}
        if target:
            edict["target"] = target
        holder, free, price = target or seat, offer.free(target, name), outcome.price
        if outcome.names_aspect and not target and _for_world(state, seat, name, at, pick):
            holder, edict["world"] = WORLD, True
        if outcome.compose is not None:
            edict.update(outcome.compose(state, holder, f"{at}.", pick))
        elif is_custom(state.rules, name):
            design = Design(state, seat, target or None, spent)
            edict["changes"] = design.compose(f"{at}.", pick)
            free, price = design.free, design.price()
            declaring.count_in(spent, custom.given_up(design.changes, target or None))
        edict.update(_allocate(state, free, price, f"{at}.", pick))
        declaring.count_in(spent, edict["points"])
        edicts.append(edict)
    return edicts


def _for_world(state: State, seat: str, outcome: str, at: str, pick: Pick) -> bool:
    """Whether the Aspect to be created or increased is the world's (N16.2)."""
    if not state.rules.aspects.world:
        return False
    either = [False, True]
    if outcome == "increase":
        either = [world for world in either if state.aspects_of(WORLD if world else seat)]
    return pick(f"{at}.world", either)


@lru_cache(maxsize=256)
def _plain_title(outcome: str) -> str:
    return f"{title(outcome)[:12]} edict"


@final
class _Offer:
    """What a seat's next edict could be for, after the `earlier` ones have `spent` their share."""

    def __init__(self, state: State, seat: str, earlier: list[Json], spent: Points) -> None:
        self._state, self._seat, self._earlier, self._spent = state, seat, earlier, spent
        self._free: dict[str, Points] = {}
        self._same_for_all = declaring.bystanders_allowed(state.rules)

    def free(self, target: str, outcome: str) -> Points:
        """What it may draw on, which is worked out once for all that do not differ."""
        if outcome == "cities":
            return declaring.free_points(self._state, self._seat, target, outcome, self._spent)
        key = "" if self._same_for_all else target
        if key not in self._free:
            self._free[key] = declaring.free_points(self._state, self._seat, key, "", self._spent)
        return self._free[key]

    def has_any(self, target: str) -> bool:
        return any(self._is_open(target, name) for name in self._state.outcomes)

    def outcomes(self, target: str) -> list[str]:
        return [name for name in self._state.outcomes if self._is_open(target, name)]

    def _is_open(self, target: str, name: str) -> bool:
        state = self._state
        outcome = state.outcomes[name]
        if is_custom(state.rules, name):
            return bool(Design(state, self._seat, target or None, self._spent).countries())
        return affordable(state, self.free(target, name), outcome.price) and (
            outcome.offered is None or outcome.offered(state, self._seat, target, self._earlier)
        )


def _points(
    state: State, free: Points, price: Price, at: str, pick: Pick, least: int = 1
) -> Points:
    """`points` pool by pool, so that the rest can always make up the price. `least` is 1 or 0."""
    points: Points = {}
    possible = free.copy()  # What is taken so far, and all that the later pools hold.
    limit = room = declaring.most_points(state.rules)
    for pool, most in free.items():
        fewest = possible[pool] = 0 if len(possible) > 1 else least
        while burning.lacking(possible, price):
            fewest = possible[pool] = fewest + 1
        if limit != NO_LIMIT:
            most = min(most, room - burning.lacking({**points, pool: min(most, room)}, price))
        if taken := pick(f"{at}points.{pool}", range(fewest, most + 1)):
            points[pool] = possible[pool] = taken
            room -= taken
        else:
            del possible[pool]
    return points


def _allocate(
    state: State, free: Points, price: Price, at: str, pick: Pick, least: int = 1
) -> Json:
    """`points`, then `burn`."""
    points = _points(state, free, price, at, pick, least)
    burn: list[str] = []
    unlisted = points.copy()
    while unlisted and (pool := pick(f"{at}burn.{len(burn)}", ["", *unlisted])):
        burn.append(pool)
        declaring.take(unlisted, pool, 1)
    return {"points": points, "burn": burn} if burn else {"points": points}


def _adjustment(state: State, pick: Pick) -> Json:
    seat = pick("country", state.seats)
    new = f"{seat}:{unused_name(state.countries[seat].aspects)}"
    own = [*state.rules.setup.stats, *state.holdings, *pools.aspect_pools(state, seat), new]
    pool = pick("pool", own)
    held = pools.size(state, seat, pool)
    amounts = [1] * (not pools.is_full(state, seat, pool)) + [-1] * (held > 0)
    return {"country": seat, "pool": pool, "amount": pick("amount", amounts)}
