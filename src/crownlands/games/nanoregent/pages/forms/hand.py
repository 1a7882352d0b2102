"""The month's cards and pledges while they are being written."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import msgspec

from crownlands import catalog
from crownlands.core.match import Match, refusal
from crownlands.core.records.steps import agrees
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.pages.contest import land_at_stake
from crownlands.games.nanoregent.pages.forms import drafts
from crownlands.games.nanoregent.pages.forms.card import CardForm
from crownlands.games.nanoregent.pages.forms.drafts import Draft, Patch, whole
from crownlands.games.nanoregent.pages.forms.pledge import PledgeForm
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
        self.voice = book.voice(seat, {each: scene.name(each) for each in self.state.seats})
        self._scene = scene
        self._fate = scene.card_fate(seat)
        self._kept = self._fate.move if self._fate and self._fate.kind == "ready" else None
        """A last seal, which the table keeps back from the engine until the month's deadline."""
        self._read(scene.drafts.get(self.key, {}))
        self.seed = self._seed(scene)
        """What the draft begins as, if the browser has yet to be told."""
        if self.seed:
            self._read(self.seed)
        self.sealed = seat in self.state.edicts or self._kept is not None
        self.open = not self.sealed or self.draft.get("rewriting") == "yes"

    def _read(self, draft: Draft) -> None:
        self.draft = draft
        count = self.state.rules.edicts.per_month
        self.cards: Sequence[CardForm] = [self.card_type(self, index) for index in range(count)]
        self.written = [card for card in self.cards if card.outcome]
        count = min(self.state.rules.edicts.pledges, len(self.state.seats) - 1)
        self.pledges = [PledgeForm(self, index) for index in range(count)]
        self.pledged = [pledge for pledge in self.pledges if pledge.to]
        self.begun = bool(self.written or self.pledged)
        self.claims = [(card.numeral, card.taken) for card in self.written]
        """The points that each card and pledge takes, after its mark on the sheet."""
        self.claims += [(pledge.numeral, pledge.points) for pledge in self.pledged]
        self.allocated: Points = sum((Counter(points) for _, points in self.claims), Counter())

    def allocated_but(self, points: Points) -> Points:
        return {pool: count - points.get(pool, 0) for pool, count in self.allocated.items()}

    def _seed(self, scene: Scene) -> Patch | None:
        if self.begun:
            return None
        if returned := self.returned:
            return returned
        left = drafts.leftover(scene, self.seat)
        return left.fields | {"carried": str(left.month)} if left else None

    @property
    def returned(self) -> Patch | None:
        """The cards that a rewind or an undo took back, until the draft has been given them."""
        fate = self._fate
        if self._kept or not (fate and fate.move and _says_something(fate.move)):
            return None
        mark = {"returned": str(fate.id)}
        given = mark.items() <= self.draft.items()
        return None if given else self.patch_for(fate.move) | mark

    @property
    def skipped(self) -> bool:
        """Whether its pass was made for it, as everyone is told."""
        return self._fate is not None and self._fate.kind == "skipped"

    @property
    def carried_from(self) -> int:
        """The month in which the draft was written and left unsealed, or 0."""
        return whole(self.draft, "carried") if self.begun else 0

    @property
    def differs(self) -> bool:
        """Whether the draft has cards or pledges that are not those sealed."""
        return self.begun and self.move != self.sealed_move

    @property
    def open_pledge(self) -> PledgeForm | None:
        return next(
            (each for each in self.pledged if each.prefix == self.draft.get("active")), None
        )

    @property
    def blank_pledge(self) -> PledgeForm | None:
        """The next pledge to offer. With one rival there is nobody against whom to call it."""
        blank = (each for each in self.pledges if not each.to and len(self.state.seats) > 2)
        return next(blank, None)

    @property
    def active(self) -> CardForm | PledgeForm | None:
        """The card or pledge to which a tap on the sheet adds a point."""
        return self.open_pledge or self.active_card

    @property
    def active_card(self) -> CardForm | None:
        touched = (card for card in self.written if card.prefix == self.draft.get("active"))
        return next(touched, self.written[0] if self.written else None)

    def land_at_stake(self, card: CardForm) -> str | None:
        """The name of the land that a success would take or give, as things stand."""
        forecast = card.preview.intended
        return land_at_stake(self._scene, forecast) if forecast else None

    @property
    def on_hold(self) -> str | None:
        """Why nothing can be sealed yet, if the game master is holding the month."""
        held = self._scene.held
        if held is None or held.verb != "declare":
            return None
        return f"The game master is holding {held.words}."

    @property
    def reserve(self) -> int:
        """Stat points left to defend with."""
        return allocator.reserve(self.state, self.seat, self.allocated)

    @cached_property
    def move(self) -> Json:
        edicts = [card.fields for card in self.written]
        return self._declaring(edicts, [pledge.fields for pledge in self.pledged])

    def _declaring(self, edicts: list[Json], pledges: list[Json]) -> Json:
        move = {"by": self.seat, "do": "declare", "edicts": edicts}
        return move | {"pledges": pledges} if pledges else move

    @cached_property
    def problem(self) -> str | None:
        faults = [f"Card {card.numeral}: {card.problem}" for card in self.written if card.problem]
        faults += [f"Your pledge: {each.problem}" for each in self.pledged if each.problem]
        return faults[0] if faults else self.on_hold or refusal(self._match, self.move)

    @property
    def sealed_edicts(self) -> list[Json]:
        edicts: list[Json] = msgspec.to_builtins(list(self.state.edicts.get(self.seat, ())))
        return self._kept["edicts"] if self._kept else edicts

    @property
    def sealed_pledges(self) -> list[Json]:
        pledges: list[Json] = msgspec.to_builtins(list(self.state.pledges.get(self.seat, ())))
        return self._kept.get("pledges", []) if self._kept else pledges

    @property
    def sealed_move(self) -> Json:
        return self._declaring(self.sealed_edicts, self.sealed_pledges)

    def patch_for(self, move: Json) -> Patch:
        """Replace the draft with a `declare` move."""
        patch, edicts, pledges = Patch(), move["edicts"], move.get("pledges", [])
        for index, pledge in enumerate(self.pledges):
            patch |= pledge.patch_for(pledges[index] if index < len(pledges) else {})
        for index, card in enumerate(self.cards):
            patch |= card.patch_for(edicts[index] if index < len(edicts) else {})
        return patch

    @property
    def taught(self) -> Json | None:
        """The `declare` move that a lesson asks for."""
        move = self._scene.lesson and self._scene.lesson.move
        return move if move and (move["by"], move["do"]) == (self.seat, "declare") else None

    def teaches(self, card: CardForm) -> str | None:
        """The outcome that a lesson asks for on a blank card, if it is the first that is blank."""
        asked = [edict["outcome"] for edict in self.taught["edicts"]] if self.taught else []
        written = {each.fields["outcome"] for each in self.written}
        first = card is next((each for each in self.cards if not each.outcome), None)
        return next((name for name in asked if name not in written), None) if first else None

    @property
    def strays(self) -> bool:
        """Whether the draft is other than a lesson asks for."""
        return bool(self.taught and (not agrees(self.move, self.taught) or self.lacking))

    @property
    def lacking(self) -> tuple[CardForm, str] | None:
        """A card with fewer points than a lesson puts on it, and a pool from which to add one."""
        for edict in self.taught["edicts"] if self.taught else ():
            for card in self.written:
                short = card.allocation.total < sum(edict["points"].values())
                pools = [pool for pool in edict["points"] if pool in card.allocation.free]
                if short and pools and agrees(card.fields, edict):
                    return card, pools[0]
        return None

    @cached_property
    def suggestion(self) -> Patch | None:
        """What the computer would declare, leaving shifts and free Aspects to the player."""
        if self.taught:
            return self.patch_for(self.taught) if _says_something(self.taught) else None
        size = sum(len(country.aspects) for country in self.state.countries.values())
        board = self._match.setup.board
        small = size * len(self.cards) <= _QUICK and len(board.borders if board else ()) <= _QUICK
        move = slow(_suggested, self._match, self.seat, keep=not small, small=small)
        return self.patch_for(move) if _says_something(move) else None


def _says_something(move: Json) -> bool:
    """Whether it is a `declare` that does more than pass."""
    return bool(move.get("edicts") or move.get("pledges"))


def _suggested(match: Match, seat: str) -> Json:
    trial = match.copy()
    state = court_of(trial.engine)
    state.edicts.pop(seat, None)
    state.pledges = {other: made for other, made in state.pledges.items() if other != seat}
    state.countries[seat].shifts = state.countries[seat].free_aspects = 0
    state.finish = frozenset()
    bot = catalog.bot_class(trial.setup.game, "normal")(seed=state.month)
    return dict(bot.choose(trial.seen_by(seat)))
