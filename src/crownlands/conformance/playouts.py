"""Seeded random games of any game, and the moments in them at which checks are made."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from crownlands import setups
from crownlands.core.ask import Ask
from crownlands.core.events import Event
from crownlands.core.game import Setup
from crownlands.core.match import Match, Seen
from crownlands.core.moves import as_dict
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.core.shapes import Json

LONGEST_GAME = 20_000
OUT_OF_TURN = 0.1
MOVES_AHEAD = 20


@dataclass(frozen=True)
class Variation:
    """One way to set a game up. Random play must finish it, unless `cut_off` limits its moves."""

    seats: Sequence[str]
    rules: Mapping[str, Any] | str | None = None
    map: Mapping[str, Any] | str | None = None
    position: Mapping[str, Any] | None = None
    seed: int = 0
    cut_off: int | None = None
    rare: Collection[str] = ()
    """Moves made only now and then, as they would end the game early or crowd out the rest."""


def movers(match: Match) -> list[str]:
    return [*match.seats, *match.engine.officials, DICE]


def readers(match: Match) -> list[str]:
    return [*movers(match), SPECTATOR]


def step(match: Match, move: Json) -> list[Event]:
    """Play a move. In place of a roll, the match throws its own dice."""
    if move["by"] == DICE:
        return match.advance(match.next_roll(), verified=True)
    return match.advance(match.engine.read(move))


def complete(seen: Seen, draft: Json, rng: Random) -> Json:
    """Finish a draft at random, leaning to the ends of each range, where the faults are."""
    ask = seen.ask(draft)
    while ask.move is None:
        assert ask.field is not None
        assert ask.options, f"Dead end: {seen.seat} has no option for {ask.field!r} after {draft}."
        index = rng.choice([0, -1, rng.randrange(len(ask.options))])
        draft = {**draft, ask.field: ask.options[index]}
        ask = seen.ask(draft)
    return ask.move


def verbs(ask: Ask) -> list[str]:
    assert ask.field == "do", f"The first field of a move must be 'do', not {ask.field!r}."
    return list(ask.options)


def _random_move(match: Match, rare: Collection[str], rng: Random) -> Json:
    if rng.random() < OUT_OF_TURN:
        seen = match.seen_by(rng.choice(movers(match)))
        if offered := [verb for verb in verbs(seen.ask()) if verb != "resign"]:
            return complete(seen, {"do": rng.choice(offered)}, rng)
    seen = match.seen_by(rng.choice(match.awaiting))
    offered = [verb for verb in verbs(seen.ask()) if verb != "resign"]
    assert offered, f"Dead end: {seen.seat} is awaited, but has no move."
    common = [verb for verb in offered if verb not in rare]
    return complete(seen, {"do": rng.choice(common or offered)}, rng)


@dataclass(frozen=True)
class Checkpoint:
    """A moment in a playout. Checks must play on copies of `match`, as the playout goes on."""

    playout: "Playout"
    match: Match
    played: int

    @property
    def ahead(self) -> list[Json]:
        return self.playout.moves[self.played : self.played + MOVES_AHEAD]

    @property
    def events(self) -> list[Event]:
        return [event for caused in self.playout.events[: self.played] for event in caused]

    def rng(self) -> Random:
        return Random(f"{self.playout.variation.seed} {self.played}")


class Playout:
    """A random game, which can be walked through any number of times."""

    def __init__(self, setup: Setup, variation: Variation) -> None:
        self.setup = setup
        self.variation = variation
        self.moves: list[Json] = []
        self.events: list[list[Event]] = []
        self.end = match = self.begin()
        rng = Random(variation.seed)
        while not match.over and len(self.moves) < (variation.cut_off or LONGEST_GAME):
            with self.named(len(self.moves)):
                move = _random_move(match, variation.rare, rng)
                move = as_dict(match.next_roll()) if move["by"] == DICE else move
                self.events.append(step(match, move))
            self.moves.append(move)

    def begin(self) -> Match:
        return setups.begin(self.setup, DiceSource(new_secret(self.variation.seed)))

    def walk(self) -> Iterator[Checkpoint]:
        match = self.begin()
        for played, move in enumerate(self.moves):
            yield Checkpoint(self, match, played)
            step(match, move)
        yield Checkpoint(self, match, len(self.moves))

    def checkpoints(self) -> Iterator[Checkpoint]:
        """The end, and the moment before one move of each kind, so that rare phases are seen."""
        numbers: dict[str, list[int]] = {}
        for number, move in enumerate(self.moves):
            numbers.setdefault(move["do"], []).append(number)
        rng = Random(self.variation.seed)
        chosen = {len(self.moves), *map(rng.choice, numbers.values())}
        return (point for point in self.walk() if point.played in chosen)

    @contextmanager
    def named(self, played: int) -> Iterator[None]:
        """Say in any failure how to get there again."""
        try:
            yield
        except Exception as error:
            error.add_note(f"After {played} moves of {self.variation}")
            raise
