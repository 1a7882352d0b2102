"""The people at a table and their talk, as one visitor sees them."""

import time
from functools import cached_property
from typing import NamedTuple

import msgspec
from fastapi import Request

from crownlands import catalog
from crownlands.core.prose import Sentence
from crownlands.core.seats import GM, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.storage.rows import Grant
from crownlands.tables.access import officials
from crownlands.tables.access.grants import HOST, Access
from crownlands.tables.chat import Message, heard_by, holder_of
from crownlands.tables.flow import game_master, holds, rewinding, sealed_cards
from crownlands.tables.log.history import RewindRequest
from crownlands.tables.log.notes import heading_of, title_of
from crownlands.tables.options import STAND_IN, going_with
from crownlands.tables.state import MONTH, TableState
from crownlands.tables.table import Table
from crownlands.web.game_pages import countries_of
from crownlands.web.http.requests import Visit, service_of
from crownlands.web.routes.invitations import Link, link_for, reach
from crownlands.web.views.expansions import title_played
from crownlands.web.views.heraldry import Arms, arms_by_seat
from crownlands.web.views.opponents import opponents
from crownlands.web.views.table import rewinds

TALK_SHOWN = 200
"""The most lines of talk that a page shows."""


class PlaceRow:
    """One line of the list of places: a seat or an official, and whoever holds it."""

    def __init__(self, state: TableState, place: str, access: Access, *, present: bool) -> None:
        history, options, setup = state.history, state.history.options, state.match.setup
        awaited = [role for role in going_with(place, options) if role in state.awaited]
        due = [history.due[role] for role in awaited if role in history.due and not state.held]
        self.place, self.title = place, options.heading_of(place)
        self.arms = arms_by_seat(setup.seats, options).get(place)
        teams = enumerate(setup.game.teams(state.match.engine), 1)
        self.team = next((number for number, team in teams if place in team), None)
        """Its team's number, from 1."""
        country = countries_of(setup, state.match.engine).get(place, "")
        self.country = "" if self.title == place and country in place else country
        """What it rules, unless the seat's own name says so."""
        self.guest = options.guests.get(place)
        self.bot = options.bots.get(place) and catalog.bot_in_play(setup.game, options.bots[place])
        self.free, self.mine, self.present = place in options.free, place in access.places, present
        self.awaited = {role: state.match.engine.question(role) for role in awaited}
        """The engine's question to each of its roles that the game waits for."""
        self.due = min(due, default=None)
        """When its time runs out."""
        self.hosted = history.hosts(place)
        """Whether it is the host's."""
        self.holder = holder_of(history, place)
        """A number that changes whenever the place goes to someone else."""
        self.cards = sealed_cards.stage(state, place)
        self.also: list[str] = []
        """For a game master or a Watcher, who else they play as."""


class RewindBanner:
    """A request to go back, as one visitor sees it."""

    def __init__(
        self, table: Table, state: TableState, request: RewindRequest, access: Access
    ) -> None:
        notes = (entry.note for entry in reversed(state.history.notes) if entry.note)
        self.id, self.corrects = request.id, request.corrects
        self.sentence = next(n for n in notes if n.kind in ("ask rewind", "ask correct")).tell()
        self.move = rewinds.caption(table, state.history, request.step)
        """The first move that it takes back."""
        self.waits_for = [*map(state.history.options.title_of, request.asked)]
        self.may_answer = bool(rewinding.answering(table, state, access))
        self.may_withdraw = rewinding.may_withdraw(request, access)


class HoldBanner(NamedTuple):
    """The table's wait for its game master, as one visitor sees it."""

    point: str
    words: str
    mine: bool
    """Whether the visitor is the game master."""
    overrule_in: int | None
    """Seconds until they may go on without the game master. None if they never may."""


class ChatLine(NamedTuple):
    """One line of the talk: a message, or the table's own note if it has a `sentence`."""

    seq: int
    sentence: Sentence | None = None
    text: str = ""
    by: str = ""
    arms: Arms | None = None
    to: str | None = None
    mine: bool = False


class PlayersView:
    """What the lobby and the players' panel show to one visitor."""

    def __init__(self, request: Request, visit: Visit) -> None:
        self._request, self._visit, self._service = request, visit, service_of(request)
        self._state = state = visit.table.state
        self.id = visit.table.id
        self.game, self.title = visit.table.setup.game, title_played(visit.table.setup)
        self.options = state.history.options
        self.access = state.access(visit.credentials) or visit.access
        self.over = state.match.over
        self.scenario = visit.table.setup.scenario
        self.network = reach(request)
        self.levels = opponents(self.game)
        self.stand_in = catalog.bot_in_play(self.game, STAND_IN)
        self.month_closes = state.history.due.get(MONTH)
        self._arms = arms_by_seat(state.match.setup.seats, self.options)

    @property
    def schedule(self) -> Json | None:
        """The table's fixed deadlines, as the API takes them."""
        return msgspec.structs.asdict(self.options.schedule) if self.options.schedule else None

    @property
    def first_deadline(self) -> float | None:
        """When the first wait would end, if a gathering table began now."""
        return self.options.schedule.deadline(time.time()) if self.options.schedule else None

    @property
    def may_claim(self) -> bool:
        return self.access.invited and not self.access.places and not self.over

    @property
    def turn(self) -> str:
        """A name for what the visitor is being waited for, so that each alert is given once."""
        asked = self._state.match.engine.question
        questions = [
            asked(r) or self._state.held or ""
            for r in self._state.awaited
            if r in self.access.roles
        ]
        request = self._state.history.request
        if request and request.waits_for(self.access.places):
            questions.append(f"request-{request.id}")
        return " ".join(questions)

    @cached_property
    def _present(self) -> set[str]:
        return self._service.presence.at(self.id) | {*self.access.places}

    @cached_property
    def rows(self) -> list[PlaceRow]:
        state = self._state
        rows = [PlaceRow(state, p, self.access, present=p in self._present) for p in state.places]
        people = officials.people(self._visit.table, state) if self.options.online else []
        for row in (row for row in rows if row.place in officials.OFFICES):
            seats = (
                seat for person in people if row.place in person.places for seat in person.seats
            )
            row.also = [*map(self.options.heading_of, dict.fromkeys(seats))]
        return rows

    @property
    def host_is_watching(self) -> bool:
        """Whether to tell a guest of a host who is here, but whom no row shows."""
        seated = any(row.hosted for row in self.rows)
        return HOST in self._present and not (seated or self.access.host)

    @property
    def may_adopt(self) -> bool:
        """Whether this is the server's owner, at a table whose host's places they could take up."""
        idle = self.access.owner and not (self.access.creator or self.access.places or self.over)
        return idle and any(row.hosted and not row.guest for row in self.rows)

    @property
    def has_next_game(self) -> bool:
        """Whether there is a next game that this visitor has a way into."""
        if self.options.sequel is None or self.access.host:
            return self.options.sequel is not None
        return bool(self._service.store.tokens.grants(self.options.sequel, self.access.holder))

    @cached_property
    def talk(self) -> list[ChatLine]:
        """The messages that the visitor may read, and the table's notes, oldest first."""
        history = self._state.history
        notes = [ChatLine(entry.seq, entry.note.tell()) for entry in history.notes if entry.note]
        heard = heard_by(self._service.store, self.id, history, self.access)
        return sorted([*notes, *map(self._chat_line, heard)], key=lambda line: line.seq)

    def _chat_line(self, message: Message) -> ChatLine:
        by, names, access = message.by, message.names, self.access
        name = "A spectator" if by == SPECTATOR else names.get(by, heading_of(by))
        mine = by in access.places or (message.host and access.host)
        to = message.to and names.get(message.to, title_of(message.to))
        speaker = "The host" if message.host else name
        return ChatLine(message.seq, None, message.text, speaker, self._arms.get(by), to, mine)

    @property
    def invitation(self) -> Link:
        return link_for(self._request, self._visit, Grant("", SPECTATOR, invited=True))

    @property
    def last(self) -> int:
        return len(self._state.history.steps()) - 1

    @property
    def rewind_targets(self) -> list[rewinds.RewindTarget]:
        return rewinds.targets(self._visit.table, self._state.history)

    @cached_property
    def must_agree(self) -> list[str]:
        """Who would be asked, if this visitor went back past a roll or a reveal."""
        asked = rewinding.asked_of(self._visit.table, self._state, self.access)
        return [*map(self.options.title_of, asked)]

    @property
    def correction(self) -> rewinding.Correction | None:
        return rewinding.correction(self._visit.table, self._state, self.access)

    @property
    def hold(self) -> HoldBanner | None:
        state, access = self._state, self.access
        if (point := state.held) is None:
            return None
        words = holds.points_of(self.game)[point].words
        return HoldBanner(point, words, GM in access.roles, game_master.overrule_in(state, access))

    @property
    def rewind_request(self) -> RewindBanner | None:
        table, state, request = self._visit.table, self._state, self._state.history.request
        return RewindBanner(table, state, request, self.access) if request else None
