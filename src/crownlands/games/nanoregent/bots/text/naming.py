"""Choosing a country, and names for its edicts and Aspects."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from string import Formatter
from typing import Final

from msgspec import to_builtins
from msgspec.structs import replace

from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.text.titles import STAT_TITLES, TITLES
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.outcomes import takes
from crownlands.games.nanoregent.engine.pools import label
from crownlands.games.nanoregent.engine.state import WORLD, State
from crownlands.games.nanoregent.presentation import deeds, founding

MEMORY: Final = 96
"""Entries of the chronicle that a bot reads, so that a long game makes it no slower."""

_label: Final = lru_cache(maxsize=256)(title)


def setup(state: State, seat: str, rng: Random) -> Json:
    """The move that sets up a ready-made country which no rival has."""
    template = lots.choice(rng, founding.free_templates(state, seat))
    return {"by": seat, "do": "setup", **founding.ready_made(state, template)}


def new_aspect(state: State, seat: str, holder: str, rng: Random) -> str:
    """A boon for oneself, a bane for a rival, or a sign of the times for the world."""
    held = state.aspects_of(holder)
    if holder == WORLD:
        return lots.choice(rng, founding.world_ideas(held))
    return lots.choice(rng, founding.aspect_ideas(held, own=holder == seat))


def theme(state: State, edict: Edict) -> str:
    """What kind of deed an edict is, as titles and stories are sorted."""
    outcome = edict.outcome
    if edict.changes:
        deed = deeds.deed_of(to_builtins(edict))
        return deed.name if deed else "intrigue" if edict.target else "reform"
    if edict.world:
        return "omen"
    if outcome in state.rules.setup.stats:
        return "poach" if edict.target else "stat"
    if edict.target and takes(state.rules, outcome):
        return "invade" if outcome == "territory" else "raid"
    if edict.target and outcome in ("create", "increase", "story"):
        return {"create": "impose", "increase": "stoke", "story": "intrigue"}[outcome]
    return outcome


def titles(state: State, edict: Edict) -> dict[str, str]:
    """The titles that suit an edict, each with its own story or an empty one."""
    kind = theme(state, edict)
    return STAT_TITLES.get(edict.outcome, TITLES[kind]) if kind == "stat" else TITLES[kind]


def names_in(state: State, seat: str, edict: Edict, rival: str | None) -> dict[str, str]:
    """The names that a title or a story may mention. Of changes, they name what is lowered."""
    lowered = [label(change.pool) for change in edict.changes or [] if change.amount < 0]
    return {
        "country": state.countries[seat].name,
        "rival": state.countries[rival].name if rival else "",
        "aspect": lowered[0] if lowered else edict.aspect or "",
        "stat": lowered[0] if lowered else _label(edict.outcome),
        "title": edict.title,
    }


def titled(state: State, seat: str, edicts: list[Edict], rng: Random) -> list[Edict]:
    """The edicts, with titles that have not been used lately."""
    if not edicts:
        return []
    used, named = "\n".join([entry.edict.title for entry in state.chronicle[-MEMORY:]]), []
    for edict in edicts:
        chosen = _title(state, seat, edict, used, rng)
        used += "\n" + chosen
        named.append(replace(edict, title=chosen))
    return named


def recent_stories(state: State) -> str:
    """The stories that a bot should not repeat, as one text."""
    return "\n".join(entry.story for entry in state.chronicle[-MEMORY:] if entry.story)


def least_recent(lines: Sequence[str], used: str, rng: Random) -> str:
    """A line that is not in the text `used`; failing that, the one used longest ago."""
    oldest, earliest = "", len(used) + 1
    for line in lots.shuffled(rng, list(lines)):
        if (last := used.rfind(fixed_words(line))) < 0:
            return line
        if last < earliest:
            oldest, earliest = line, last
    return oldest


@cache
def fixed_words(line: str) -> str:
    """The words by which a line is known again, whatever names were put in it."""
    return max((literal for literal, *_ in Formatter().parse(line)), key=len)


def _title(state: State, seat: str, edict: Edict, used: str, rng: Random) -> str:
    names = names_in(state, seat, edict, edict.target or None)
    most, longest = state.rules.table.title_length, max(map(len, names.values()))
    # Filling a line in is slow, and most have room to spare.
    fitting = [
        line
        for line in titles(state, edict)
        if len(line) + line.count("{") * longest <= most or len(line.format_map(names)) <= most
    ]
    fresh = [line for line in fitting if fixed_words(line) not in used]
    # Rivals read the same chronicle, and would otherwise all seal one title in the same month.
    share = (fresh or fitting)[state.seats.index(seat) :: len(state.seats)]
    return least_recent(share or fresh or fitting or ["A Royal Decree"], used, rng).format_map(
        names
    )
