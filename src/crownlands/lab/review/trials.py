"""Plays on from a turn with bots, to see how a seat's prospects stand after it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from crownlands import catalog
from crownlands.core.game import Setup
from crownlands.core.match import Match
from crownlands.core.moves import Move, as_dict
from crownlands.core.records.dice import DiceSource
from crownlands.core.review import Played
from crownlands.core.seats import DICE
from crownlands.lab.review.turns import Turn, reviewable

MOST_MOVES = 2000
"""Of one turn or one trial. Only rules with an endless loop come near it."""


class Trials:
    """Tries ways to play one turn. Trial `n` has the same dice and the same rivals for each way.

    Every trial starts from what the seat knew, with all that was hidden from it made up.
    """

    def __init__(self, setup: Setup, seat: str, turn: Turn) -> None:
        self.turn = turn
        self._setup, self._seat = setup, seat
        self._metrics, self._horizon = catalog.metrics(setup.game), reviewable(setup.game).HORIZON
        # With `normal` alone, a turn that happened to suit its habits would look strong.
        self._bots = [catalog.bot_class(setup.game, bot) for bot in ("normal", *setup.game.styles)]
        teams = setup.game.teams(turn.start)
        self._team = next((team for team in teams if seat in team), [seat])

    def imagined(self, trial: int = 0) -> Match:
        """The game at the start of the turn."""
        return Match(self._setup, self.turn.start.imagine(self._seat, trial), DiceSource(None))

    def bots_turn(self, level: str, effort: float = 1.0) -> list[Move]:
        """The moves that a bot makes in the seat's place. Only `hard` heeds `effort`."""
        match, seat, moves = self.imagined(), self._seat, list[Move]()
        bot = catalog.bot_class(self._setup.game, level)(seed=self.turn.after)
        bot.effort, question = effort, match.engine.question(seat)
        while seat in match.awaiting and match.engine.question(seat) == question:
            if len(moves) == MOST_MOVES:
                break
            moves.append(match.engine.read(bot.choose(match.seen_by(seat))))
            match.advance(moves[-1])
        return moves

    def played(self, moves: Sequence[Move]) -> list[Played]:
        """The moves, with the events of theirs that the seat may see. Raises IllegalMove."""
        match = self.imagined()
        return [
            Played(as_dict(move), [e for e in match.advance(move) if e.shown_to(self._seat)])
            for move in moves
        ]

    def alike(self, one: Sequence[Move], other: Sequence[Move]) -> bool:
        """Whether two ways to play the turn come to the same. Raises IllegalMove."""
        return self._after(one, 0).view(self._seat) == self._after(other, 0).view(self._seat)

    def chance(self, moves: Sequence[Move], trial: int) -> float:
        """The seat's chance of winning, once bots have played on in every seat for a while."""
        match, last = (
            self._after(moves, trial),
            self._metrics.period(self.turn.start) + self._horizon,
        )
        luck = f"{self.turn.after} {trial}"
        lots = Random(luck)
        bots = {seat: lots.choice(self._bots)(seed=lots.getrandbits(32)) for seat in match.seats}
        for _ in range(MOST_MOVES):
            if not (awaited := match.awaiting) or self._metrics.period(match.engine) > last:
                break
            if awaited[0] == DICE:
                match.play(_roll(match, luck))
            else:
                match.play(bots[awaited[0]].choose(match.seen_by(awaited[0])))
        standing = self._metrics.standing(match.engine)
        return sum(standing[seat] for seat in self._team)

    def _after(self, moves: Sequence[Move], trial: int) -> Match:
        match = self.imagined(trial)
        for move in moves:
            match.advance(move)
        return match


def _roll(match: Match, luck: str) -> dict[str, Any]:
    """Dice that depend on what is rolled for, so that an extra roll does not shift all the rest."""
    throw, lots = match.engine.throw(), Random(f"{luck} {match.engine.question(DICE)}")
    return {"by": DICE, "do": "roll", "faces": lots.choices(throw.faces, k=throw.dice)}
