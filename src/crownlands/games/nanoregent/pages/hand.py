"""The month's cards while they are being written."""

from collections.abc import Sequence
from functools import cached_property

import msgspec

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Match, refusal
from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.core.slow import slow
from crownlands.games.nanoregent.countries import BANES, BOONS
from crownlands.games.nanoregent.engine import contesting, declaring, settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.odds import Odds, odds
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.pages import drafts
from crownlands.games.nanoregent.pages.stakes import Draft, Patch, Row, Stake, whole
from crownlands.games.nanoregent.presentation.forecast import Forecast
from crownlands.games.nanoregent.presentation.reference import Reference, court_of
from crownlands.games.nanoregent.presentation.words import Voice
from crownlands.web.views.scene import Scene

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_QUICK = 100
"""Up to so many Aspects times cards, and borders, a suggestion takes a few milliseconds."""


class Card:
    texts: tuple[str, ...] = ("title", "text", "outcome", "target", "aspect")

    def __init__(self, hand: "Hand", index: int) -> None:
        self._hand, self._state, self._seat = hand, hand.state, hand.seat
        self.numeral = NUMERALS[index]
        self.prefix = f"{index}."
        self.typed = {key: hand.draft.get(self.prefix + key, "") for key in self.texts}
        self.goal = hand.book.goals.get(self.typed["outcome"])
        self.rivals = [seat for seat in self._state.seats if seat != self._seat]
        self.stake = Stake(hand.draft, self.prefix)

    @property
    def target(self) -> str | None:
        return self.typed["target"] if self.typed["target"] in self.rivals else None

    @property
    def has_words(self) -> bool:
        return any(self.typed[key].strip() for key in ("title", "text", "aspect"))

    @property
    def untitled(self) -> str:
        """The title of a card that has been given none."""
        return self.goal.label if self.goal else ""

    @property
    def gist(self) -> str:
        """What the outcome does, if it is one that another game has added."""
        return ""

    @property
    def chooses_burn(self) -> bool:
        return len(self.stake.points) > 1

    @property
    def aspects(self) -> list[str]:
        """Those to choose from for an increase; or suggestions for a new one."""
        held = self._state.countries[self.target or self._seat].aspects
        if self.typed["outcome"] == "increase":
            return list(held)
        return [name for name in (BANES if self.target else BOONS) if name not in held]

    @cached_property
    def fields(self) -> Json:
        """The edict, as a move has it."""
        assert self.goal is not None
        one_line = " ".join(self.typed["title"].strip().splitlines())
        title = one_line or self.untitled[: self._state.rules.table.title_length]
        fields = {"title": title, "outcome": self.goal.name, **self.stake.fields}
        aspect = self.typed["aspect"].strip() if self.goal.name == "create" else ""
        if self.goal.name == "increase":
            chosen = self.typed["aspect"]
            aspect = chosen if chosen in self.aspects else next(iter(self.aspects), "")
        optional = {"target": self.target, "aspect": aspect, "text": self.typed["text"].strip()}
        return fields | {key: value for key, value in optional.items() if value}

    @cached_property
    def problem(self) -> str | None:
        try:
            declaring.check_edict(self._state, self._seat, self._edict)
        except IllegalMove as error:
            return str(error)
        return None

    @property
    def awaits_points(self) -> bool:
        """Whether points are the next thing that it needs, so that it is too soon to find fault."""
        return not self.stake.total and bool(self.free)

    @cached_property
    def forecast(self) -> Forecast | None:
        """As things stand. A card that cannot be sealed has none."""
        return None if self.problem else self._forecast_in(self._state)

    @cached_property
    def later(self) -> Forecast | None:
        """Once the cards before this one have succeeded, if there are any."""
        first = self._ahead is self._state
        return None if self.problem or first else self._forecast_in(self._ahead)

    @property
    def intended(self) -> Forecast | None:
        """The forecast in which the card is rolled for, as its writer means it to be."""
        return next((each for each in (self.forecast, self.later) if each and not each.lapse), None)

    @property
    def warning(self) -> str | None:
        now, later = (each and each.lapse for each in (self.forecast, self.later))
        if now and self.intended:
            return f"It lapses unless your earlier Edict succeeds first, as {now.reason}."
        if now:
            return f"As things stand it would lapse: {now.reason}."
        return f"It would lapse after your earlier Edict: {later.reason}." if later else None

    def otherwise(self, voice: Voice) -> str | None:
        """What the card would do after those before it, if that is not what it would do now."""
        if not (self.forecast and self.later) or self.warning:
            return None

        def told(forecast: Forecast) -> list[str]:
            left = sum(forecast.points.values())
            fewer = [f"Only {counted(left, 'point')} would back it."] * (left < self.stake.total)
            return [f"{forecast.effect(voice)}.", *fewer, *forecast.losses(voice)]

        now, later = told(self.forecast), told(self.later)
        return None if now == later else " ".join(later)

    def _forecast_in(self, state: State) -> Forecast:
        return self._hand.book.forecast.of_card(state, self._seat, self._edict)

    @cached_property
    def _ahead(self) -> State:
        """The state once the earlier cards have succeeded."""
        state = self._state
        for card in self._hand.cards[: self._hand.cards.index(self)]:
            forecast = card.goal and (card.later or card.forecast)
            if forecast and not forecast.lapse:
                state = forecast.ending("success").after
        return state

    @cached_property
    def defender(self) -> str | None:
        found = contesting.defender_of(self._state, self._seat, self._edict, self.stake.points)
        return found if found in self.rivals else None

    @cached_property
    def burns(self) -> Points:
        return settling.edict_burns(self._state, self._edict, self.stake.points, "success")

    @property
    def failing(self) -> Points:
        """What a failure burns."""
        return settling.edict_burns(self._state, self._edict, self.stake.points, "failure")

    @cached_property
    def free(self) -> Points:
        """What may still be added to this card."""
        if 0 < self._state.rules.edicts.max_points <= self.stake.total:
            return {}
        usable = declaring.usable(self._state, self._seat, self.target, self.typed["outcome"])
        left = {pool: held - self._hand.allocated.get(pool, 0) for pool, held in usable.items()}
        return {pool: count for pool, count in left.items() if count > 0}

    @property
    def rows(self) -> list[Row]:
        assert self.goal is not None
        most = None if self._state.rules.price.extra_burn else self.goal.price
        return self.stake.rows(self.free, self.burns, most)

    def odds(self, change: int = 0, defence: int | None = None) -> Odds:
        return odds(self._state.rules, self.stake.total + change, defence)

    @property
    def defences(self) -> list[int]:
        """Sizes of defence to give the odds against: a weaker one and an equal one, if allowed."""
        rules, total = self._state.rules, self.stake.total
        least = max(1, rules.price.oppose)
        sizes = sorted({max(total - 2, least), max(total, least + 1)})
        return [size for size in sizes if size <= (rules.edicts.max_points or size)]

    def patch_for(self, edict: Json) -> Patch:
        """Replace the card with an edict, or with `{}`, discard it."""
        texts = {self.prefix + key: edict.get(key, "") for key in self.texts}
        return texts | self.stake.patch_for(edict)

    @cached_property
    def _edict(self) -> Edict:
        return Edict(**self.fields)


class Hand:
    card_type = Card

    def __init__(self, scene: Scene, seat: str, book: Reference) -> None:
        self._match = scene.match
        self.state = court_of(scene.match.engine)
        self.seat = seat
        self.book = book
        self.key = drafts.hand_key(scene, self.state.month, seat)
        self._fate = scene.cards(seat)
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
        self.cards: Sequence[Card] = [self.card_type(self, index) for index in range(count)]
        self.written = [card for card in self.cards if card.goal]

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
        return (
            None
            if mark.items() <= self.draft.items()
            else self.patch_for(fate.move["edicts"]) | mark
        )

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

    @cached_property
    def allocated(self) -> Points:
        total: Points = {}
        for card in self.written:
            for pool, count in card.stake.points.items():
                total[pool] = total.get(pool, 0) + count
        return total

    @property
    def active(self) -> Card | None:
        """The card to which a tap on the sheet adds a point."""
        touched = (card for card in self.written if card.prefix == self.draft.get("active"))
        return next(touched, self.written[0] if self.written else None)

    @property
    def reserve(self) -> int:
        """Stat points left to defend with."""
        stats = self.state.countries[self.seat].stats
        return sum(max(0, held - self.allocated.get(stat, 0)) for stat, held in stats.items())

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
