"""Colonise's `Puzzles`, as in core/puzzles.py: proving, mining, and judging a try."""

from collections.abc import Callable, Iterator

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Setup
from crownlands.core.match import Match
from crownlands.core.prose import apart, counted
from crownlands.core.puzzles import Mined, Verdict
from crownlands.core.records.record import write_setup
from crownlands.core.records.scenario import Scenario
from crownlands.core.rulesets import merge, settled
from crownlands.core.shapes import Json
from crownlands.games.colonise import GAME
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.puzzles import miner, wording
from crownlands.games.colonise.puzzles.analysis import Analysis, analyse
from crownlands.games.colonise.puzzles.attempt import judge
from crownlands.games.colonise.puzzles.cropping import RIVAL, SEATS
from crownlands.games.colonise.puzzles.defender import DEFENDER
from crownlands.games.colonise.puzzles.defender import is_puzzle as is_puzzle
from crownlands.games.colonise.puzzles.options import NotProved
from crownlands.games.colonise.puzzles.prover import Prover

_WAYS_SHOWN = 10


def prove(match: Match, limit: int) -> Verdict:
    assert isinstance(match.engine, Colonise)
    state = match.engine.field
    prover = Prover(state, limit)
    solver = prover.terms.solver
    if (state.phase, state.turn) != ("act", solver):
        raise InvalidRecord(f"A puzzle begins in the turn of {solver}, after the roll.")
    try:
        found = analyse(prover, state)
        dull = miner.dullness(prover, state) if found.ways else None
    except NotProved as error:
        return Verdict(False, [f"{error} Make the position smaller, or raise --limit."])
    turns, visited = counted(found.turns, "turn"), f"Searched {found.visited:,} positions."
    if not found.ways:
        return Verdict(False, [f"Disproved: {solver} cannot force a win in {turns}.", visited])
    lines = [f"Proved: {solver} wins in {turns}, whatever {prover.terms.defender} and the die do."]
    lines += [f"{found.grade.title()}: {_figures(found)}.", visited]
    if dull:
        lines.append(f"It is dull: {dull}.")
    lines += [
        f"Way {n}: {wording.orders(way)}." for n, way in enumerate(found.ways[:_WAYS_SHOWN], 1)
    ]
    if len(found.play) > 1:
        lines.append("Against the best defence:")
        lines += [f"  {wording.orders(line, seat)}." for seat, line in found.play]
    return Verdict(True, lines)


def mine(seed: str, limit: int) -> Iterator[Mined]:
    for sketch, found, preset in miner.mine_game(seed, limit):
        state = sketch.state()
        goal = wording.goal(state)
        goal = goal[0].upper() + goal[1:]
        scenario = Scenario(
            title=goal.partition(",")[0],
            briefing=f"{goal}, whatever {RIVAL} does.\n\n{wording.conditions(state)}",
            bots={RIVAL: DEFENDER},
            seed=seed,
            par=found.turns + 1,
        )
        changed = merge(setups.ruleset(GAME, preset), sketch.changes)
        rules = settled(changed, catalog.default_rules(GAME))
        setup = setups.arrange(
            GAME.name, SEATS, rules, sketch.board.dump(), sketch.position, scenario
        )
        record = write_setup(setup) | {"table": {"advisor": False}, "moves": []}
        yield Mined(record, f"{found.grade.title()}. {goal}: {_figures(found)}.")


def failure(setup: Setup, moves: list[Json], name: Callable[[str], str]) -> str | None:
    attempt = judge(Colonise.start(setup).field, moves)
    told = attempt and attempt.failure(apart(name(attempt.terms.defender)))
    return " ".join(told) if told else None


def _figures(found: Analysis) -> str:
    return (
        f"{counted(len(found.ways), 'way')} among {found.tries:,} first turns, "
        f"{counted(found.traps, 'trap')}, difficulty {found.difficulty:.1f}"
    )
