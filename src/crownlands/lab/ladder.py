"""Measures bots against each other, with the seats rotated."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.game import Game
from crownlands.lab.analysis.stats import Estimate, wilson
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import PlaytestPlan, seated
from crownlands.lab.run.playing import GameResult

LEVELS = ("random", "easy", "normal", "hard")


class Pairing(NamedTuple):
    """One rung of a ladder: `bot` takes each seat or team in turn, and `rival` fills the rest."""

    bot: str
    rival: str


class PairingScore:
    """How a pairing's first bot did. A game that crashed is counted apart, and in nothing else."""

    def __init__(self, pairing: Pairing, held: Sequence[int] = (0,)) -> None:
        self.pairing = pairing
        self.held = held
        """Which of the plan's bots stand for the pairing's first."""
        self.games = self.cut_off = self.crashed = 0
        self.crashes: Counter[str] = Counter()
        """By the bot on whose move the game crashed."""
        self.first_error = ""
        self.wins = 0.0
        """Seats that win together share the win. Nobody wins a game that was cut off."""
        self.periods = 0
        """The rounds or months of all the games."""
        self.uses: Counter[str] = Counter()

    def add(self, game: GameResult) -> None:
        if game.error:
            self.crashed += 1
            self.crashes.update([game.culprit] if game.culprit else ())
            self.first_error = self.first_error or game.error
            return
        self.games += 1
        self.cut_off += game.status == "cut off"
        self.periods += game.length
        for seat, index in enumerate(game.lineup):
            if index in self.held:
                self.wins += game.wins[seat]
                self.uses.update(game.uses[seat])

    @property
    def share(self) -> Estimate:
        """Its share of the wins, with a 95% interval."""
        return wilson(self.wins, self.games)


def standard_pairings(game: Game) -> list[Pairing]:
    """Each level against the one below it, and then each style and strategy against `normal`."""
    levels = [level for level in LEVELS if level in catalog.bots(game)]
    others = (*game.styles, *game.strategies) if "normal" in levels else ()
    return [
        *(Pairing(higher, lower) for lower, higher in pairwise(levels)),
        *(Pairing(other, "normal") for other in others),
    ]


def play_ladder(
    plan: PlaytestPlan, pairings: Iterable[Pairing], games: int, executor: GameExecutor
) -> Iterator[PairingScore]:
    """Play `games` games for each pairing, and give each score as soon as it is known.

    The plan gives all but the bots, so every pairing gets the same maps and seeds. An unknown
    bot raises InvalidRecord before any game is played.
    """
    game = catalog.game(plan.game)
    plans = {
        pairing: replace(plan, bots=seated(game, pairing, len(plan.seats))).checked()
        for pairing in pairings
    }
    for pairing, paired in plans.items():
        score = PairingScore(pairing)
        for (result,) in results([paired], games, executor):
            score.add(result)
        yield score
