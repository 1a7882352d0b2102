"""Titles for a bot's edicts, and their stories (N5.7). NanoRegent's serve for all but decrees."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from crownlands.core.prose import title
from crownlands.games.nanoregent.bots.text import naming, narrating
from crownlands.games.nanoregent.engine.moves import Edict, Narrate
from crownlands.games.nanoregent.engine.state import Country
from crownlands.games.regency.bots.text import decree_stories
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.state import State


def titled(state: State, seat: str, hand: list[Edict], rng: Random) -> list[Edict]:
    support = [edict for edict in hand if edict.outcome not in state.regency.in_force]
    named = iter(naming.titled(state, seat, support, rng) if support else ())
    return [
        _titled(state, seat, edict, rng) if edict.outcome in state.regency.in_force else next(named)
        for edict in hand
    ]


def next_story(state: State, seat: str, salt: int) -> Narrate | None:
    """The oldest of the seat's recent entries that is still untold."""
    if state.field.defeated:
        # The chronicle still names those who have left (R5.1).
        state = state.copy()
        state.countries |= {fallen: Country(fallen, {}) for fallen in state.field.defeated}
    if (move := narrating.next_story(state, seat, salt)) is None:
        return None
    entry = state.chronicle[move.entry]
    if entry.edict.outcome not in state.regency.in_force or entry.margin is None:
        return move
    stories: Sequence[str] = decree_stories.FOILED if entry.edict.target else decree_stories.FAILED
    if entry.result == "success":
        stories = decree_stories.SUCCEEDED[entry.edict.outcome]
    told = "\n".join(each.story for each in state.chronicle[-naming.MEMORY :] if each.story)
    names, rng = _cast(state, entry.by, entry.edict), Random(f"{salt} {move.entry}")
    story = _line(stories, names, state.rules.table.text_length, told, rng)
    return replace(move, text=story or move.text)


def _titled(state: State, seat: str, edict: Edict, rng: Random) -> Edict:
    used = "\n".join(entry.edict.title for entry in state.chronicle[-naming.MEMORY :])
    most, names = state.rules.table.title_length, _cast(state, seat, edict)
    line = _line(decree_stories.TITLES[edict.outcome], names, most, used, rng)
    return replace(edict, title=line or title(edict.outcome)[:most])


def _cast(state: State, seat: str, edict: Edict) -> dict[str, str]:
    """A ruler goes by the seat's name, as in `words`."""
    aim = Aim.of(edict)
    return {
        "country": seat,
        "rival": aim.target,
        "province": aim.province,
        "building": title(aim.building),
    }


def _line(among: Sequence[str], names: dict[str, str], most: int, used: str, rng: Random) -> str:
    """Empty if none is short enough."""
    fitting = [line for line in among if len(line.format(**names)) <= most]
    return naming.stalest(fitting, used, rng).format(**names) if fitting else ""
