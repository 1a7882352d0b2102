"""Help with founding a country, under any ruleset: ready-made ones, and names for Aspects."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from crownlands.core.shapes import Json
from crownlands.core.text import distinct_names
from crownlands.core.text.look_alikes import look_of
from crownlands.games.nanoregent.engine.pools import unused_name
from crownlands.games.nanoregent.engine.state import WORLD, State


class Template(NamedTuple):
    """The outline of a ready-made country. Its numbers are proportions."""

    name: str
    motto: str
    stats: tuple[int, int, int, int]
    aspects: tuple[str, str]
    """The greater and the lesser."""
    holdings: tuple[int, int, int] = (2, 2, 1)


class ReadyMade(NamedTuple):
    """A country to offer, with the fields of the `setup` move that founds it."""

    name: str
    motto: str
    fields: Json


TEMPLATES = (
    Template("Carrowmere", "A sea power", (3, 2, 2, 1), ("Seafaring", "Inquisitive")),
    Template("Marenne", "A league of traders", (1, 3, 2, 2), ("Merchant Guilds", "Pacifist")),
    Template("Verrow", "Riders of the steppe", (4, 1, 1, 2), ("Horse Lords", "Proud"), (3, 2, 0)),
    Template("Ombria", "A court of whispers", (1, 2, 2, 3), ("Secretive", "Old Money")),
    Template("Tessaly", "A republic of scholars", (1, 2, 4, 1), ("Learned", "Quarrelsome")),
    Template(
        "Durnhold", "Miners of the peaks", (3, 3, 1, 1), ("Deep Mines", "Stubborn"), (2, 1, 2)
    ),
    Template("Ysolde", "An island theocracy", (2, 1, 2, 3), ("Devout", "Storm-Guarded")),
    Template("Halvard", "A young free state", (2, 2, 2, 2), ("Free Towns", "Restless"), (3, 2, 0)),
)

BOONS = (
    *("Battle-Hardened", "Vigilant", "Thrifty", "Ingenious", "Well Connected", "Defiant"),
    *("Good Roads", "Loyal Nobles", "Full Granaries", "Master Spies", "Bold Captains", "United"),
)
BANES = (
    *("In Debt", "Poor", "Divided", "Overstretched", "Distrusted", "Corrupt"),
    *("Hungry", "Complacent", "Restless Barons", "Leaky Court", "War-Weary", "Isolated"),
)
OMENS = (
    *("Long Winter", "Age of Sail", "Wandering Prophets", "Gold Fever", "Rumours of War"),
    *("Bountiful Years", "Pirates on Every Sea", "The Red Comet", "New Learning", "Restless Roads"),
)
"""Names for the world's Aspects."""
_look = lru_cache(maxsize=256)(look_of)


def ready_made(state: State, template: Template) -> Json:
    """The fields of a legal `setup` move that follows the template."""
    rules = state.rules.setup
    fields: Json = {"name": template.name}
    fields["stats"] = _share(rules.stat_points, template.stats, rules.stats)
    if state.holdings:
        held = fields["holdings"] = _share(rules.holding_points, template.holdings, state.holdings)
        excess = max(0, held["cities"] - held["territory"])
        held |= {"territory": held["territory"] + excess, "cities": held["cities"] - excess}
    aspects: dict[str, int] = {}
    wanted = iter(
        [*zip(template.aspects, (3, 2), strict=True), *((name, rules.aspect_max) for name in BOONS)]
    )
    while left := rules.aspect_points - sum(aspects.values()):
        name, points = next(wanted, (unused_name(aspects), rules.aspect_max))
        aspects[name] = min(points, left, rules.aspect_max)
    return fields | {"aspects": aspects}


def free_templates(state: State, seat: str) -> list[Template]:
    """The templates whose names are not yet taken, beginning with the seat's own."""
    start = state.seats.index(seat)
    taken = {_look(country.name) for country in state.countries.values()}
    turned = TEMPLATES[start:] + TEMPLATES[:start]
    return [template for template in turned if _look(template.name) not in taken]


def offers(state: State, seat: str) -> list[ReadyMade]:
    """The ready-made countries that the seat could found, and at least one."""
    templates = free_templates(state, seat) or TEMPLATES[:1]
    return [ReadyMade(each.name, each.motto, ready_made(state, each)) for each in templates]


def check_name(state: State, seat: str, name: str) -> None:
    """Refuse a name that looks like another country's. The seat's own is always allowed."""
    if name != seat:
        distinct_names.check_country(name, state.names().values())


def aspect_ideas(taken: Collection[str], *, own: bool = True) -> list[str]:
    """At least one name for a new Aspect: strengths for one's `own` country, flaws for a rival."""
    return [name for name in (BOONS if own else BANES) if name not in taken] or [unused_name(taken)]


def world_ideas(taken: Collection[str]) -> list[str]:
    """At least one name for a new Aspect of the world."""
    return [name for name in OMENS if name not in taken] or [unused_name(taken)]


def aspect_idea(state: State, seat: str, holder: str) -> str:
    """One such name for the seat to give the holder. It changes as the game goes on."""
    taken = state.aspects_of(holder)
    ideas = world_ideas(taken) if holder == WORLD else aspect_ideas(taken, own=holder == seat)
    return ideas[len(state.chronicle) % len(ideas)]


def _share(total: int, weights: Sequence[int], pools: Sequence[str]) -> dict[str, int]:
    """`total` split among the pools, in proportion to the weights."""
    parts = dict(zip(pools, cycle(weights)))
    shares = {pool: total * part // sum(parts.values()) for pool, part in parts.items()}
    for pool in pools[: total - sum(shares.values())]:
        shares[pool] += 1
    return shares
