"""Building a legal move field by field, for `ask`. Free text is given a plain stand-in."""

from itertools import permutations

from crownlands.core.ask import Pick
from crownlands.core.prose import title
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, contesting, declaring, pools, renewing
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.declaring import affordable
from crownlands.games.nanoregent.engine.pools import unused_name
from crownlands.games.nanoregent.engine.ruleset import NO_LIMIT
from crownlands.games.nanoregent.engine.settling import FACES, dice_needed, on_table
from crownlands.games.nanoregent.engine.state import Points, State


def compose(state: State, role: str, pick: Pick) -> Json:
    """A legal move for the role, built from the choices that `pick` makes."""
    verb = pick("do", verbs(state, role))
    return {"by": role, "do": verb, **fields(state, role, verb, pick)}


def verbs(state: State, role: str) -> list[str]:
    """What the role may do now. What it is awaited for comes first."""
    current = state.current
    if role == DICE:
        return ["roll"] if current and current.step == "roll" else []
    seated = role in state.seats
    if not (seated or (role == GM and state.rules.table.gm)):
        return []
    if state.phase == "setup":
        return ["setup"] if seated and role not in state.countries else []
    playing = state.phase in ("declare", "resolve")
    country = state.countries.get(role) if playing else None
    writing = country if state.phase == "declare" else None
    asked = current and current.step == "oppose" and role == current.defender
    possible = {
        "renew": writing and writing.income,
        "declare": writing and not writing.income,
        "reveal": state.phase == "resolve" and not current and state.edicts.get(role),
        "allow": asked,
        "oppose": asked and contesting.can_oppose(state, role),
        "press": current and current.step == "press" and role == current.by,
        "withdraw": current and role == current.by,
        "shift": writing and writing.shifts and _can_shift(state, role),
        "claim": country and country.free_aspects,
        "object": current and _objections(state, role),
        "adjust": playing and role == GM and not current,
        "narrate": any(entry.narrator == role for entry in reversed(state.chronicle)),
        "finish": playing,
    }
    return [verb for verb, allowed in possible.items() if allowed]


def shifts(state: State, seat: str) -> dict[str, list[str]]:
    """Where a point may go, from each pool that can give one."""
    ends = renewing.shiftable(state, seat)
    goals = {a: [b for b in ends if not renewing.why_no_shift(state, seat, a, b)] for a in ends}
    return {source: to for source, to in goals.items() if to}


def _can_shift(state: State, seat: str) -> bool:
    """Stops at the first way, as the ways grow with the square of a country's Aspects."""
    pairs = permutations(renewing.shiftable(state, seat), 2)
    return any(not renewing.why_no_shift(state, seat, source, to) for source, to in pairs)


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
            goals = shifts(state, role)
            source = pick("from", list(goals))
            return {"from": source, "to": pick("to", goals[source])}
        case "declare":
            return {"edicts": _edicts(state, role, pick)}
        case "reveal":
            return {"edict": pick("edict", range(len(state.edicts[role])))}
        case "oppose":
            price = burning.defence_price(state.rules)
            return _allocate(state, contesting.spare(state, role), price, "", pick)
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
            mine = [n for n, entry in enumerate(state.chronicle) if entry.narrator == role]
            return {"entry": pick("entry", mine), "text": "So it came to pass."}
        case "adjust":
            return _adjustment(state, pick)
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


def _edicts(state: State, seat: str, pick: Pick) -> list[Json]:
    edicts: list[Json] = []
    spent: Points = {}

    def free(target: str, outcome: str) -> Points:
        return declaring.free_points(state, seat, target, outcome, spent)

    def open_outcomes(target: str) -> list[str]:
        common = free(target, "")
        return [
            name
            for name, outcome in state.outcomes.items()
            if (outcome.offered is None or outcome.offered(state, seat, target, edicts))
            and affordable(state, free(target, name) if name == "cities" else common, outcome.price)
        ]

    for index in range(state.rules.edicts.per_month):
        at = f"edicts.{index}"
        options = {target: open_outcomes(target) for target in ("", *state.seats) if target != seat}
        targets = [target for target in options if options[target]]
        if not targets or not pick(at, [False, True]):
            break
        target = pick(f"{at}.target", targets)
        outcome = pick(f"{at}.outcome", options[target])
        edict: Json = {"title": f"{title(outcome)[:12]} edict", "outcome": outcome}
        if target:
            edict["target"] = target
        if own_fields := state.outcomes[outcome].compose:
            edict |= own_fields(state, target or seat, f"{at}.", pick)
        price = state.outcomes[outcome].price
        edict |= _allocate(state, free(target, outcome), price, f"{at}.", pick)
        for pool, points in edict["points"].items():
            spent[pool] = spent.get(pool, 0) + points
        edicts.append(edict)
    return edicts


def _allocate(state: State, free: Points, price: Price, at: str, pick: Pick) -> Json:
    """`points` pool by pool, so that the rest can always make up the price; then `burn`."""
    points: Points = {}
    rest = dict(free)
    for pool, most in free.items():
        del rest[pool]
        fewest = 0 if points or rest else 1
        while burning.lacking({**points, **rest, pool: fewest}, price):
            fewest += 1
        if (limit := declaring.most_points(state.rules)) != NO_LIMIT:
            room = limit - sum(points.values())
            most = min(most, room - burning.lacking({**points, pool: min(most, room)}, price))
        if taken := pick(f"{at}points.{pool}", range(fewest, most + 1)):
            points[pool] = taken
    burn: list[str] = []
    while left := [pool for pool, taken in points.items() if burn.count(pool) < taken]:
        if not (pool := pick(f"{at}burn.{len(burn)}", ["", *left])):
            break
        burn.append(pool)
    return {"points": points, "burn": burn} if burn else {"points": points}


def _adjustment(state: State, pick: Pick) -> Json:
    seat = pick("country", state.seats)
    new = f"{seat}:{unused_name(state.countries[seat].aspects)}"
    own = [*state.rules.setup.stats, *state.holdings, *pools.aspect_pools(state, seat), new]
    pool = pick("pool", own)
    held = pools.size(state, seat, pool)
    amounts = [1] * (":" not in pool or held < pools.ceiling(state.rules)) + [-1] * (held > 0)
    return {"country": seat, "pool": pool, "amount": pick("amount", amounts)}
