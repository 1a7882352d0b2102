"""One Edict card while it is being written."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import declaring, outcomes
from crownlands.games.nanoregent.engine.moves import EdictChange
from crownlands.games.nanoregent.engine.ruleset import CUSTOM
from crownlands.games.nanoregent.engine.state import WORLD, Points, State
from crownlands.games.nanoregent.pages.forms.allocation import AllocationForm, PoolRow, read_points
from crownlands.games.nanoregent.pages.forms.design import DesignForm, stored
from crownlands.games.nanoregent.pages.forms.drafts import Patch
from crownlands.games.nanoregent.presentation import deeds
from crownlands.games.nanoregent.presentation.deeds import Deed
from crownlands.games.nanoregent.presentation.founding import aspect_ideas
from crownlands.games.nanoregent.presentation.preview import Preview
from crownlands.games.nanoregent.presentation.reference import OutcomeText

if TYPE_CHECKING:
    from crownlands.games.nanoregent.pages.forms.hand import HandForm

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_WORLD_IDEAS = ("Long Winter", "Plague", "Golden Age", "Pirates", "Good Harvests", "Holy War")


class Offer(NamedTuple):
    """An aim that a card could be given, and the patch that begins it."""

    outcome: OutcomeText
    patch: Patch


class CardForm:
    """Reads one card from its hand's draft. It is blank until it has an `outcome`.

    A draft's outcome may be a deed, such as "custom:gift", and its target may be `world_target`.
    """

    texts: tuple[str, ...] = ("title", "text", "outcome", "target", "aspect")
    """The draft's fields for it, but for its points and changes."""
    world_target = ":"
    """No seat can have this name."""

    def __init__(self, hand: "HandForm", index: int) -> None:
        self._hand, self._state, self._seat, self._index = hand, hand.state, hand.seat, index
        self.seat, self.numeral, self.prefix = hand.seat, NUMERALS[index], f"{index}."
        self.typed = {key: hand.draft.get(self.prefix + key, "") for key in self.texts}
        self.points = read_points(hand.draft, self.prefix)
        self.rivals = [seat for seat in self._state.seats if seat != self._seat]
        self.deed = hand.book.deeds.get(self.typed["outcome"])
        self._name = CUSTOM if self.deed else self.typed["outcome"]
        self.outcome = hand.book.outcomes.get(self._name)
        self.design: DesignForm | None = None
        if outcomes.is_custom(self._state.rules, self._name):
            text = hand.draft.get(f"{self.prefix}changes", "")
            self.design = self._design(self.target, self.deed, text)
            self.outcome = hand.book.designed(self.deed, self.design.price)

    def _design(self, target: str | None, deed: Deed | None, text: str) -> DesignForm:
        return DesignForm(self._state, self._seat, target, deed, f"{self.prefix}changes", text)

    @property
    def target(self) -> str | None:
        typed = self.typed["target"] if self.typed["target"] in self.rivals else None
        if self.deed is None:
            return typed
        if not self.deed.targeted:
            return None
        return typed or self._likeliest_target

    @cached_property
    def _likeliest_target(self) -> str | None:
        assert self.deed is not None
        return [*deeds.targets(self._state, self.deed, self._seat, {}), *self.rivals][0]

    @property
    def targets(self) -> list[str]:
        """The rivals at whom it could be aimed."""
        if self.deed is None:
            return self.rivals
        possible = deeds.targets(self._state, self.deed, self._seat, self.spent_elsewhere)
        return [seat for seat in self.rivals if seat in possible or seat == self.target]

    @property
    def offers_world(self) -> bool:
        """Whether the world could hold the Aspect that it names."""
        state = self._state
        if not (state.rules.aspects.world and self.outcome):
            return False
        wanted = self._name == "create" or bool(state.world) or self._aimed_at_world
        return state.outcomes[self._name].names_aspect and wanted

    @property
    def _aimed_at_world(self) -> bool:
        return self.typed["target"] == self.world_target

    @property
    def for_world(self) -> bool:
        return self._aimed_at_world and self.offers_world

    @property
    def is_friendly(self) -> bool:
        """Whether all that it does to its target is to give."""
        changes = self.design.changes if self.design else []
        return {each.amount for each in changes if each.country == self.target} == {1}

    @property
    def has_words(self) -> bool:
        designed = self.design is not None and not self.deed and bool(self.design.changes)
        return designed or any(self.typed[key].strip() for key in ("title", "text", "aspect"))

    @property
    def default_title(self) -> str:
        if self.design:
            return deeds.title(self._changes, self._hand.voice)
        return self.outcome.label if self.outcome else ""

    @property
    def title_hint(self) -> str:
        return self.default_title if self.deed else "Give it a title"

    @property
    def chooses_burn(self) -> bool:
        return len(self.points) > 1

    @property
    def aspects(self) -> list[str]:
        """Those to choose from for an increase; or suggestions for a new one."""
        held = self._state.aspects_of(WORLD if self.for_world else self.target or self._seat)
        if self._name == "increase":
            return list(held)
        if self.for_world:
            return [name for name in _WORLD_IDEAS if name not in held]
        return aspect_ideas(held, own=not self.target)

    @property
    def sacrifices(self) -> Points:
        return self.design.sacrifices if self.design else {}

    @property
    def taken(self) -> Points:
        """All that it keeps from other cards and from a defence."""
        return Counter(self.points) + Counter(self.sacrifices) if self.outcome else {}

    @property
    def spent_elsewhere(self) -> Points:
        return self._hand.allocated_but(self.taken)

    @property
    def spent_on_points(self) -> Points:
        """All that is allocated, but for its own sacrifices."""
        return self._hand.allocated_but(self.sacrifices)

    @cached_property
    def allocation(self) -> AllocationForm:
        state, seat, hand = self._state, self._seat, self._hand
        others = hand.allocated_but(self.points)
        free = declaring.free_points(state, seat, self.target, self._name, others)
        return AllocationForm(state, seat, free, hand.draft, self.prefix)

    @property
    def rows(self) -> list[PoolRow]:
        assert self.outcome is not None
        most = None if self._state.rules.price.extra_burn else self.outcome.price
        return self.allocation.rows(self.preview.burns(), most)

    @property
    def _changes(self) -> Json:
        """The fields that say what a card of one's own design does."""
        assert self.design is not None
        return {"target": self.target, "changes": msgspec.to_builtins(self.design.changes)}

    @cached_property
    def fields(self) -> Json:
        """The edict, as a move has it."""
        name, one_line = self._name, " ".join(self.typed["title"].strip().splitlines())
        title = one_line or self.default_title[: self._state.rules.table.title_length]
        aspect = self.typed["aspect"].strip() if name == "create" else ""
        if name == "increase":
            chosen = self.typed["aspect"]
            aspect = chosen if chosen in self.aspects else next(iter(self.aspects), "")
        optional: Json = {"target": self.target, "aspect": aspect, "world": self.for_world}
        optional |= {"text": self.typed["text"].strip(), **(self._changes if self.design else {})}
        fields = {"title": title, "outcome": name, **self.allocation.fields}
        return fields | {key: value for key, value in optional.items() if value}

    @cached_property
    def ahead(self) -> State:
        """The state once the earlier cards have succeeded."""
        earlier = [card for card in self._hand.cards[: self._index] if card.outcome]
        return earlier[-1].preview.after if earlier else self._state

    @cached_property
    def preview(self) -> Preview:
        flaw = self.design.problem(self.spent_on_points) if self.design else None
        return Preview(self._hand.book, self._seat, self.fields, self.ahead, flaw)

    @property
    def problem(self) -> str | None:
        return self.preview.problem

    @property
    def awaits_changes(self) -> bool:
        """Whether its first change is the next thing that it needs."""
        return self.design is not None and not self.deed and not self.design.rows({})

    @property
    def awaits_points(self) -> bool:
        """Whether points are the next thing that it needs, so that it is too soon to find fault."""
        flawed = self.design is not None and self.design.problem(self.spent_on_points)
        return not self.points and bool(self.allocation.free) and not flawed

    @cached_property
    def offers(self) -> list[Offer]:
        """The plain outcomes, then the deeds that could be paid for, then any other design."""
        plain = {
            name: Offer(each, {f"{self.prefix}outcome": name, "active": self.prefix})
            for name, each in self._hand.book.outcomes.items()
        }
        if not self._hand.book.deeds:
            return list(plain.values())
        other = plain.pop(CUSTOM)
        named = filter(None, map(self._offer, self._hand.book.deeds.values()))
        return [*plain.values(), *named, other]

    def _offer(self, deed: Deed) -> Offer | None:
        book, spent = self._hand.book, self.spent_elsewhere
        if (edict := deeds.suggested(self._state, deed, self._seat, spent)) is None:
            return None
        price = deeds.price(self._state, book.edict(edict).changes or [], edict.get("target"))
        return Offer(book.designed(deed, price), self.patch_for(edict) | {"active": self.prefix})

    @property
    def aims_offered(self) -> list[OutcomeText]:
        """What a written card could be changed to, with the aim that it has."""
        assert self.outcome is not None
        found = {each.outcome.name: each.outcome for each in self.offers}
        return list((found | {self.outcome.name: self.outcome}).values())

    def patch_for(self, edict: Json) -> Patch:
        """Replace the card with an edict, or with `{}`, discard it."""
        texts = {key: edict.get(key, "") for key in self.texts}
        if edict.get("world"):
            texts["target"] = self.world_target
        if self._state.rules.edicts.changes:
            texts |= self._design_texts(edict) if "changes" in edict else {"changes": ""}
        patch = {self.prefix + key: text for key, text in texts.items()}
        return patch | self.allocation.patch_for(edict)

    def _design_texts(self, edict: Json) -> Patch:
        """It opens as a deed only if that deed's form would give back the very same edict."""
        changes = [EdictChange(**each) for each in edict["changes"]]
        texts, target = {"changes": stored(changes, self._seat)}, edict.get("target")
        deed = deeds.deed_of(edict)
        if deed is None or deed.targeted != bool(target):
            return texts
        if self._design(target, deed, texts["changes"]).changes != changes:
            return texts
        # A title that was never typed goes on following the target.
        typed = edict["title"] != deeds.title(edict, self._hand.voice)
        return texts | {"outcome": deed.key, "title": edict["title"] * typed}
