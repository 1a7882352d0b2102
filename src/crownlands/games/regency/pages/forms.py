"""NanoRegent's forms as Regency changes them: a card may be a decree, and a court has no name."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.presentation import words
from crownlands.games.nanoregent.pages.forms import card, founding, hand
from crownlands.games.nanoregent.pages.forms.drafts import Patch
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.decrees import AIM_FIELDS, KINDS, Aim
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.reference import CourtReference, DecreeText


class FoundingForm(founding.FoundingForm):
    """The form for a new court, which goes by its ruler's name."""

    @cached_property
    def move(self) -> Json:
        return {key: value for key, value in super().move.items() if key != "name"}


class DecreeOption(NamedTuple):
    """A decree that a blank card could become, and whether it could be played now."""

    decree: DecreeText
    patch: Patch
    status: str
    ready: bool


class CardForm(card.CardForm):
    """A card that may be a decree, which is aimed at the map."""

    texts = (*card.CardForm.texts, "province", "building")
    _state: State
    ahead: State
    _hand: "HandForm"

    @property
    def decree(self) -> DecreeText | None:
        return self._hand.book.decrees.get(self.typed["outcome"])

    @cached_property
    def aim(self) -> Aim | None:
        """A decree's extra fields, once the draft has every one that it takes."""
        if self.decree is None:
            return None
        options = {**decrees.places(self._state.field), "target": self.rivals}
        given = {key: self.typed[key] for key in KINDS[self.decree.name].fields}
        return Aim(**given) if all(given[key] in options[key] for key in given) else None

    @property
    def target(self) -> str | None:
        if self.decree is None:
            return super().target
        return (self.aim.target or None) if self.aim else None

    @property
    def default_title(self) -> str:
        if self.decree is None:
            return super().default_title
        return f"{title(self.decree.name)} {self.aim.province if self.aim else ''}".strip()

    @property
    def title_hint(self) -> str:
        return self.default_title if self.decree else super().title_hint

    @property
    def chooses_burn(self) -> bool:
        return self.decree is None and super().chooses_burn

    @cached_property
    def fields(self) -> Json:
        return super().fields | (self.aim.fields if self.aim else {})

    def aims_of(self, name: str) -> list[Aim]:
        """Where a decree holds now, or will once the cards before this one have succeeded."""
        states = [self._state] if self.ahead is self._state else [self._state, self.ahead]
        found = (aim for state in states for aim in decrees.aims(state, self._seat, name))
        return list(dict.fromkeys(found))

    @cached_property
    def aims(self) -> list[Aim]:
        return self.aims_of(self.decree.name) if self.decree else []

    def patch_to(self, aim: Aim) -> Patch:
        return {self.prefix + key: value for key, value in zip(AIM_FIELDS, aim.values, strict=True)}

    def why_not_at(self, name: str) -> str:
        """Why the decree cannot be aimed at a Province that is not among its `aims`."""
        assert self.decree is not None
        province = self._state.field.provinces[name]
        holders = (province.army and province.army.owner, province.owner)
        rival = next((holder for holder in holders if holder in self.rivals), "")
        aim = Aim(str(rival), name, next(iter(province.buildings), ""))
        known = aim.fields.keys() >= set(KINDS[self.decree.name].fields)
        reason = known and decrees.why_not(self._state, self._seat, self.decree.name, aim)
        refused = f"Not {name}: {reason}." if reason else f"Not {name}."
        return f"{refused} {title(self.decree.name)} needs {self.decree.needs}."

    @property
    def unaimed(self) -> bool:
        """Whether a Province is the next thing that it needs."""
        return self.aim is None and bool(self.aims) and not self._beyond_means

    @property
    def problem(self) -> str | None:
        if self.unaimed:
            return "Pick its Province on the map."
        if self.decree and self.aim is None and not self.aims:
            lack = self._lack(self.decree.name)
            reason = f"It has no valid target: {lack}." if lack else "It has no valid target."
            return f"{reason} It needs {self.decree.needs}."
        return self._beyond_means or super().problem

    @property
    def _beyond_means(self) -> str | None:
        if (decree := self.decree) is None:
            return None
        means = self.points.get(decree.stat, 0) + self._spare(decree.stat)
        if means >= decree.price:
            return None
        return f"Its price is {decree.price_in_words}, and you have {means} to spare."

    @property
    def awaits_points(self) -> bool:
        return self.decree is None and super().awaits_points

    @property
    def decree_options(self) -> list[DecreeOption]:
        return [self._option(decree) for decree in self._hand.book.decrees.values()]

    def _option(self, decree: DecreeText) -> DecreeOption:
        spare = self._spare(decree.stat)
        places = {aim.province for aim in self.aims_of(decree.name)}
        edict = {"outcome": decree.name, "points": {decree.stat: min(spare, decree.price)}}
        patch = self.patch_for(edict) | {"active": self.prefix}
        if any(each.decree == decree for each in self._hand.cards):
            why_not = "Once a month"
        elif not places:
            why_not = self._lack(decree.name) or "No target now"
        else:
            why_not = f"{decree.price - spare} {title(decree.stat)} short" * (spare < decree.price)
        status = counted(len(places), "target") if decree.needs else "Ready"
        return DecreeOption(decree, patch, why_not or status, ready=not why_not)

    def _lack(self, name: str) -> str | None:
        """The goods that the realm is short of for a decree, in words."""
        short = decrees.shortfall(self.ahead.field, self._state.regency.in_force[name], self._seat)
        return f"{words.goods(short)} short" if short else None

    def _spare(self, stat: str) -> int:
        held = self._state.countries[self._seat].stats[stat]
        return max(0, held - self._hand.allocated.get(stat, 0))


class HandForm(hand.HandForm):
    """A hand of which one card is open at a time, so that the map stays in view."""

    card_type = CardForm
    book: CourtReference
    cards: Sequence[CardForm]

    @property
    def shown(self) -> CardForm:
        chosen = (each for each in self.cards if each.prefix == self.draft.get("active"))
        return next(chosen, self.cards[0])

    @property
    def active_card(self) -> CardForm | None:
        return self.shown if self.shown.outcome else None

    def patch_for(self, move: Json) -> Patch:
        return super().patch_for(move) | {"active": self.cards[0].prefix}
