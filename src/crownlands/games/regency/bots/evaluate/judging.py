"""NanoRegent's judgement of an edict on the table, with what a decree would do to the map."""

from functools import cached_property

from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate import judging
from crownlands.games.nanoregent.engine import settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points, Result
from crownlands.games.regency.bots.evaluate.appraising import Appraiser, point_worth
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.state import State


class Judge(judging.Judge):
    def __init__(self, state: State, seat: str, style: Style) -> None:
        super().__init__(state, seat, style.court)
        self._regency, self._taste = state, style

    def settled(self, by: str, edict: Edict, points: Points, result: Result) -> float:
        at_court = super().settled(by, edict, points, result)
        return at_court + (self._on_the_map if result == "success" else 0)

    @cached_property
    def _on_the_map(self) -> float:
        state, current = self._regency, settling.on_table(self.state)
        if current.edict.outcome not in state.regency.in_force:
            return 0.0
        ours = current.by == self.seat
        appraiser = Appraiser(state, current.by, self._taste if ours else Style())
        worth = appraiser.offer(current.edict.outcome, Aim.of(current.edict)).worth
        sheet = self.sheets[self.seat]
        stat = self.worth(replace(sheet, stats=sheet.stats + 1)) - self.worth(sheet)
        return (worth if ours else -worth) * stat / point_worth(state, self.seat, self._taste)
