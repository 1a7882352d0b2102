"""The preview of a card that is being written: what it would do, burn and risk."""

from functools import cached_property

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, contesting, declaring, outcomes, settling
from crownlands.games.nanoregent.engine.entries import Result
from crownlands.games.nanoregent.engine.odds import Odds, odds
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation.forecast import Forecast
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.games.nanoregent.presentation.words import Voice


class Preview:
    """Forecasts one card twice: as things stand, and once the seat's earlier cards have succeeded.

    A card that is not legal yet has no forecast, but has its burns, defender and odds.
    """

    def __init__(
        self, book: Reference, seat: str, fields: Json, ahead: State, flaw: str | None = None
    ) -> None:
        """`ahead` is the `after` of the card before this one, or for the first, `book.state`.

        `flaw` is a problem that the form has already found, which the fields may not show.
        """
        self._flaw = flaw
        self._book, self._seat, self._state, self._ahead = book, seat, book.state, ahead
        self.edict = book.edict(fields)
        self.strength = sum(self.edict.points.values())
        self.fewest = burning.fewest_points(outcomes.price(book.state, self.edict))

    @cached_property
    def problem(self) -> str | None:
        """Why the card cannot be sealed, whatever the others are."""
        if self._flaw:
            return self._flaw
        try:
            declaring.check_edict(self._state, self._seat, self.edict)
        except IllegalMove as error:
            return str(error)
        return None

    @cached_property
    def now(self) -> Forecast | None:
        return self._forecast(self._state)

    @cached_property
    def later(self) -> Forecast | None:
        """The forecast after the earlier cards, if there are any that could succeed."""
        return None if self._ahead is self._state else self._forecast(self._ahead)

    @property
    def intended(self) -> Forecast | None:
        """The forecast in which the card is rolled for, as its writer means it to be."""
        return next((each for each in (self.now, self.later) if each and not each.lapse), None)

    @property
    def after(self) -> State:
        """The state once this card too has succeeded, if it can."""
        forecast = self.later or self.now
        succeeds = forecast and not forecast.lapse
        return forecast.settlement("success").after if forecast and succeeds else self._ahead

    @property
    def defender(self) -> str | None:
        found = contesting.defender_of(self._state, self._seat, self.edict, self.edict.points)
        return found if found in self._state.seats else None

    def burns(self, result: Result = "success") -> Points:
        return settling.edict_burns(self._state, self.edict, self.edict.points, result)

    def odds(self, change: int = 0, defence: int | None = None) -> Odds:
        """Its odds with so many more points, unopposed or against a defence."""
        return odds(self._state.rules, self.strength + change, defence)

    @property
    def defences(self) -> list[int]:
        """Sizes of defence to give the odds against: a weaker one and an equal one, if allowed."""
        least = self._book.fewest_to_oppose
        sizes = sorted({max(self.strength - 2, least), max(self.strength, least + 1)})
        return [size for size in sizes if size <= declaring.most_points(self._state.rules)]

    def warning(self, voice: Voice) -> str:
        """Sentences on why the card would lapse and what that burns, or nothing."""
        now, later = (each.lapse if each else None for each in (self.now, self.later))
        if (lapse := now or later) is None:
            return ""
        if not now:
            why = "It would lapse after your earlier Edict:"
        elif self.intended:
            why = "It lapses unless your earlier Edict succeeds first, as"
        else:
            why = "As things stand it would lapse:"
        return f"{why} {lapse.reason}. A lapse burns {voice.points(lapse.burned, self._seat)}."

    def losses(self, voice: Voice) -> str:
        """Sentences on the Cities that would be left without Territory, or nothing."""
        forecast = self.intended or self.now
        return " ".join(forecast.losses(voice)) if forecast else ""

    def otherwise(self, voice: Voice) -> str:
        """Sentences on what it would do after the earlier cards, if that differs, or nothing."""
        if not (self.now and self.later) or self.now.lapse or self.later.lapse:
            return ""

        def told(forecast: Forecast) -> str:
            left = forecast.strength
            fewer = [f"Only {counted(left, 'point')} would back it."] * (left < self.strength)
            return " ".join([f"{forecast.effect(voice)}.", *fewer, *forecast.losses(voice)])

        now, later = told(self.now), told(self.later)
        return "" if now == later else f"If your earlier Edict succeeds first: {later}"

    def _forecast(self, state: State) -> Forecast | None:
        return None if self.problem else self._book.forecast.of_card(state, self._seat, self.edict)
