"""Telling the story of a settled edict (N5.7)."""

from collections.abc import Sequence
from random import Random

from crownlands.core.prose import opening
from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.text import naming, stories
from crownlands.games.nanoregent.bots.text.titles import FAILED
from crownlands.games.nanoregent.engine.entries import Entry
from crownlands.games.nanoregent.engine.moves import Narrate
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation.intent import HARMFUL

NARROW, CRUSHING = 1, 6
"""Margins at which a story remarks on how close it was."""
SELDOM = 3
"""One routine edict in so many has a story. The history sums up the rest in a sentence."""


def next_story(state: State, seat: str, salt: int) -> Narrate | None:
    """The story of the seat's oldest recent entry that is still untold."""
    if (index := untold(state, seat)) is None:
        return None
    return Narrate(seat, index, story(state, state.chronicle[index], Random(f"{salt} {index}")))


def untold(state: State, seat: str) -> int | None:
    """The index of that entry."""
    first = max(0, len(state.chronicle) - naming.MEMORY)
    for index, entry in enumerate(state.chronicle[first:], first):
        if entry.narrator == seat and entry.story is None and _worth_telling(state, index, entry):
            return index
    return None


def _worth_telling(state: State, index: int, entry: Entry) -> bool:
    edict = entry.edict
    if edict.outcome == "cities" or (index % SELDOM == 0 and entry.margin is not None):
        return True
    if not edict.target or edict.outcome in state.rules.setup.stats:
        return False
    return not edict.changes or any(each.country == edict.target for each in edict.changes)


def story(state: State, entry: Entry, rng: Random) -> str:
    """A sentence on what happened, and perhaps a remark, that have not been told lately."""
    names = naming.names_in(state, entry.by, entry.edict, entry.defender)
    told = naming.recent_stories(state)
    deeds, remarks = _lines(state, entry)
    own = _own_story(state, entry, names)
    if entry.result == "success" and _landless(state, entry):
        deeds, own = stories.SUCCEEDED["territory"], None
    if own and naming.fixed_words(own) not in told:
        deeds = [own]
    deed = opening(naming.least_recent(deeds, told, rng).format(**names))
    # A remark on every story would dull them all.
    remark = naming.least_recent(remarks, told, rng) if remarks and not lots.below(rng, 3) else ""
    # A remark can be left out, and so is never repeated.
    texts = [deed]
    if remark and naming.fixed_words(remark) not in told:
        texts.insert(0, f"{deed} {opening(remark.format(**names))}")
    fitting = (text for text in texts if len(text) <= state.rules.table.text_length)
    return next(fitting, stories.BRIEF[entry.result])


def _landless(state: State, entry: Entry) -> bool:
    """Whether it invaded a country that has no land, and so may have had none to lose."""
    target = entry.edict.target
    invaded = naming.theme(state, entry.edict) == "invade"
    return bool(invaded and target and not state.countries[target].territory)


def _own_story(state: State, entry: Entry, names: dict[str, str]) -> str | None:
    """The story written for the entry's title, unless a player gave that title to another deed."""
    for line, success in naming.titles(state, entry.edict).items():
        if line.format(**names) == entry.edict.title:
            return {"success": success, "failure": FAILED.get(line)}.get(entry.result)
    return None


def _lines(state: State, entry: Entry) -> tuple[Sequence[str], Sequence[str]]:
    """Sentences for what happened, and for a remark on it."""
    theme, margin = naming.theme(state, entry.edict), abs(entry.margin or 0)
    hostile = theme in HARMFUL or theme == "impose"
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
            gloats = hostile and entry.defender
            return stories.FAILED[theme], stories.GLOATING if gloats else stories.RUEFUL
    deeds = stories.SUCCEEDED[theme]
    if theme == "stat":
        deeds += stories.STAT_SUCCEEDED.get(entry.edict.outcome, ())
    if margin <= NARROW:
        return deeds, stories.NARROW
    if margin >= CRUSHING:
        return (
            deeds,
            stories.CRUSHING if hostile else stories.SPLENDID,
        )
    return deeds, ()
