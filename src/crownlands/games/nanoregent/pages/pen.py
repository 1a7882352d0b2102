"""The game master's pen: events, prepared events, holds, and the story around the game."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from crownlands.core.match import refusal
from crownlands.core.records.annotations import EPILOGUE, OPENING
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.entries import Entry
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.pages.forms.drafts import whole
from crownlands.games.nanoregent.pages.visitor import Visitor
from crownlands.games.nanoregent.presentation import event_draft
from crownlands.games.nanoregent.presentation.event_draft import EventDraft, EventPreview
from crownlands.web.views.table.scene import Scene

_EVENT = "event"
"""The key of a new event's draft. That of a prepared one also has its id."""


class Passage(NamedTuple):
    """A text of the story, and its box."""

    key: str
    """Its draft's."""
    saved: str
    text: str


class Pen:
    """What the pen shows. Only a page that is the game master's has one."""

    amounts = event_draft.AMOUNTS
    everyone, world, new_aspect = (
        event_draft.EVERYONE,
        event_draft.THE_WORLD,
        event_draft.NEW_ASPECT,
    )

    def __init__(self, scene: Scene, state: State, visitor: Visitor) -> None:
        self._scene, self._state, self._visitor = scene, state, visitor
        self.in_play = state.phase != "over"
        self.tabs = ["event", "prepared", "story"] if self.in_play else ["story"]
        chosen = scene.choice.get("pen")
        self.tab = chosen if chosen in self.tabs or not chosen else self.tabs[0]
        """The open tab, or None while the pen is shut."""
        self.kept = {id: move for id, move in scene.prepared.items() if move["do"] == "announce"}
        edited = scene.choice.get("prepared")
        self.editing = edited if edited in self.kept else None
        """The id of the prepared event that is in the form."""
        self.key = f"{_EVENT} {self.editing}" if self.editing else _EVENT

    def select(self, tab: str | None, **changes: object) -> str:
        """The query that opens a tab, or with None, shuts the pen."""
        return self._visitor.select(pen=tab, **changes)

    @cached_property
    def form(self) -> EventDraft:
        begun = event_draft.fields_of(self.kept[self.editing]) if self.editing else {}
        return EventDraft(self._state, begun | self._scene.drafts.get(self.key, {}))

    def preview(self, event: Json) -> EventPreview:
        return EventPreview(self._state, event)

    def why_not_now(self, preview: EventPreview) -> str | None:
        """Why the event cannot be announced. A page that is catching up leaves it to the table."""
        scene = self._scene
        return preview.problem or (refusal(scene.match, preview.move) if scene.live else None)

    @property
    def spent_drafts(self) -> list[str]:
        """The drafts of prepared events that have been played or dropped."""
        edits = (key.partition(" ") for key in self._scene.drafts if key.startswith(f"{_EVENT} "))
        return [f"{kind} {id}" for kind, _, id in edits if id not in self.kept]

    @property
    def passages(self) -> dict[str, Passage]:
        """The opening and the epilogue, by their annotations' keys."""
        saved = self._scene.annotations
        return {key: self._passage(key, saved.get(key, "")) for key in (OPENING, EPILOGUE)}

    @property
    def months(self) -> list[tuple[int, list[tuple[int, Entry]]]]:
        """The chronicle's entries with their numbers, by month, newest first."""
        entries = reversed(list(enumerate(self._state.chronicle)))
        return [(month, [*each]) for month, each in groupby(entries, lambda pair: pair[1].month)]

    @property
    def retold(self) -> int:
        """The number of the entry that is being retold: the chosen one, or else the latest."""
        last = len(self._state.chronicle) - 1
        return min(whole(self._scene.choice, "retell", last), last)

    @property
    def retelling(self) -> Passage:
        return self._passage(f"story {self.retold}", self._state.chronicle[self.retold].story or "")

    @property
    def narration(self) -> Json:
        return {
            "by": GM,
            "do": "narrate",
            "entry": self.retold,
            "text": self.retelling.text.strip(),
        }

    def _passage(self, key: str, saved: str) -> Passage:
        return Passage(key, saved, self._scene.drafts.get(key, {}).get("text", saved))
