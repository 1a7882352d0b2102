"""Titles for a bot's decrees, and their stories (N5.7). NanoRegent's serve for other edicts."""

from collections.abc import Sequence
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from crownlands.core.prose import title
from crownlands.games.nanoregent.bots.text import naming, narrating
from crownlands.games.nanoregent.engine.moves import Edict, Narrate
from crownlands.games.nanoregent.engine.state import Country
from crownlands.games.regency.bots.text import stories
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.state import State


def titled(state: State, seat: str, decree: Edict, rng: Random) -> Edict:
    """The decree, with a title that has not been used lately."""
    used = "\n".join([entry.edict.title for entry in state.chronicle[-naming.MEMORY :]])
    most = state.rules.table.title_length
    line = _line(stories.TITLES[decree.outcome], seat, decree, most, used, rng)
    return replace(decree, title=line or title(decree.outcome)[:most])


def next_story(state: State, seat: str, salt: int) -> Narrate | None:
    """The story of the seat's oldest recent entry that is still untold."""
    if (index := narrating.untold(state, seat)) is None:
        return None
    entry, seed = state.chronicle[index], f"{salt} {index}"
    edict, most = entry.edict, state.rules.table.text_length
    if edict.outcome in state.regency.in_force:
        failed = stories.FOILED if edict.target else stories.FAILED
        lines = stories.SUCCEEDED[edict.outcome] if entry.result == "success" else failed
        told, rng = naming.recent_stories(state), Random(seed)
        if entry.margin is not None and (text := _line(lines, entry.by, edict, most, told, rng)):
            return Narrate(seat, index, text)
        # NanoRegent has words for one that lapsed or was withdrawn, and for very little room.
        entry = replace(entry, edict=replace(edict, outcome="story", target=UNSET))
    # The chronicle still names those who have left (R5.1).
    state = state.copy_of_court()
    state.countries |= {fallen: Country(fallen, {}) for fallen in state.field.defeated}
    return Narrate(seat, index, narrating.story(state, entry, Random(seed)))


def _line(among: Sequence[str], seat: str, decree: Edict, most: int, used: str, rng: Random) -> str:
    """The least recent of the lines, filled in; or nothing, if none is short enough."""
    rival, province, building = Aim.of(decree).values
    # A ruler goes by the seat's name, as in `words`.
    names = {"country": seat, "rival": rival, "province": province, "building": title(building)}
    fitting = [line for line in among if len(line.format_map(names)) <= most]
    return naming.least_recent(fitting, used, rng).format_map(names) if fitting else ""
