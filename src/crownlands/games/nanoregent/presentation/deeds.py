"""The common Edicts of one's own design, by name: how to write each, and how to recognise one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

import msgspec

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, custom, declaring, ending, pools
from crownlands.games.nanoregent.engine.change_choices import Design
from crownlands.games.nanoregent.engine.moves import EdictChange
from crownlands.games.nanoregent.engine.ruleset import CUSTOM, HOLDINGS
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import allocator

if TYPE_CHECKING:
    from crownlands.games.nanoregent.presentation.words import Voice

_BACKING: Final = {False: 2, True: 4}
"""The points suggested for a deed, by whether its target has cause to oppose it."""


class Deed(NamedTuple):
    """A list of changes that has a name. Its phrases have no full stop."""

    name: str
    label: str
    effect: str
    icon: str
    questions: tuple[str, ...]
    """What to ask for each pool that the writer picks."""
    targeted: bool = True
    friendly: bool = False
    """Whether its target is the better for it."""

    @property
    def key(self) -> str:
        """Its name among outcomes, on a form or a picture. No Stat's name has a colon."""
        return f"{CUSTOM}:{self.name}"


SABOTAGE: Final = Deed("sabotage", "Sabotage", "A rival’s Stat loses 1", "bomb", ("Strike at",))
STEAL: Final = Deed(
    "steal",
    "Steal renown",
    "A rival’s Aspect loses 1, and one of yours gains 1",
    "venetian-mask",
    ("Take from", "Add to"),
)
GIFT: Final = Deed(
    "gift", "Send a gift", "A friend gains a Resource or a Stat", "gift", ("Give",), friendly=True
)
CEDE: Final = Deed(
    "cede", "Cede land", "A friend gains 1 of your Territory", "flag", (), True, True
)
SHAKE_OFF: Final = Deed(
    "shake_off", "Shake off an Aspect", "An Aspect of yours loses 1", "unlink", ("Shed",), False
)
REFORM: Final = Deed(
    "reform", "Reform", "One of your Stats gives 1 to another", "repeat", ("Lower", "Raise"), False
)
DEEDS: Final = {deed.name: deed for deed in (SABOTAGE, STEAL, GIFT, CEDE, SHAKE_OFF, REFORM)}

_TITLES: Final = {
    SABOTAGE: "Sabotage in {country}",
    STEAL: "Outshine {country}",
    GIFT: "A Gift for {country}",
    CEDE: "Cede Land to {country}",
    SHAKE_OFF: "No More “{pool}”",
    REFORM: "The {pool} Reform",
}
_SHAPES: Final = {
    ("their stat -1",): SABOTAGE,
    ("own aspect +1", "their aspect -1"): STEAL,
    ("their stat +1",): GIFT,
    ("their resources +1",): GIFT,
    ("own stat -1", "their stat +1"): GIFT,
    ("own resources -1", "their resources +1"): GIFT,
    ("own territory -1", "their territory +1"): CEDE,
    ("own aspect -1",): SHAKE_OFF,
    ("own stat +1", "own stat -1"): REFORM,
}


def deed_of(edict: Json) -> Deed | None:
    """Which deed an edict is, as a move or an event has it. The changes may be in any order."""

    def shape(change: Json) -> str:
        pool, whose = change["pool"], "their" if change["country"] == edict.get("target") else "own"
        kind = "aspect" if ":" in pool else pool if pool in HOLDINGS else "stat"
        return f"{whose} {kind} {change['amount']:+}"

    return _SHAPES.get(tuple(sorted(map(shape, edict.get("changes", ())))))


def options(
    state: State, deed: Deed, seat: str, target: str | None, spent: Points, picked: Sequence[str]
) -> list[str]:
    """The pools that could answer the deed's next question, with the likeliest first.

    `spent` is what the seat's other edicts and its pledges take.
    """
    stats, holder = state.rules.setup.stats, target or seat

    def largest_first(whose: str, among: Sequence[str]) -> list[str]:
        return sorted(among, key=lambda pool: -pools.size(state, whose, pool))

    def spare(pool: str) -> bool:
        return pools.size(state, seat, pool) > spent.get(pool, 0)

    def is_imposed(pool: str) -> bool:
        return pools.label(pool) in state.countries[pool.partition(":")[0]].imposed

    if deed is SABOTAGE:
        return [stat for stat in largest_first(holder, stats) if pools.size(state, holder, stat)]
    if deed is GIFT:
        goods = ["resources"] * ("resources" in state.holdings and spare("resources"))
        return goods + largest_first(holder, stats)[::-1]
    if deed is REFORM:
        ordered = largest_first(seat, stats)
        return [s for s in ordered[::-1] if s != picked[0]] if picked else [*filter(spare, ordered)]
    if deed is STEAL and picked:
        own = [p for p in pools.aspect_pools(state, seat) if not pools.is_full(state, seat, p)]
        return sorted(own, key=is_imposed)
    aspects = largest_first(holder, pools.aspect_pools(state, holder))
    return sorted(aspects, key=lambda pool: is_imposed(pool) != (deed is SHAKE_OFF))


def changes(
    state: State, deed: Deed, seat: str, target: str | None, picked: Sequence[str]
) -> list[EdictChange]:
    """The deed's changes, given a pool for each of its questions."""
    other = target or seat
    if deed in (SABOTAGE, SHAKE_OFF):
        return [EdictChange(other if deed.targeted else seat, picked[0], -1)]
    if deed in (STEAL, REFORM):
        loser = other if deed.targeted else seat
        return [EdictChange(loser, picked[0], -1), EdictChange(seat, picked[1], 1)]
    pool = "territory" if deed is CEDE else picked[0]
    gain = [EdictChange(other, pool, 1)]
    given = [EdictChange(seat, pool, -1), *gain]
    # Giving up a Stat of one's own buys nothing, unless it lowers the price.
    worthwhile = pool in HOLDINGS or price(state, given, target) < price(state, gain, target)
    return given if deed is CEDE or (worthwhile and state.rules.edicts.changes > 1) else gain


def picks(deed: Deed, edict: Json) -> list[str]:
    """The answers to a deed's questions, read back from an edict that is that deed."""
    ordered = sorted(edict["changes"], key=lambda change: change["amount"])
    return [change["pool"] for change in ordered[-len(deed.questions) :] if deed.questions]


def price(state: State, design: Sequence[EdictChange], target: str | None) -> int:
    return burning.total(custom.price(state.rules, design, target))


def likeliest(
    state: State, deed: Deed, seat: str, target: str | None, spent: Points
) -> list[EdictChange] | None:
    """The deed with its first options, or None if the rules or the position forbid it."""
    picked: list[str] = []
    for _ in deed.questions:
        if not (found := options(state, deed, seat, target, spent, picked)):
            return None
        picked.append(found[0])
    wanted, design = changes(state, deed, seat, target, picked), Design(state, seat, target, spent)
    if deed is REFORM and price(state, wanted, None) >= price(state, wanted[1:], None):
        # Simply gaining the Stat would cost no more.
        return None
    for change in wanted:
        changeable = change.pool in custom.changeable(state, change.country)
        if not changeable or change.amount not in design.amounts(change.country, change.pool):
            return None
        design.add(change)
    return wanted if design.complete else None


def weakest_first(state: State) -> list[str]:
    """The seats by score."""
    return sorted(state.seats, key=lambda seat: ending.score(state.rules, state.countries[seat]))


def _likely_targets(state: State, deed: Deed, seat: str) -> Sequence[str | None]:
    rivals = [each for each in weakest_first(state) if each != seat]
    return [None] if not deed.targeted else rivals if deed.friendly else rivals[::-1]


def targets(state: State, deed: Deed, seat: str, spent: Points) -> list[str | None]:
    """The rivals at whom the deed could be aimed, likeliest first, or `[None]` if it takes none."""
    every = _likely_targets(state, deed, seat)
    return [target for target in every if likeliest(state, deed, seat, target, spent)]


def suggested(state: State, deed: Deed, seat: str, spent: Points) -> Json | None:
    """The deed as an edict with no title yet, or None if the seat cannot play it."""
    for target in _likely_targets(state, deed, seat):
        if design := likeliest(state, deed, seat, target, spent):
            points = _backing(state, deed, seat, target, design, spent)
            edict = {"title": "", "outcome": CUSTOM, "changes": msgspec.to_builtins(design)}
            return edict | {"points": points} | ({"target": target} if target else {})
    return None


def _backing(
    state: State,
    deed: Deed,
    seat: str,
    target: str | None,
    design: list[EdictChange],
    spent: Points,
) -> Points:
    """Points that pay for it. They spare what it changes if they can, lest the burn undo it."""
    free = declaring.free_points(state, seat, target, CUSTOM, spent)
    declaring.deduct(free, custom.given_up(design, target))
    # Another's Aspect invites a challenge, unless the edict is about that country's renown.
    holders = (None, seat, target if deed is STEAL else seat)
    fitting = {pool: count for pool, count in free.items() if pools.holder_of(pool) in holders}
    sparing = fitting.copy()
    for change in design:
        if change.amount > 0 and change.country == seat:
            sparing.pop(change.pool, None)
        elif ":" in change.pool:
            declaring.take(sparing, change.pool, 1)
    due = custom.price(state.rules, design, target)
    for available in (sparing, fitting, free):
        order = allocator.cheapest_first(state, seat, available)
        if paid := allocator.payment(state, order, available, due):
            spare = [pool for pool in order if pool not in state.holdings]
            total = _BACKING[deed.targeted and not deed.friendly]
            return allocator.padded(state, paid, spare, available, total)
    raise AssertionError("The design was found to be affordable.")


def title(edict: Json, voice: "Voice") -> str:
    """A title for an edict of one's own design, if its writer gives it none."""
    if (deed := deed_of(edict)) is None:
        return "A Design of Our Own"
    pool = pools.label([*picks(deed, edict)[-1:], ""][0])
    country = voice.name(edict["target"]) if edict.get("target") else ""
    return " ".join(_TITLES[deed].format(country=country, pool=pool).split())
