"""Plays a match to its end between bots, and notes what a playtest measures on the way."""

from typing import Final, final

from crownlands import catalog
from crownlands.bots import Bot
from crownlands.core.match import Match
from crownlands.core.metrics import realm_metrics
from crownlands.core.moves import Move
from crownlands.core.seats import DICE


@final
class Recorder:
    """One game's moves, its standings as each period began, and what each seat used."""

    def __init__(self, match: Match) -> None:
        self.match: Final = match
        self.metrics: Final = catalog.metrics(match.setup.game)
        self.realms: Final = realm_metrics(self.metrics)
        self.land: Final[list[dict[str, int]]] = []
        """What each seat held at the end of each period."""
        self.mover = ""
        """The role that was last asked for a move."""
        self.moves: Final[list[Move]] = []
        self.length = self.metrics.period(match.engine)
        self.standings: Final = [self.metrics.standing(match.engine)]
        self.uses: Final[dict[str | None, dict[str, int]]] = {seat: {} for seat in match.seats}
        self.health: Final[dict[str, list[int]]] = {seat: [] for seat in match.seats}

    def play_out(self, bots: dict[str, Bot], most_moves: int) -> None:
        """Play until the game is over or must be cut off. It raises what a bot raises."""
        match, used, period_of = self.match, self.metrics.used, self.metrics.period
        last = self.metrics.cut_off(match.engine)
        while (awaited := match.engine.awaiting) and len(self.moves) < most_moves:
            self.mover = seat = awaited[0]
            if seat == DICE:
                move = match.next_roll()
            else:
                move = match.engine.read(bots[seat].choose(match.seen_by(seat)))
                if move.by != seat:
                    raise ValueError(f"The bot moved for {move.by}.")
            events = match.advance(move, verified=seat == DICE)
            self.moves.append(move)
            for event in events:
                for item, count in used(event):
                    uses = self.uses[event.seat]
                    uses[item] = uses.get(item, 0) + count
            if (period := period_of(match.engine)) != self.length and not match.over:
                self._note_period()
                if period > last:
                    return
                self.length = period
        self._note_period()

    def land_at_half_time(self) -> dict[str, int]:
        """What each seat held when half of the game's periods had been played, rounded down."""
        # The last entry is for the last period, whichever the game began in.
        later = self.length - self.length // 2
        return self.land[-1 - later] if later < len(self.land) else {}

    def _note_period(self) -> None:
        self.standings.append(self.metrics.standing(self.match.engine))
        if self.realms is not None:
            self.land.append(self.realms.land(self.match.engine))
        for seat, health in self.health.items():
            health.append(self.metrics.health(self.match.engine, seat))
