"""The month's cards while they are being written, when a card may be a decree."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import economy
from crownlands.games.colonise.presentation import words
from crownlands.games.nanoregent.pages import hand as court
from crownlands.games.nanoregent.pages.stakes import Patch
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.decrees import KINDS, Aim
from crownlands.games.regency.engine.ruleset import Annex
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.reference import CourtReference, Writ


class Prospect(NamedTuple):
    """A decree that a blank card could become."""

    writ: Writ
    patch: Patch
    status: str
    ready: bool


class Card(court.Card):
    texts = (*court.Card.texts, "province", "building")
    _state: State
    _ahead: State
    _hand: "Hand"

    @property
    def writ(self) -> Writ | None:
        return self._hand.book.writs.get(self.typed["outcome"])

    @cached_property
    def aim(self) -> Aim | None:
        """A decree's extra fields, once the draft has every one that it takes."""
        if self.writ is None:
            return None
        options = {**self._state.outcomes[self.writ.name].fields, "target": self.rivals}
        given = {key: self.typed[key] for key in KINDS[self.writ.name].fields}
        return Aim(**given) if all(given[key] in options[key] for key in given) else None

    @property
    def target(self) -> str | None:
        if self.writ is None:
            return super().target
        return (self.aim.target or None) if self.aim else None

    @property
    def untitled(self) -> str:
        if self.writ is None:
            return super().untitled
        return f"{title(self.writ.name)} {self.aim.province if self.aim else ''}".strip()

    @property
    def gist(self) -> str:
        return self.writ.effect if self.writ else super().gist

    @property
    def chooses_burn(self) -> bool:
        return self.writ is None and super().chooses_burn

    @cached_property
    def fields(self) -> Json:
        aim = self.aim._asdict() if self.aim else {}
        return super().fields | {key: value for key, value in aim.items() if value}

    def aims_of(self, name: str) -> list[Aim]:
        """Where a decree holds now, or will once the cards before this one have succeeded."""
        states = [self._state] if self._ahead is self._state else [self._state, self._ahead]
        found = (aim for state in states for aim in decrees.aims(state, self._seat, name))
        return list(dict.fromkeys(found))

    @cached_property
    def aims(self) -> list[Aim]:
        return self.aims_of(self.writ.name) if self.writ else []

    def patch_to(self, aim: Aim) -> Patch:
        return {self.prefix + key: value for key, value in aim._asdict().items()}

    def why_not_at(self, name: str) -> str:
        """For a Province that is not among the `aims`."""
        assert self.writ is not None
        province = self._state.field.provinces[name]
        holders = (province.army and province.army.owner, province.owner)
        rival = next((holder for holder in holders if holder in self.rivals), "")
        aim = Aim(str(rival), name, next(iter(province.buildings), ""))
        known = all(getattr(aim, key) for key in KINDS[self.writ.name].fields)
        reason = known and decrees.why_not(self._state, self._seat, self.writ.name, aim)
        refused = f"Not {name}: {reason}." if reason else f"Not {name}."
        return f"{refused} {title(self.writ.name)} needs {self.writ.needs}."

    @property
    def unaimed(self) -> bool:
        """Whether a Province is the next thing that it needs."""
        return self.aim is None and bool(self.aims) and not self._beyond_means

    @cached_property
    def problem(self) -> str | None:
        if self.unaimed:
            return "Pick its Province on the map."
        if self.writ and self.aim is None and not self.aims:
            lack = self._lack(self.writ.name)
            reason = f"It has no valid target: {lack}." if lack else "It has no valid target."
            return f"{reason} It needs {self.writ.needs}."
        return self._beyond_means or super().problem

    @property
    def _beyond_means(self) -> str | None:
        if (writ := self.writ) is None:
            return None
        means = self.stake.points.get(writ.stat, 0) + self._spare(writ.stat)
        if means >= writ.price:
            return None
        return f"Its price is {writ.price} {title(writ.stat)}, and you have {means} to spare."

    @property
    def awaits_points(self) -> bool:
        return self.writ is None and super().awaits_points

    @property
    def prospects(self) -> list[Prospect]:
        return [self._prospect(writ) for writ in self._hand.book.writs.values()]

    def _prospect(self, writ: Writ) -> Prospect:
        spare, places = self._spare(writ.stat), {aim.province for aim in self.aims_of(writ.name)}
        edict = {"outcome": writ.name, "points": {writ.stat: min(spare, writ.price)}}
        patch = self.patch_for(edict) | {"active": self.prefix}
        if any(card.writ == writ for card in self._hand.cards):
            return Prospect(writ, patch, "Once a month", ready=False)
        if not places:
            lack = self._lack(writ.name)
            return Prospect(writ, patch, lack or "No target now", ready=False)
        if spare < writ.price:
            status = f"{writ.price - spare} {title(writ.stat)} short"
            return Prospect(writ, patch, status, ready=False)
        status = counted(len(places), "target") if KINDS[writ.name].fields else "Ready"
        return Prospect(writ, patch, status, ready=True)

    def _lack(self, name: str) -> str | None:
        decree, stock = self._state.regency.in_force[name], self._ahead.field.stocks[self._seat]
        if not isinstance(decree, Annex) or economy.affordable(stock, decree.cost):
            return None
        short = {good: max(0, amount - stock[good]) for good, amount in decree.cost.items()}
        return f"{words.goods(short)} short"

    def _spare(self, stat: str) -> int:
        held = self._state.countries[self._seat].stats[stat]
        return max(0, held - self._hand.allocated.get(stat, 0))


class Hand(court.Hand):
    card_type = Card
    book: CourtReference
    cards: Sequence[Card]

    @property
    def shown(self) -> Card:
        """One card is open at a time, so that the map stays in view."""
        chosen = (card for card in self.cards if card.prefix == self.draft.get("active"))
        return next(chosen, self.cards[0])

    @property
    def active(self) -> Card | None:
        return self.shown if self.shown.goal else None

    def patch_for(self, edicts: list[Json]) -> Patch:
        return super().patch_for(edicts) | {"active": self.cards[0].prefix}
