"""The changes on a card of one's own design: a named deed's, or any list of them."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from crownlands.games.nanoregent.engine import custom, pools
from crownlands.games.nanoregent.engine.moves import EdictChange
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.pages.forms.drafts import Patch
from crownlands.games.nanoregent.presentation import deeds
from crownlands.games.nanoregent.presentation.deeds import Deed

_Stored = list[tuple[bool, str, Literal[1, -1]]]
"""Changes in a draft. Each says whether it is the target's, so that it follows a new target."""


class ChangeRow(NamedTuple):
    """A change that is on the card or could be, with the patch that removes or adds it."""

    change: EdictChange
    price: int
    is_sacrifice: bool
    why_not: str | None
    patch: Patch


class Question(NamedTuple):
    """One of a deed's questions, with its answer and the patch that gives each other one."""

    label: str
    country: str
    chosen: str
    options: dict[str, Patch]


def stored(changes: Iterable[EdictChange], seat: str) -> str:
    """A seat's changes as a draft keeps them."""
    return json.dumps([(each.country != seat, each.pool, each.amount) for each in changes])


class DesignForm:
    """Reads a card's changes from the text of their field. A deed makes up any that it lacks."""

    def __init__(
        self, state: State, seat: str, target: str | None, deed: Deed | None, field: str, text: str
    ) -> None:
        self._state, self._seat, self._target, self._field = state, seat, target, field
        self.deed = deed
        try:
            entries = msgspec.json.decode(text or "[]", type=_Stored)
        except (msgspec.DecodeError, UnicodeError):
            entries = []
        self._written = [
            EdictChange((target or "") if theirs else seat, pool, amount)
            for theirs, pool, amount in entries[: state.rules.edicts.changes]
        ]
        self._picked: list[str] = []
        if deed:
            self._picked = self._answers(
                deeds.picks(deed, {"changes": msgspec.to_builtins(self._written)})
            )
            built = self._built(self._picked)
            self._written = self._written if set(built) == set(self._written) else built
        self.changes = [each for each in self._written if each.country]
        """All but those that wait for a target."""
        self.price = deeds.price(state, self.changes, target)
        self.sacrifices = custom.given_up(self.changes, target)
        self.has_room = len(self._written) < state.rules.edicts.changes

    def _options(self, spent: Points, picked: Sequence[str]) -> list[str]:
        assert self.deed is not None
        return deeds.options(self._state, self.deed, self._seat, self._target, spent, picked)

    def _answers(self, wanted: Sequence[str]) -> list[str]:
        """The wanted pools where they are possible, and else the likeliest, as far as any is."""
        assert self.deed is not None
        picked: list[str] = []
        while len(picked) < len(self.deed.questions) and (found := self._options({}, picked)):
            picked.append(next((p for p in wanted[len(picked) :][:1] if p in found), found[0]))
        return picked

    def _built(self, picked: Sequence[str]) -> list[EdictChange]:
        assert self.deed is not None
        if len(picked) < len(self.deed.questions):
            return []
        return deeds.changes(self._state, self.deed, self._seat, self._target, picked)

    def _patch(self, changes: Iterable[EdictChange]) -> Patch:
        return {self._field: stored(changes, self._seat)}

    def questions(self, spent: Points) -> list[Question]:
        """What a deed asks. `spent` is what the seat's other cards and its pledges take."""
        asked = []
        labels = self.deed.questions if self.deed else ()
        for n, (label, chosen) in enumerate(zip(labels, self._picked, strict=False)):
            before, after = self._picked[:n], self._picked[n + 1 :]
            possible = self._options(spent, before)
            options = {
                pool: self._patch(self._built(self._answers([*before, pool, *after])))
                for pool in self._options({}, before)
                if pool in possible or pool == chosen
            }
            country = self._target if self._target and not n else self._seat
            asked.append(Question(label, country, chosen, options))
        return asked

    def _row(
        self, earlier: list[EdictChange], change: EdictChange, spent: Points, patch: Patch
    ) -> ChangeRow:
        state, target = self._state, self._target
        if not change.country:
            return ChangeRow(change, 0, False, "Choose a target for this change.", patch)
        label, gives_up = pools.label(change.pool), custom.is_sacrifice(change, target)
        if change.pool not in custom.changeable(state, change.country):
            why_not: str | None = f"That country has no {label} that an Edict can change."
        else:
            why_not = custom.why_not(state, target, earlier, change)
        if not why_not and gives_up:
            held = pools.size(state, self._seat, change.pool)
            if held <= spent.get(change.pool, 0):
                why_not = f"You have no {'free ' * bool(held)}{label} to give up."
        price = custom.price_of(state.rules, change, target)
        return ChangeRow(change, price, gives_up, why_not, patch)

    def rows(self, spent: Points) -> list[ChangeRow]:
        """The card's changes. `spent` is all that is allocated, but for its own sacrifices."""
        every = self._written
        return [
            self._row(every[:n], change, spent, self._patch(every[:n] + every[n + 1 :]))
            for n, change in enumerate(every)
        ]

    def additions(self, spent: Points) -> dict[str, list[ChangeRow]]:
        """Each change that could be asked for next, by country, with the target's first."""
        amounts: tuple[Literal[1, -1], ...] = (1, -1)
        return {
            country: [
                self._row(self._written, change, spent, self._patch([*self._written, change]))
                for pool in custom.changeable(self._state, country)
                for change in [EdictChange(country, pool, amount) for amount in amounts]
            ]
            for country in filter(None, (self._target, self._seat))
        }

    def problem(self, spent: Points) -> str | None:
        if self._written:
            return next((row.why_not for row in self.rows(spent) if row.why_not), None)
        if self.deed:
            other = "another target or aim" if self.deed.targeted else "another aim"
            return f"As things stand there is nothing for it to change. Choose {other}."
        return "It needs a change."
