"""One Edict card while it is being written."""

from functools import cached_property
from typing import TYPE_CHECKING

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import declaring
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.pages.forms.allocation import AllocationForm, PoolRow, read_points
from crownlands.games.nanoregent.pages.forms.drafts import Patch
from crownlands.games.nanoregent.presentation.founding import aspect_ideas
from crownlands.games.nanoregent.presentation.preview import Preview

if TYPE_CHECKING:
    from crownlands.games.nanoregent.pages.forms.hand import HandForm

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


class CardForm:
    """Reads one card from its hand's draft. It is blank until it has an `outcome`."""

    texts: tuple[str, ...] = ("title", "text", "outcome", "target", "aspect")
    """The draft's fields for it, but for its points."""

    def __init__(self, hand: "HandForm", index: int) -> None:
        self._hand, self._state, self._seat, self._index = hand, hand.state, hand.seat, index
        self.numeral, self.prefix = NUMERALS[index], f"{index}."
        self.typed = {key: hand.draft.get(self.prefix + key, "") for key in self.texts}
        self.outcome = hand.book.outcomes.get(self.typed["outcome"])
        self.points = read_points(hand.draft, self.prefix)
        self.rivals = [seat for seat in self._state.seats if seat != self._seat]

    @property
    def target(self) -> str | None:
        return self.typed["target"] if self.typed["target"] in self.rivals else None

    @property
    def has_words(self) -> bool:
        return any(self.typed[key].strip() for key in ("title", "text", "aspect"))

    @property
    def default_title(self) -> str:
        return self.outcome.label if self.outcome else ""

    @property
    def title_hint(self) -> str:
        return "Give it a title"

    @property
    def chooses_burn(self) -> bool:
        return len(self.points) > 1

    @property
    def aspects(self) -> list[str]:
        """Those to choose from for an increase; or suggestions for a new one."""
        held = self._state.countries[self.target or self._seat].aspects
        increases = self.typed["outcome"] == "increase"
        return list(held) if increases else aspect_ideas(held, own=not self.target)

    @cached_property
    def allocation(self) -> AllocationForm:
        state, seat, hand = self._state, self._seat, self._hand
        others = {pool: n - self.points.get(pool, 0) for pool, n in hand.allocated.items()}
        free = declaring.free_points(state, seat, self.target, self.typed["outcome"], others)
        return AllocationForm(state, seat, free, hand.draft, self.prefix)

    @property
    def rows(self) -> list[PoolRow]:
        assert self.outcome is not None
        most = None if self._state.rules.price.extra_burn else self.outcome.price
        return self.allocation.rows(self.preview.burns(), most)

    @cached_property
    def fields(self) -> Json:
        """The edict, as a move has it."""
        name, one_line = self.typed["outcome"], " ".join(self.typed["title"].strip().splitlines())
        title = one_line or self.default_title[: self._state.rules.table.title_length]
        aspect = self.typed["aspect"].strip() if name == "create" else ""
        if name == "increase":
            chosen = self.typed["aspect"]
            aspect = chosen if chosen in self.aspects else next(iter(self.aspects), "")
        optional = {"target": self.target, "aspect": aspect, "text": self.typed["text"].strip()}
        fields = {"title": title, "outcome": name, **self.allocation.fields}
        return fields | {key: value for key, value in optional.items() if value}

    @cached_property
    def ahead(self) -> State:
        """The state once the earlier cards have succeeded."""
        earlier = [card for card in self._hand.cards[: self._index] if card.outcome]
        return earlier[-1].preview.after if earlier else self._state

    @cached_property
    def preview(self) -> Preview:
        return Preview(self._hand.book, self._seat, self.fields, self.ahead)

    @property
    def problem(self) -> str | None:
        return self.preview.problem

    @property
    def awaits_points(self) -> bool:
        """Whether points are the next thing that it needs, so that it is too soon to find fault."""
        return not self.points and bool(self.allocation.free)

    def patch_for(self, edict: Json) -> Patch:
        """Replace the card with an edict, or with `{}`, discard it."""
        texts = {self.prefix + key: edict.get(key, "") for key in self.texts}
        return texts | self.allocation.patch_for(edict)
