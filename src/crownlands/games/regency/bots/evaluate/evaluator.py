"""What an edict on the table is worth to one seat, at court and on the map."""

from dataclasses import replace
from typing import Final, final

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator as CourtEvaluator
from crownlands.games.nanoregent.bots.evaluate.model import rule_model
from crownlands.games.nanoregent.engine import settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points, Result
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator, point_worth
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.state import State

_USUAL: Final = Style()
"""The style by which it takes a rival to value a decree."""


@final
class Evaluator(CourtEvaluator):
    """NanoRegent's evaluator, which adds what a decree would do to the map."""

    def __init__(self, state: State, seat: str, style: Style) -> None:
        court = style.court
        # With no Holdings to gather, Regency is never a race, whatever its ruleset lets be taken.
        if rule_model(state.rules).land_is_safe:
            court = replace(court, race=court.duel if len(state.seats) == 2 else court.table)
        super().__init__(state, seat, court)
        self._regency, self._regency_style = state, style

    def scratch(self) -> State:
        return self._regency.copy_of_court()

    def settled(self, by: str, edict: Edict, points: Points, result: Result) -> float:
        if edict.outcome not in self._regency.regency.in_force:
            return super().settled(by, edict, points, result)
        # A decree is never enacted here, as the scratch copy shares the real map.
        burns = settling.edict_burns(self.state, edict, points, result)
        at_court = self._change(self._burned(by, burns))
        return at_court + (self._on_the_map() if result == "success" else 0)

    def _on_the_map(self) -> float:
        """What the decree on the table would gain or cost the seat, in the court's units."""
        state, current = self._regency, settling.on_table(self.state)
        ours = current.by == self.seat
        evaluator = DecreeEvaluator(state, current.by, self._regency_style if ours else _USUAL)
        worth = evaluator.value(current.edict.outcome, Aim.of(current.edict)).worth
        stat = self.stat_worth(self.countries[self.seat])
        point = point_worth(state, self.seat, self._regency_style)
        return (worth if ours else -worth) * stat / point
