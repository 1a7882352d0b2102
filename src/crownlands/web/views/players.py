"""Who is at a table and what they say, as one visitor sees it."""

import time
from functools import cached_property
from typing import NamedTuple

from fastapi import Request

from crownlands import catalog
from crownlands.core.prose import Sentence
from crownlands.core.seats import SPECTATOR
from crownlands.tables.access import officials
from crownlands.tables.access.grants import HOST, Grant
from crownlands.tables.chat import Message, heard_by, holder_of
from crownlands.tables.flow import rewinding, sealed_cards
from crownlands.tables.notes import duration, heading_of, title_of
from crownlands.tables.options import STAND_IN, going_with
from crownlands.web.http.requests import Visit, service_of
from crownlands.web.routes.invitations import Link, link_for, reach
from crownlands.web.views.heraldry import Arms, arms_by_seat
from crownlands.web.views.opponents import opponents
from crownlands.web.views.table import rewinds

TIMERS = (60, 180, 600, 3600, 86400, 3 * 86400, 7 * 86400)
SHOWN = 200
"""Lines of talk."""


class SeatRow(NamedTuple):
    place: str
    title: str
    arms: Arms | None
    guest: str | None
    bot: str | None
    free: bool
    mine: bool
    present: bool
    awaited: dict[str, str | None]
    """The engine's question to each of its roles that the game waits for."""
    left: int | None
    """Seconds on its timer."""
    hosted: bool
    """Whether it is the host's."""
    holder: int | None
    """It changes whenever the place goes to someone else."""
    cards: str
    also: list[str]
    """For a game master or a Watcher, who else they play as."""


class Asking(NamedTuple):
    """A request to go back, as one visitor sees it."""

    id: int
    corrects: bool
    sentence: Sentence
    move: str
    """The first move that it takes back."""
    waits_for: list[str]
    answers: bool
    withdraws: bool


class ChatLine(NamedTuple):
    """A message, or a note if it has a sentence."""

    seq: int
    sentence: Sentence | None = None
    text: str = ""
    by: str = ""
    arms: Arms | None = None
    to: str | None = None
    mine: bool = False


class Players:
    def __init__(self, request: Request, visit: Visit) -> None:
        self._request, self._visit, self._service = request, visit, service_of(request)
        self._now = now = visit.table.now
        self.id = visit.table.id
        self.game = visit.table.setup.game
        self.options = now.history.options
        self.access = now.access(visit.credentials) or visit.access
        self.over = now.match.over
        self.reach = reach(request)
        self.levels = opponents(self.game)
        self.stand_in = catalog.bot_in_play(self.game, STAND_IN)
        self.timers = {s: duration(s) for s in sorted({*TIMERS, self.options.timer} - {0})}
        self._arms = arms_by_seat(now.match.setup.seats, self.options)

    @property
    def may_claim(self) -> bool:
        return self.access.invited and not self.access.places and not self.over

    @property
    def turn(self) -> str:
        """It names what the visitor is being waited for, so that an alert is given once."""
        asked = self._now.match.engine.question
        questions = [asked(r) or "" for r in self._now.awaited if r in self.access.roles]
        request = self._now.history.request
        if request and request.waits_for(self.access.places):
            questions.append(f"request-{request.id}")
        return " ".join(questions)

    @cached_property
    def _present(self) -> set[str]:
        return self._service.presence.at(self.id) | {*self.access.places}

    @cached_property
    def chairs(self) -> list[SeatRow]:
        return [self._chair(place, place in self._present) for place in self._now.places]

    @property
    def host_looks_on(self) -> bool:
        """Whether to tell a guest of a host who is here, but whom no chair shows."""
        seated = any(chair.hosted for chair in self.chairs)
        return HOST in self._present and not (seated or self.access.host)

    @property
    def may_adopt(self) -> bool:
        """Whether this is the server's owner, at a table whose host's places they could take up."""
        idle = self.access.owner and not (self.access.keeper or self.access.places or self.over)
        return idle and any(chair.hosted and not chair.guest for chair in self.chairs)

    @property
    def leads_on(self) -> bool:
        """Whether there is a next game that this visitor has a way into."""
        if self.options.sequel is None or self.access.host:
            return self.options.sequel is not None
        return bool(self._service.store.grants(self.options.sequel, self.access.holder))

    @cached_property
    def _people(self) -> list[officials.Person]:
        return officials.people(self._visit.table, self._now) if self.options.online else []

    def name(self, place: str) -> str:
        return self.options.heading_of(place)

    def _chair(self, place: str, present: bool) -> SeatRow:
        now, options = self._now, self.options
        awaited = [role for role in going_with(place, options) if role in now.awaited]
        due = [now.history.due[role] for role in awaited if role in now.history.due]
        holders = (
            [p for p in self._people if place in p.places] if place in officials.OFFICES else []
        )
        return SeatRow(
            place,
            self.name(place),
            self._arms.get(place),
            options.guests.get(place),
            catalog.bot_in_play(self.game, options.bots[place]) if place in options.bots else None,
            place in options.free,
            place in self.access.places,
            present,
            {role: now.match.engine.question(role) for role in awaited},
            max(0, round(min(due) - time.time())) if due else None,
            now.history.hosts(place),
            holder_of(now.history, place),
            sealed_cards.stage(now, place),
            [self.name(seat) for seat in dict.fromkeys(s for p in holders for s in p.seats)],
        )

    @cached_property
    def talk(self) -> list[ChatLine]:
        """Oldest first."""
        history = self._now.history
        notes = [ChatLine(entry.seq, entry.note.tell()) for entry in history.notes if entry.note]
        heard = heard_by(self._service.store, self.id, history, self.access)
        return sorted([*notes, *map(self._said, heard)], key=lambda said: said.seq)

    def _said(self, message: Message) -> ChatLine:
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
        return len(self._now.history.steps()) - 1

    @property
    def rewind_targets(self) -> list[rewinds.RewindTarget]:
        return rewinds.targets(self._visit.table, self._now.history)

    @cached_property
    def must_agree(self) -> list[str]:
        """Who would be asked, if this visitor went back past a roll or a reveal."""
        asked = rewinding.asked_of(self._visit.table, self._now, self.access)
        return [*map(self.options.title_of, asked)]

    @property
    def correction(self) -> rewinding.Correction | None:
        return rewinding.correction(self._visit.table, self._now, self.access)

    @property
    def asking(self) -> Asking | None:
        table, history = self._visit.table, self._now.history
        if (request := history.request) is None:
            return None
        kinds = ("ask rewind", "ask correct")
        note = next(e.note for e in reversed(history.notes) if e.note and e.note.kind in kinds)
        return Asking(
            request.id,
            request.corrects,
            note.tell(),
            rewinds.caption(table, history, request.step),
            [*map(self.options.title_of, request.asked)],
            bool(rewinding.answering(table, self._now, self.access)),
            rewinding.may_withdraw(request, self.access),
        )
