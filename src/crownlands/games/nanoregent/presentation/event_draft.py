"""An event as a form's fields, and what it would do if it were announced (chapter 17)."""

from collections.abc import Mapping
from functools import cached_property
from itertools import count
from typing import NamedTuple

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.events import Event
from crownlands.core.seats import GM
from crownlands.core.shapes import Json, fit
from crownlands.games.nanoregent.engine import events, pools
from crownlands.games.nanoregent.engine.moves import Announce
from crownlands.games.nanoregent.engine.ruleset import MAX_EVENT_AMOUNT, MAX_EVENT_CHANGES
from crownlands.games.nanoregent.engine.state import WORLD, State

EVERYONE, THE_WORLD = "", ":"
"""Whom a row is for, if not for one seat. No seat's name is blank or has a colon."""
NEW_ASPECT = ":"
AMOUNTS = [amount for amount in range(MAX_EVENT_AMOUNT, -MAX_EVENT_AMOUNT - 1, -1) if amount]

Fields = dict[str, str]


class Row(NamedTuple):
    """One consequence of an event."""

    id: str
    who: str
    what: str
    """A Stat, a Holding, an Aspect as `:Name`, or `NEW_ASPECT`."""
    name: str
    """The new Aspect's."""
    amount: int


class Effect(NamedTuple):
    """What an event would do to one pool of a country, or of the world."""

    holder: str
    pool: str
    before: int
    after: int


def fields_of(event: Json) -> Fields:
    """The fields of the form that writes this event."""
    changes = event.get("changes", [])
    fields = {"title": event["title"], "text": event.get("text", "")}
    for n, change in enumerate(changes):
        holder, colon, name = change["pool"].partition(":")
        who = (holder or THE_WORLD) if colon else change.get("country", EVERYONE)
        what = colon + name if colon else holder
        fields |= {f"{n}.who": who, f"{n}.what": what, f"{n}.amount": str(change["amount"])}
    return fields | {"rows": " ".join(map(str, range(len(changes))))}


class EventDraft:
    """Reads a form's fields as an event. Any fields will do: what does not fit gets a default."""

    def __init__(self, state: State, fields: Mapping[str, str]) -> None:
        self._state = state
        self.title, self.text = fields.get("title", ""), fields.get("text", "")
        self.holders = [EVERYONE, *state.seats, *[THE_WORLD] * state.rules.aspects.world]
        ids = [*dict.fromkeys(filter(str.isdecimal, fields.get("rows", "").split()))]
        self.rows = [self._row(id, fields) for id in ids[:MAX_EVENT_CHANGES]]

    def choices(self, who: str, chosen: str = "") -> list[str]:
        """What a row for them can change. A `chosen` Aspect is there even if it has vanished."""
        state = self._state
        own = [] if who == THE_WORLD else [*state.rules.setup.stats, *state.holdings]
        holders = [each for each in self._reached(who) if each in (WORLD, *state.countries)]
        aspects = [f":{name}" for holder in holders for name in state.aspects_of(holder)]
        kept = [chosen] if chosen.startswith(":") and chosen != NEW_ASPECT else []
        return [*dict.fromkeys([*own, *aspects, *kept, NEW_ASPECT])]

    @property
    def adding(self) -> Fields | None:
        """The fields that add a row, if there is room for one."""
        if len(self.rows) >= MAX_EVENT_CHANGES:
            return None
        ids = [row.id for row in self.rows]
        new = next(id for id in map(str, count()) if id not in ids)
        blank = {f"{new}.{field}": "" for field in ("who", "what", "name", "amount")}
        return blank | {"rows": " ".join([*ids, new])}

    def removing(self, row: Row) -> Fields:
        return {"rows": " ".join(each.id for each in self.rows if each is not row)}

    @cached_property
    def event(self) -> Json:
        """As a move or a timeline holds it, whether or not it is legal."""
        changes = [change for row in self.rows for change in self._changes(row)]
        written = {"text": self.text.strip(), "changes": changes}
        return {"title": self.title.strip()} | {key: each for key, each in written.items() if each}

    def _row(self, id: str, fields: Mapping[str, str]) -> Row:
        who, what, name, amount = (
            fields.get(f"{id}.{field}", "") for field in ("who", "what", "name", "amount")
        )
        who = who if who in self.holders else EVERYONE
        choices = self.choices(who, what)
        chosen = next((each for each in AMOUNTS if str(each) == amount), 1)
        return Row(id, who, what if what in choices else choices[0], name, chosen)

    def _reached(self, who: str) -> list[str]:
        return [*self._state.seats] if who == EVERYONE else [WORLD if who == THE_WORLD else who]

    def _changes(self, row: Row) -> list[Json]:
        if not row.what.startswith(":"):
            country = {} if row.who == EVERYONE else {"country": row.who}
            return [{**country, "pool": row.what, "amount": row.amount}]
        name = " ".join(row.name.split()) if row.what == NEW_ASPECT else row.what[1:]
        return [{"pool": f"{each}:{name}", "amount": row.amount} for each in self._reached(row.who)]


class EventPreview:
    """An event played on a copy of the game, as if no Edict were on the table."""

    def __init__(self, state: State, event: Json) -> None:
        self.move = {**event, "by": GM, "do": "announce"}
        self.problem: str | None = None
        """Why it could not be announced, even between Edicts."""
        self.effects: list[Effect] = []
        after = state.copy()
        after.current = None
        after.events = list[Event]()
        try:
            # What it does is worth showing before it has a title.
            move = fit(self.move | {"title": event["title"] or "Untitled"}, Announce, "event")
            events.check_announce(after, move)
        except (IllegalMove, InvalidRecord) as error:
            self.problem = str(error)
            return
        if not event["title"]:
            self.problem = "Give the event a title."
        events.announce(after, move)
        lost = [(each.seat, "cities") for each in after.events if each.kind == "cities_lost"]
        named = [each for change in event.get("changes", ()) for each in _pools(state, change)]
        for holder, pool in dict.fromkeys([*named, *lost]):
            if holder is not None and holder in (WORLD, *state.countries):
                sizes = pools.size(state, holder, pool), pools.size(after, holder, pool)
                self.effects.append(Effect(holder, pool, *sizes))


def _pools(state: State, change: Json) -> list[tuple[str, str]]:
    """The holders and pools that a change names."""
    pool = change["pool"]
    named = change.get("country", pools.holder_of(pool))
    return [(holder, pool) for holder in (state.seats if named is None else [named])]
