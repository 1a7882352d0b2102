"""Who is at a table and what they say, as one visitor sees it."""

import time
from functools import cached_property
from typing import NamedTuple

from fastapi import Request

from crownlands import catalog
from crownlands.core.prose import Sentence
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.tables.access import HOST, Grant
from crownlands.tables.notes import duration, title_of
from crownlands.tables.options import arms_of, going_with
from crownlands.tables.talk import Message, heard_by
from crownlands.web.heraldry import ARMS, Arms
from crownlands.web.invitations import Link, link_for, reach
from crownlands.web.opponents import opponents
from crownlands.web.requests import Visit, hall_of

TIMERS = (60, 180, 600, 3600, 86400, 3 * 86400, 7 * 86400)
SHOWN = 200
"""Lines of talk."""
REWINDS = 40
"""Moves to which a host is offered a rewind."""


class Chair(NamedTuple):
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


class Said(NamedTuple):
    """A message, or a note if it has a sentence."""

    seq: int
    sentence: Sentence | None = None
    text: str = ""
    by: str = ""
    arms: Arms | None = None
    to: str | None = None
    mine: bool = False


class Company:
    def __init__(self, request: Request, visit: Visit) -> None:
        self._request, self._visit, self._hall = request, visit, hall_of(request)
        self._now = now = visit.table.now
        self.id = visit.table.id
        self.game = visit.table.setup.game
        self.options = now.history.options
        self.access = now.access(visit.papers) or visit.access
        self.over = now.match.over
        self.reach = reach(request)
        self.levels = opponents(self.game)
        self.timers = {s: duration(s) for s in sorted({*TIMERS, self.options.timer} - {0})}
        self._arms = {s: ARMS[n] for s, n in arms_of(now.match.setup.seats, self.options).items()}

    @property
    def may_claim(self) -> bool:
        return self.access.invited and not self.access.places and not self.over

    @property
    def turn(self) -> str:
        """It names what the visitor is being waited for, so that an alert is given once."""
        asked = self._now.match.engine.question
        return " ".join(asked(r) or "" for r in self._now.awaited if r in self.access.roles)

    @cached_property
    def _present(self) -> set[str]:
        return self._hall.presence.at(self.id) | {*self.access.places}

    @cached_property
    def chairs(self) -> list[Chair]:
        return [self._chair(place, place in self._present) for place in self._now.places]

    @property
    def host_looks_on(self) -> bool:
        """Whether to tell a guest of a host who is here, but whom no chair shows."""
        seated = any(not (chair.guest or chair.bot or chair.free) for chair in self.chairs)
        return HOST in self._present and not (seated or self.access.host)

    def _chair(self, place: str, present: bool) -> Chair:
        now, options = self._now, self.options
        awaited = [role for role in going_with(place, options) if role in now.awaited]
        due = [now.history.due[role] for role in awaited if role in now.history.due]
        return Chair(
            place,
            _title(place),
            self._arms.get(place),
            options.guests.get(place),
            catalog.bot_in_play(self.game, options.bots[place]) if place in options.bots else None,
            place in options.free,
            place in self.access.places,
            present,
            {role: now.match.engine.question(role) for role in awaited},
            max(0, round(min(due) - time.time())) if due else None,
        )

    @cached_property
    def talk(self) -> list[Said]:
        """Oldest first."""
        history = self._now.history
        notes = [Said(entry.seq, entry.note.tell()) for entry in history.notes if entry.note]
        heard = heard_by(self._hall.store, self.id, history, self.access)
        return sorted([*notes, *map(self._said, heard)], key=lambda said: said.seq)

    def _said(self, message: Message) -> Said:
        by, access = message.by, self.access
        name = "The host" if message.host else "A spectator" if by == SPECTATOR else _title(by)
        mine = by in access.places or (message.host and access.host)
        to = message.to and title_of(message.to)
        return Said(message.seq, None, message.text, name, self._arms.get(by), to, mine)

    @property
    def invitation(self) -> Link:
        return link_for(self._request, self._visit, Grant("", SPECTATOR, invited=True))

    @property
    def last(self) -> int:
        return len(self._now.history.steps()) - 1

    @property
    def rewinds(self) -> list[tuple[int, str]]:
        """The latest public moves, newest first, each in words."""
        words, found = catalog.words(self.game), []
        for step, entry in reversed(list(enumerate(self._now.history.steps()))):
            if entry.by not in (None, DICE):
                told = (words.tell(e, SPECTATOR) for e in entry.events if e.only is None)
                text = "".join(span.text for span in next(filter(None, told), ()))
                found.append((step, text or f"A move by {title_of(entry.by or '')}."))
                if len(found) == REWINDS:
                    break
        return found


def _title(place: str) -> str:
    title = title_of(place)
    return place if title == place else title[0].upper() + title[1:]
