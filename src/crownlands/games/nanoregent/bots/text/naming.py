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
from crownlands.games.nanoregent.presentation import founding
from crownlands.games.nanoregent.presentation.intent import intent_of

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
    ideas = founding.aspect_ideas(held, own=holder == seat)
    taken = {name for country in state.countries.values() for name in country.aspects}
    return lots.choice(rng, [name for name in ideas if name not in taken] or ideas)


def theme(state: State, edict: Edict) -> str:
    """What kind of deed an edict is, as titles and stories are sorted."""
    outcome = edict.outcome
    if edict.changes:
        return _designed(state, edict)
    if edict.world:
        return "omen"
    if outcome in state.rules.setup.stats:
        return "poach" if edict.target else "stat"
    if edict.target and takes(state.rules, outcome):
        return "invade" if outcome == "territory" else "raid"
    if edict.target and outcome in ("create", "increase", "story"):
        return {"create": "impose", "increase": "stoke", "story": "intrigue"}[outcome]
    return outcome


def _designed(state: State, edict: Edict) -> str:
    """The theme of an edict of one's own design, which is that of its chief change."""
    intent, changes = intent_of(to_builtins(edict)), edict.changes or []
    raised = [change.pool for change in changes if change.amount > 0]
    if intent == "invade" and "territory" not in raised:
        return "sabotage"
    if intent == "raid" and "resources" not in raised:
        return "sabotage"
    if intent not in ("own", "poach"):
        return "intrigue" if intent == "other" else intent
    for holding in ("territory", "resources"):
        if holding in raised:
            return holding
    if intent == "poach" and raised and raised[0] in state.rules.setup.stats:
        return "poach"
    return "shake_off" if not raised and ":" in changes[0].pool else "reform"


def titles(state: State, edict: Edict) -> dict[str, str]:
    """The titles that suit an edict, each with its own story or an empty one."""
    kind = theme(state, edict)
    return STAT_TITLES.get(edict.outcome, TITLES[kind]) if kind == "stat" else TITLES[kind]


def names_in(state: State, seat: str, edict: Edict, rival: str | None) -> dict[str, str]:
    """The names that a title or a story may mention."""
    changes = edict.changes or []
    # A design's Stat is the first that it raises, and its Aspect the first that it lowers.
    raised = [change.pool for change in changes if change.amount > 0]
    lowered = [change.pool for change in changes if change.amount < 0 and ":" in change.pool]
    return {
        "country": state.countries[seat].name,
        "rival": state.countries[rival].name if rival else "",
        "aspect": label(lowered[0]) if lowered else edict.aspect or "",
        "stat": _label(raised[0] if raised else edict.outcome),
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
    most, lines = state.rules.table.title_length, list(titles(state, edict))
    # Rivals read the same chronicle, and would otherwise all seal one title in the same month.
    share = lines[state.seats.index(seat) :: len(state.seats)]
    # Filling a line in is slow, so the first that will do is taken.
    for among in (share, lines):
        start = lots.below(rng, len(among)) if among else 0
        for line in among[start:] + among[:start]:
            filled = line.format_map(names) if "{" in line else line
            if len(filled) <= most and filled not in used:
                return filled
    fitting = [line for line in lines if len(line.format_map(names)) <= most]
    return least_recent(lots.half(rng, fitting or ["A Royal Decree"]), used, rng).format_map(names)
