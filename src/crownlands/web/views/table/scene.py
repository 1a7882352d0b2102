"""One moment of a table, as one visitor may see it. A game's pages are built from this alone."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import takewhile
from typing import Annotated
from urllib.parse import urlencode

import msgspec
from starlette.datastructures import QueryParams

from crownlands import catalog
from crownlands.catalog.lessons import Guidance
from crownlands.core.events import Event
from crownlands.core.match import Match, Seen
from crownlands.core.orders import DEFENCE
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.tables.access.grants import Access
from crownlands.tables.flow import rewinding
from crownlands.tables.flow.annotating import writer_of
from crownlands.tables.flow.game_master import prepared
from crownlands.tables.flow.holds import HoldPoint, points_of
from crownlands.tables.flow.orders import answered_for
from crownlands.tables.flow.sealed_cards import Fate, fate, taken_back
from crownlands.tables.flow.steward import routine_move
from crownlands.tables.flow.surrender import Offer, offer_to
from crownlands.tables.log.history import LogEntry, TakenBack
from crownlands.tables.reader import TableReader
from crownlands.tables.table import Table
from crownlands.web.views.heraldry import arms_by_seat
from crownlands.web.views.table.campaign import CampaignView
from crownlands.web.views.table.log import SceneLog
from crownlands.web.views.table.scenario import ScenarioView
from crownlands.web.views.table.timeline import Timeline

Hold = Callable[[list[Event], bool], int]
"""Milliseconds for which a move is shown, given its events and whether the visitor made it.
With 0, the page passes over it."""

Fields = Annotated[dict[str, str], msgspec.Meta(max_length=1000)]


class PageQuery(msgspec.Struct, frozen=True):
    """What a page asks to be shown. With no step, it is the present."""

    choice: Annotated[str, msgspec.Meta(max_length=100_000)] = ""
    """What the visitor has selected, as a query string. The game gives it meaning."""
    step: Annotated[int, msgspec.Meta(ge=0)] | None = None
    after: Annotated[int, msgspec.Meta(ge=0)] | None = None
    """Show the next step that is worth showing after this one."""
    replay: bool = False
    drafts: Annotated[dict[str, Fields], msgspec.Meta(max_length=100)] = {}
    """What has been entered in each form."""


class Scene:
    """A table at one step of its log: what the visitor may see there, and may do.

    A step is a move that everyone may know of. Where several people share a screen, the page
    shows a spectator's view until one of them lifts the curtain.
    """

    def __init__(
        self, reader: TableReader, table: Table, access: Access, query: PageQuery, hold: Hold
    ) -> None:
        self._reader, self._table, self._hold = reader, table, hold
        self._state = table.state
        self.id = table.id
        self.setup = table.laid_out_setup()
        self.options = self._state.history.options
        self.dice_hash = table.dice_hash
        self.seeded = table.seeded
        """Whether the dice come from a scenario's seed, and so are no secret."""
        self.access = access
        self.reader = access.viewer
        """The seat that is "you". With several at one screen, all go by their names."""
        self.people = [seat for seat in self.setup.seats if seat in access.roles]
        """The seats played at this screen."""
        self.names = self.options.players
        self.arms = arms_by_seat(self.setup.seats, self.options)
        # Hints suggest moves too, so they go with the advisor.
        self.choice = QueryParams(query.choice + ("" if self.options.advisor else "&hints=0"))
        self.drafts = query.drafts
        self.replay = query.replay
        self.words = catalog.words(self.setup.game)
        self.version = self._state.history.version(access.viewer)
        self.rewinds = self._state.history.rewinds
        """How often the game has been rewound."""
        self.steps = self._state.history.steps()
        self.last = len(self.steps) - 1
        step = query.step
        if query.after is not None:
            step = query.after + 1
            while step < self.last and not self._hold_for(self.steps[step]):
                step += 1
        self.step = self.last if step is None else min(step, self.last)
        self.entry = self.steps[self.step]
        """The move that led here."""
        self.live = self.step == self.last and not self.replay
        """Whether this is the present, in which moves can be made."""

    @property
    def log(self) -> SceneLog:
        return SceneLog(self, self._state.history)

    @property
    def timeline(self) -> Timeline:
        return Timeline(self, self._table)

    @property
    def campaign(self) -> CampaignView:
        return CampaignView(self, self._reader, self._table)

    @cached_property
    def scenario(self) -> ScenarioView | None:
        scenario = self.setup.scenario
        return ScenarioView(self, scenario, self._state.history) if scenario else None

    @property
    def lesson(self) -> Guidance | None:
        """The step that a lesson asks of this visitor. Pages point at it, in place of hints."""
        guidance = self.scenario.guidance if self.scenario else None
        return guidance if guidance and guidance.move else None

    def spectating(self, table: Table) -> "Scene":
        """The present of another table of the same game, as a spectator sees it."""
        return Scene(self._reader, table, Access(), PageQuery(), self._hold)

    @cached_property
    def viewer(self) -> str:
        """The role whose view is shown: the visitor's own, or whoever has lifted the curtain."""
        role = self.choice.get("seat", "")
        lifted = role in self.access.roles and self.choice.get("asked") == self.asked(role)
        return role if lifted else self.access.viewer

    @property
    def lifted(self) -> bool:
        return self.viewer != self.access.viewer

    def lifting(self, role: str) -> str:
        """The selection that lifts the curtain for a role."""
        return urlencode({"seat": role, "asked": self.asked(role)})

    def asked(self, role: str) -> str:
        """The question for which a role's curtain stays lifted. An official's is everyone's."""
        engine, rewinds = self._state.match.engine, self._state.history.rewinds
        roles = (*self.setup.seats, DICE) if role in engine.officials else (role,)
        questions = dict.fromkeys(filter(None, map(engine.question, roles)))
        return " ".join(questions) + (f".{rewinds}" if rewinds else "")

    def name(self, seat: str) -> str:
        """What a seat is called: its guest's own name, if they came after play had begun."""
        return self.options.name_of(seat)

    @cached_property
    def annotations(self) -> dict[str, str]:
        """The public text kept beside the game, by key. It is the latest, whatever the step."""
        return self._state.annotations

    def may_annotate(self, key: str, seat: str | None = None) -> bool:
        """Whether the visitor may write it. `seat` is whose it is, if not that in its key."""
        return not self.replay and writer_of(self._state, self.access, key, seat) is not None

    @property
    def held(self) -> HoldPoint | None:
        """What the game master is holding, if the table is waiting for them at this step."""
        point = self._state.held if self.live else None
        return None if point is None else self.hold_points[point]

    @property
    def hold_points(self) -> Mapping[str, HoldPoint]:
        return points_of(self.setup.game)

    @cached_property
    def prepared(self) -> dict[str, Json]:
        """The game master's prepared moves by id, if this page may show those."""
        return prepared(self._state, self.access) if self._shows_secrets_of(GM) else {}

    @property
    def hold(self) -> int:
        return self._hold_for(self.entry)

    def _hold_for(self, entry: LogEntry) -> int:
        return self._hold(entry.events, entry.by in self.access.roles and not self.replay)

    @cached_property
    def seen(self) -> Seen:
        if self.step == self.last:
            return self._state.match.seen_by(self.viewer)
        return self._table.match_at(self._state.history, self.entry.seq).seen_by(self.viewer)

    @cached_property
    def match(self) -> Match:
        """A match that fits the view. Its secrets are made up, so no page can leak them."""
        return self.seen.imagine(0)

    def acts(self, role: str) -> bool:
        """Whether the game waits for this visitor to move as that role."""
        return self.live and role in self.access.roles and role in self.match.awaiting

    def assisted(self, role: str) -> bool:
        """Whether the table is about to answer for a role, so that a button would come too late."""
        return routine_move(self.match, self.setup, self.options, role) is not None

    @cached_property
    def questions(self) -> dict[str, str | None]:
        """The table's question to each role here that may answer it from this step."""
        roles = (*self.access.roles, DICE)
        return {r: self._state.question(r) for r in roles if self.live or self._is_still_asked(r)}

    def _is_still_asked(self, role: str) -> bool:
        """Whether only others have moved since this step, and the role's question still stands."""
        question = self._state.match.engine.question(role)
        if self.replay or question is None or question != self.match.engine.question(role):
            return False
        later = takewhile(lambda e: e.seq > self.entry.seq, reversed(self._state.history.line))
        return all(entry.by != role for entry in later)

    @property
    def undoing(self) -> str:
        """Whose move the Undo button would take back."""
        ordered = filter(self._state.history.undoes_orders, self.people)
        by = next(filter(self._kinds_shown, ordered), self.entry.by)
        return by if by in self.people else next(iter(self.people), DICE)

    @property
    def why_no_undo(self) -> str | None:
        return None if self.undoes_orders else self._state.why_no_undo(self.undoing)

    @property
    def undoes_orders(self) -> bool:
        """Whether the Undo button would take back an order, and this page may show that."""
        seat = self.undoing
        return self._state.history.undoes_orders(seat) and bool(self._kinds_shown(seat))

    def orders(self, seat: str) -> Json:
        """The seat's orders by kind, as far as this page may show them."""
        given = self._state.history.orders_of(seat)
        return {kind: given[kind] for kind in self._kinds_shown(seat) if kind in given}

    def answered_for(self, seat: str) -> list[LogEntry]:
        """The moves that the table made for the seat's absent holder, if this page may say so."""
        return answered_for(self._state.history, seat) if self._shows_secrets_of(seat) else []

    def _kinds_shown(self, seat: str) -> list[str]:
        """At a shared screen, defence orders need a lifted curtain, and others the seat's turn."""
        if not self.live or self._state.match.over or seat not in self.access.roles:
            return []
        kinds = list(self.setup.game.orders)
        if self._shows_secrets_of(seat):
            return kinds
        return [kind for kind in kinds if kind != DEFENCE and self._state.match.awaiting == [seat]]

    @cached_property
    def correction(self) -> rewinding.Correction | None:
        """The typed roll that this visitor may take back."""
        return None if self.replay else rewinding.correction(self._table, self._state, self.access)

    @property
    def surrender(self) -> Offer | None:
        """The computer rivals' offer to the player here whose turn it is."""
        offers = (offer_to(self._state, seat) for seat in self.people if self.live)
        return next(filter(None, offers), None)

    @cached_property
    def ready(self) -> list[str]:
        """The seats that have sealed, though the game awaits them until the month's deadline."""
        return [*self._state.ready] if self.live else []

    def card_fate(self, seat: str) -> Fate | None:
        """Why the seat's cards are not as its player left them, if this page may show those."""
        up_to = None if self.live else self.entry.seq
        return fate(self._state, seat, up_to) if self._shows_secrets_of(seat) else None

    def taken_back(self, role: str) -> list[TakenBack]:
        """The role's moves that a rewind or an undo removed, if this page may show those."""
        return taken_back(self._state, role) if self._shows_secrets_of(role) else []

    def _shows_secrets_of(self, role: str) -> bool:
        own = role == self.viewer or (self.viewer == GM and role in self.options.gm_runs)
        return own and role in self.access.roles and not self.replay
