"""What the stage tells besides the edict on the table: events, and the month's results so far."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from crownlands.core.records.annotations import OPENING, of_scenario
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.pages.contest import Contest
from crownlands.games.nanoregent.presentation.words import settles
from crownlands.web.views.table.scene import Scene


class Announcement(NamedTuple):
    """An event and the changes that it really made, or the table's opening."""

    mark: str
    """The value of `heard` in a page's query once this, and all before it, have been read."""
    event: Json
    shared: list[Json]
    """The changes that were the same for every country."""
    changes: list[Json]
    """The rest."""
    picture: str = ":event"


def unheard(scene: Scene) -> list[Announcement]:
    """The events that are still news, oldest first.

    One is news until the visitor has read it or made a move, or the next edict is revealed.
    """
    found: list[Announcement] = []
    for step in range(scene.step, 0, -1):
        entry = scene.steps[step]
        happened = [event.facts for event in entry.events if event.kind == "happened"]
        if happened:
            # With the title, an event that replaces one that was taken back is news too.
            mark = f"{step} {happened[-1]['event']['title']}"
            if mark == scene.choice.get("heard"):
                break
            found[:0] = [_announcement(mark, facts) for facts in happened]
        moved = entry.by in scene.access.roles and not happened
        if moved or any(e.kind in ("all_sealed", "revealed", "settled") for e in entry.events):
            break
    return found


def opening(scene: Scene) -> Announcement | None:
    """An opening that was written at the table, until it is read or the first cards are sealed.

    A scenario's own is no news: the briefing has told it.
    """
    text = scene.annotations.get(OPENING)
    briefed = text == of_scenario(scene.setup.scenario).get(OPENING)
    if not text or briefed or scene.replay or scene.choice.get("heard"):
        return None
    for entry in scene.steps:
        kinds = {event.kind for event in entry.events}
        if "all_sealed" in kinds or ("sealed" in kinds and entry.by in scene.access.roles):
            return None
    title = scene.setup.scenario.title if scene.setup.scenario else ""
    return Announcement(
        OPENING, {"title": title or "The Story Begins", "text": text}, [], [], "story"
    )


def _announcement(mark: str, facts: Json) -> Announcement:
    totals = Counter[tuple[str, str]]()
    for seat, pool, amount in facts["changes"]:
        totals[seat, pool] += amount
    seats = list(facts["names"])
    shared, rest = [], []
    for (seat, pool), amount in totals.items():
        change = {"country": seat, "pool": pool, "amount": amount}
        if not amount:
            continue
        if any(totals[other, pool] != amount for other in seats):
            rest.append(change)
        elif seat == seats[0]:
            shared.append(change)
    return Announcement(mark, facts["event"], shared, rest)


def month_so_far(scene: Scene) -> Iterator[Contest]:
    """The edicts that have been settled since the seals were last broken, newest first."""
    for step in range(scene.step, 0, -1):
        events = scene.steps[step].events
        if any(map(settles, events)):
            yield Contest(events)
        if any(event.kind == "all_sealed" for event in events):
            return
