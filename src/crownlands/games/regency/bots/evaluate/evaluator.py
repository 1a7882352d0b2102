"""NanoRegent's judgement of an edict on the table, with what a decree would do to the map."""

from functools import cached_property

from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator as CourtEvaluator
from crownlands.games.nanoregent.engine import settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points, Result
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator, point_worth
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.state import State


class Evaluator(CourtEvaluator):
    def __init__(self, state: State, seat: str, style: Style) -> None:
        super().__init__(state, seat, style.court)
        self._regency, self._regency_style = state, style

    def settled(self, by: str, edict: Edict, points: Points, result: Result) -> float:
        at_court = super().settled(by, edict, points, result)
        return at_court + (self._on_the_map if result == "success" else 0)

    @cached_property
    def _on_the_map(self) -> float:
        state, current = self._regency, settling.on_table(self.state)
        if current.edict.outcome not in state.regency.in_force:
            return 0.0
        ours = current.by == self.seat
        evaluator = DecreeEvaluator(state, current.by, self._regency_style if ours else Style())
        worth = evaluator.value(current.edict.outcome, Aim.of(current.edict)).worth
        country = self.countries[self.seat]
        stat = self.worth(replace(country, stats=country.stats + 1)) - self.worth(country)
        return (
            (worth if ours else -worth) * stat / point_worth(state, self.seat, self._regency_style)
        )
