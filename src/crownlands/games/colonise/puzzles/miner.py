"""Finding puzzles in bot games."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.moves import Move
from crownlands.games.colonise import GAME
from crownlands.games.colonise.bots.search.playout import pass_on
from crownlands.games.colonise.engine import Colonise, formulas
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.puzzles import tilting
from crownlands.games.colonise.puzzles.analysis import Analysis, analyse, first_turns
from crownlands.games.colonise.puzzles.cropping import RIVAL, SEATS, SOLVER, Sketch, sketch
from crownlands.games.colonise.puzzles.options import NotProved
from crownlands.games.colonise.puzzles.prover import Line, Prover

MOST_WAYS = 3
FEWEST_TRIES = 12
PRESETS = ("balanced", "frontiers")
_ROUNDS = 40
_SKETCHES = 6
"""For each game."""
_TILTS = 30
_BREADTHS = {1: {SOLVER: 1000, RIVAL: 300}, 2: {SOLVER: 150, RIVAL: 60}, 3: {SOLVER: 40, RIVAL: 20}}
"""For a puzzle of so many turns, each seat's greatest `breadth` that is worth searching."""


class Found(NamedTuple):
    """A proved puzzle, and the preset under which its game was played."""

    sketch: Sketch
    analysis: Analysis
    preset: str


def mine_game(seed: str, limit: int) -> Iterator[Found]:
    """Play one game between bots, and give the puzzles in a few of its moments."""
    luck = Random(seed)
    preset = luck.choice(PRESETS)
    moments = list(_moments(preset, luck))
    luck.shuffle(moments)
    sketches = filter(None, (sketch(moment, luck) for moment in moments))
    for each in islice(sketches, _SKETCHES):
        # A crop may leave a seat no land, or be too large to prove.
        with suppress(InvalidRecord, NotProved):
            if tuned := _tuned(each, luck, limit):
                yield Found(*tuned, preset)


def dullness(prover: Prover, state: State) -> str | None:
    """Why a position that can be won makes a poor puzzle, if it does."""
    for reason, line in _obvious(state):
        turn = prover.follow(state, line)
        if turn is not None and prover.wins(turn.after):
            return reason
    ways = (turn for turn, wins in first_turns(prover, state) if wins)
    if next(islice(ways, MOST_WAYS, None), None):
        return f"there are more than {MOST_WAYS} ways"
    return None


def _obvious(state: State) -> Iterator[tuple[str, Line]]:
    yield "passing the first turn wins", ()
    for at, _ in state.armies(state.turn):
        for name in state.board.neighbours[at.name]:
            yield (
                f"marching the army in {at.name} to {name} wins",
                (March(state.turn, at.name, name),),
            )
    for name in state.board.provinces:
        yield f"marching everyone into {name} wins", _charge(state, name)


def _charge(state: State, goal: str) -> Line:
    """Every army beside the Province marches in, the largest first."""
    sizes = {at.name: formulas.troops(state, army.ready) for at, army in state.armies(state.turn)}
    beside = [name for name in state.board.neighbours[goal] if sizes.get(name)]
    beside.sort(key=lambda name: -sizes[name])
    marches: list[Move] = [March(state.turn, name, goal) for name in beside]
    return tuple(marches)


def _tuned(each: Sketch, luck: Random, limit: int) -> tuple[Sketch, Analysis] | None:
    """Change a sketch, a troop at a time, until it is small, and can only just be won."""
    spent = 0
    for _ in range(_TILTS):
        state = each.state()
        prover = Prover(state, limit)
        widest = _BREADTHS[prover.terms.turns_left(state)]
        if crowded := [seat for seat in SEATS if tilting.breadth(state, seat) > widest[seat]]:
            each = tilting.without_unit(each, crowded[0], luck)
            continue
        wins = prover.wins(state)
        if wins and not dullness(prover, state):
            analysis = analyse(prover, state)
            if (needed := len(analysis.play[::2])) < analysis.turns:
                each = tilting.with_turns(each, needed)
                continue
            if analysis.traps and analysis.tries >= FEWEST_TRIES:
                return each, analysis
        if (spent := spent + prover.visited) > 2 * limit:
            break
        stronger, weaker = SEATS if wins else SEATS[::-1]
        if luck.random() < 0.7:
            each = tilting.with_troop(each, weaker, luck)
        else:
            each = tilting.without_unit(each, stronger, luck)
    return None


def _moments(preset: str, luck: Random) -> Iterator[State]:
    """The start of each turn in a game between two bots, on an island drawn by lot."""
    setup = setups.arrange(GAME.name, SEATS, preset, luck.choice(catalog.built_in("map")))
    engine = Colonise.start(setup)
    state, styles = engine.field, ("normal", *GAME.styles)
    bots = {s: catalog.bot_class(GAME, luck.choice(styles))(luck.random()) for s in state.seats}
    while state.phase != "over" and state.round <= _ROUNDS:
        if state.phase == "act":
            yield state.scratch()
        *actions, last = bots[state.turn].plan(state)
        for move in actions:
            engine.apply(move)
        pass_on(state, last, luck.choice(state.rules.throw.faces))
