"""The month's cards while they are being written."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import msgspec

from crownlands import catalog
from crownlands.core.match import Match, refusal
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.pages.forms import drafts
from crownlands.games.nanoregent.pages.forms.card import CardForm
from crownlands.games.nanoregent.pages.forms.drafts import Draft, Patch, whole
from crownlands.games.nanoregent.presentation import allocator
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.web.views.table.scene import Scene

_QUICK = 100
"""A suggestion is quick if Aspects times cards, and a map's borders, are each at most this."""


class HandForm:
    """One seat's cards for the month: their draft, its origin, and the move that seals it."""

    card_type = CardForm

    def __init__(self, scene: Scene, seat: str, book: Reference) -> None:
        self._match, self.state, self.seat, self.book = scene.match, book.state, seat, book
        self.key = drafts.hand_key(scene, self.state.month, seat)
        self._fate = scene.card_fate(seat)
        self._read(scene.drafts.get(self.key, {}))
        self.seed = self._seed(scene)
        """What the draft begins as, if the browser has yet to be told."""
        if self.seed:
            self._read(self.seed)
        self.sealed = seat in self.state.edicts
        self.open = not self.sealed or self.draft.get("rewriting") == "yes"

    def _read(self, draft: Draft) -> None:
        self.draft = draft
        count = self.state.rules.edicts.per_month
        self.cards: Sequence[CardForm] = [self.card_type(self, index) for index in range(count)]
        self.written = [card for card in self.cards if card.outcome]
        self.allocated: Points = sum((Counter(card.points) for card in self.written), Counter())

    def _seed(self, scene: Scene) -> Patch | None:
        if self.written:
            return None
        if returned := self.returned:
            return returned
        left = drafts.leftover(scene, self.seat)
        return left.fields | {"carried": str(left.month)} if left else None

    @property
    def returned(self) -> Patch | None:
        """The cards that a rewind or an undo took back, until the draft has been given them."""
        fate = self._fate
        if not (fate and fate.move and fate.move["edicts"]):
            return None
        mark = {"returned": str(fate.id)}
        given = mark.items() <= self.draft.items()
        return None if given else self.patch_for(fate.move["edicts"]) | mark

    @property
    def skipped(self) -> bool:
        """Whether its pass was made for it, as everyone is told."""
        return self._fate is not None and self._fate.kind == "skipped"

    @property
    def carried_from(self) -> int:
        """The month in which the draft was written and left unsealed, or 0."""
        return whole(self.draft, "carried") if self.written else 0

    @property
    def differs(self) -> bool:
        """Whether the draft has cards that are not those sealed."""
        return bool(self.written) and self.move["edicts"] != self.sealed_edicts

    @property
    def active(self) -> CardForm | None:
        """The card to which a tap on the sheet adds a point."""
        touched = (card for card in self.written if card.prefix == self.draft.get("active"))
        return next(touched, self.written[0] if self.written else None)

    @property
    def reserve(self) -> int:
        """Stat points left to defend with."""
        return allocator.reserve(self.state, self.seat, self.allocated)

    @cached_property
    def move(self) -> Json:
        return {"by": self.seat, "do": "declare", "edicts": [card.fields for card in self.written]}

    @cached_property
    def problem(self) -> str | None:
        faulty = (f"Card {card.numeral}: {card.problem}" for card in self.written if card.problem)
        return next(faulty, None) or refusal(self._match, self.move)

    @property
    def sealed_edicts(self) -> list[Json]:
        edicts: list[Json] = msgspec.to_builtins(list(self.state.edicts.get(self.seat, ())))
        return edicts

    def patch_for(self, edicts: list[Json]) -> Patch:
        patch = Patch()
        for index, card in enumerate(self.cards):
            patch |= card.patch_for(edicts[index] if index < len(edicts) else {})
        return patch

    @cached_property
    def suggestion(self) -> Patch | None:
        """What the computer would declare, leaving shifts and free Aspects to the player."""
        size = sum(len(country.aspects) for country in self.state.countries.values())
        board = self._match.setup.board
        small = size * len(self.cards) <= _QUICK and len(board.borders if board else ()) <= _QUICK
        edicts = slow(_suggested, self._match, self.seat, keep=not small, small=small)
        return self.patch_for(edicts) if edicts else None


def _suggested(match: Match, seat: str) -> list[Json]:
    trial = match.copy()
    state = court_of(trial.engine)
    state.edicts.pop(seat, None)
    state.countries[seat].shifts = state.countries[seat].free_aspects = 0
    state.finish = frozenset()
    bot = catalog.bot_class(trial.setup.game, "normal")(seed=state.month)
    return list(bot.choose(trial.seen_by(seat)).get("edicts", ()))
