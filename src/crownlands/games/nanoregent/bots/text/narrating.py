"""Telling the story of a settled edict (N5.7)."""

from collections.abc import Sequence
from random import Random

from crownlands.games.nanoregent.bots.text import naming, stories, title_stories
from crownlands.games.nanoregent.bots.text.titles import PLACES
from crownlands.games.nanoregent.engine.moves import Narrate
from crownlands.games.nanoregent.engine.state import Entry, State

NARROW, CRUSHING = 1, 6
"""Margins at which a story remarks on how close it was."""


def next_story(state: State, seat: str, salt: int) -> Narrate | None:
    """The oldest of the seat's recent entries that is still untold."""
    recent = state.chronicle[-naming.MEMORY :]
    for index, entry in enumerate(recent, len(state.chronicle) - len(recent)):
        if entry.narrator == seat and entry.story is None:
            told = "\n".join(each.story for each in recent if each.story)
            return Narrate(seat, index, _story(state, entry, told, Random(f"{salt} {index}")))
    return None


def _story(state: State, entry: Entry, told: str, rng: Random) -> str:
    names = naming.cast(state, entry.by, entry.edict, entry.defender)
    deeds, remarks = _lines(state, entry)
    names["place"] = next((place for place in PLACES if place in entry.edict.title), "")
    sequel = _sequel(state, entry, names)
    if sequel and naming.mark(sequel) not in told:
        deeds = [sequel]
    deed = naming.stalest(deeds, told, rng).format(**names)
    remark = naming.stalest(remarks, told, rng) if remarks else ""
    # A remark can be left out, and so is never repeated.
    whole = (
        f"{deed} {remark.format(**names)}" if remark and naming.mark(remark) not in told else deed
    )
    fitting = (text for text in (whole, deed) if len(text) <= state.rules.table.text_length)
    return next(fitting, stories.BRIEF[entry.result])


def _sequel(state: State, entry: Entry, names: dict[str, str]) -> str | None:
    """The story written for the entry's title, unless a player gave that title to another deed."""
    written = {"success": title_stories.SUCCEEDED, "failure": title_stories.FAILED}.get(
        entry.result, {}
    )
    lines = naming.titles(state, entry.edict)
    return next(
        (written.get(line) for line in lines if line.format(**names) == entry.edict.title), None
    )


def _lines(state: State, entry: Entry) -> tuple[Sequence[str], Sequence[str]]:
    """Sentences for what happened, and for a remark on it."""
    theme, margin = naming.theme(state, entry.edict), abs(entry.margin or 0)
    match entry.result:
        case "lapsed":
            return stories.LAPSED, ()
        case "withdrawn" if theme in ("invade", "raid"):
            return stories.RETREATED, ()
        case "withdrawn":
            return stories.WITHDRAWN, ()
        case "failure" if margin <= NARROW:
            return stories.FAILED[theme], stories.NEAR_MISS
        case "failure":
            return stories.FAILED[theme], stories.GLOATING if entry.defender else stories.RUEFUL
    deeds = stories.SUCCEEDED[theme]
    if theme == "stat":
        deeds += stories.STAT_SUCCEEDED.get(entry.edict.outcome, ())
    if margin <= NARROW:
        return deeds, stories.NARROW
    if margin >= CRUSHING:
        return deeds, stories.CRUSHING if entry.edict.target else stories.SPLENDID
    return deeds, ()
