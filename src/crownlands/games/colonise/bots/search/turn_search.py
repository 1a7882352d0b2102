"""A search over whole turns.

A candidate is the turn that `normal` would play in another mood, or with one decision changed.
Each is played on with `normal` in every seat, and judged by the standing that follows. The better
ones are played on further, all with the same imagined dice, and the best is varied again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import exp, log
from random import Random

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.evaluate import claims
from crownlands.games.colonise.bots.evaluate.standing import scores
from crownlands.games.colonise.bots.plan.routine import plan_turn
from crownlands.games.colonise.bots.plan.turn import Fork, TurnPlan
from crownlands.games.colonise.bots.search.playout import Mind, pass_on, play_turn
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine.state import State

_PROMISE = {
    "found": 9.0,
    "faction": 6.0,
    "army": 4.0,
    "settlers": 3.0,
    "muster": 2.0,
    "raid": 2.0,
    "hoard": 1.0,
    "trek": 1.0,
    "site": 1.0,
    "skip": 0.7,
}
"""How soon each kind of decision is tried another way."""
_MOODS: tuple[tuple[float, dict[str, float]], ...] = (
    (3.0, {"vigilance": 4, "first_works": 0, "savings": 0.5, "shield": 1}),
    (2.0, {"lead": 0, "hunt": 0.2, "gather": 0}),
    (2.0, {"rally": 20, "gather": 10, "lead": 20}),
    (1.5, {"outpost": 1, "fortify": 1, "bulwark": 1}),
    (1.5, {"hunt": 8, "corner": 4}),
    (1.0, {"sentry": 1, "guard": 3}),
    (1.0, {"drill": 4}),
)
"""How soon each is tried, and what it changes."""
_VICTORY_MOODS: tuple[tuple[float, dict[str, float]], ...] = (
    (2.0, {"leeway": 8, "foreboding": 12, "dash": 4}),
    (2.0, {"land_rush": 30, "ambition": 6}),
    (1.0, {"foreboding": 0}),
)
_DEEPEST_OPTION = 5
_GLANCE = 2
"""Rounds played on from every candidate."""
_GAZE, _LONGEST_GAZE = 4, 10
"""Rounds played on from the better ones: with a small budget, and with a large one."""
_PASS = 3500
"""The least work that goes into varying one plan."""
_PLAIN_TURN = 10
"""About the work of one turn under the published rules."""
_PASSES = 3
"""More passes than about this many find nothing. Work to spare looks further, on more dice."""


@dataclass
class _Candidate:
    style: Style
    plan: TurnPlan
    total: float = 0.0
    trials: int = 0


class TurnSearch:
    """Looks for the best turn of the seat that is to move."""

    def __init__(self, state: State, mind: Mind, luck: Random) -> None:
        self._state, self._luck, self._seat = state, luck, state.turn
        self._team = state.team(state.turn)
        self._style, self._likings = mind
        self._minds: dict[str, Mind] = dict.fromkeys(state.seats, (Style(), None))
        self._minds[self._seat] = mind
        self.work = 0
        """What it has done so far, in the units of its budget."""
        self._turn_work = 2 + len(state.places) // 8 + len(state.board.borders) // 1000
        extra = _mechanics_work(state)
        self._turn_work += extra
        self._pass = _PASS * (1 + extra // _PLAIN_TURN)
        self._weight = _move_weight(state)
        faces = state.rules.throw.faces
        self._quiet = min(faces, key=lambda face: len(state.rules.problems_by_face[face]))
        self._depth = len(state.survivors) * (3 if state.phase == "found" else 1)

    def best(self, budget: int) -> list[Move]:
        """The moves of the best turn found with so much work."""
        best = self._candidate(self._style, {})
        if self._state.phase == "found" or self._in_doubt():
            shares = max(1, round(budget / self._pass))
            throws = max(1, shares // _PASSES)
            passes = shares // throws
            for done in range(1, passes + 1):
                best = self._improved(best, budget * done // passes, throws)
        return best.plan.moves

    def _in_doubt(self) -> bool:
        """Whether to search at all. A victory can overturn any lead in the standing."""
        state = self._state
        if abs(self._lead(state)) < self._style.certainty:
            return True
        return bool(state.tables.victories) and any(
            bid.turns <= self._style.foreboding
            for seat in state.survivors
            if seat not in self._team
            for bid in claims.bids(state, seat)
        )

    def _improved(self, held: _Candidate, limit: int, throws: int) -> _Candidate:
        """The best variation of a plan. The worst drop out after each so many runs of the dice."""
        held.total, held.trials = self._style.habit, 0
        field, halfway = [held], (self.work + limit) // 2
        quiet = [self._quiet] * (_GLANCE * self._depth)
        self._try(held, quiet)
        for style, detours in self._variations(held):
            if self.work >= halfway:
                break
            other = self._candidate(style, detours)
            if not any(_alike(other.plan, each.plan) for each in field):
                field.append(other)
                self._try(other, quiet)
        keep = max(3, len(field) // (3 if throws == 1 else 2))
        gaze = min(_LONGEST_GAZE, _GAZE + throws // 3)
        while len(field) > 1 and self.work < limit:
            field.sort(key=lambda each: -each.total)
            del field[keep:]
            for _ in range(throws):
                if self.work < limit:
                    faces = self._luck.choices(self._state.rules.throw.faces, k=gaze * self._depth)
                    for each in field:
                        self._try(each, faces)
                    held.total += self._style.habit
            keep = max(2, keep * 3 // 4)
            totals = sorted(each.total for each in field)
            if field[0].trials > 8 * throws or totals[-1] - totals[-2] > 3 * throws:
                break
        return max(field, key=lambda each: each.total)

    def _variations(self, held: _Candidate) -> Iterator[tuple[Style, dict[Fork, int]]]:
        taken = dict(held.plan.detours or {})
        ideas: list[tuple[float, Style, dict[Fork, int]]] = []
        met: dict[str, int] = {}
        for fork, options in held.plan.forks.items():
            # The first decisions of a kind are the largest: the main army's, the best building's.
            met[fork[0]] = met.get(fork[0], 0) + 1
            for option in range(min(options, _DEEPEST_OPTION + 5 * (fork[0] == "found"))):
                if option != taken.get(fork, 0):
                    promise = _PROMISE[fork[0]] / max(1, option) / met[fork[0]] ** 0.5
                    ideas.append((promise, held.style, taken | {fork: option}))
        if self._state.phase == "act":
            moods = _MOODS + _VICTORY_MOODS if self._state.tables.victories else _MOODS
            ideas += [(promise, _in_mood(held.style, mood), taken) for promise, mood in moods]
        ideas.sort(key=lambda idea: -idea[0] * (1 + self._luck.random()))
        for _, style, detours in ideas:
            yield style, detours

    def _candidate(self, style: Style, detours: dict[Fork, int]) -> _Candidate:
        plan = TurnPlan(self._state.scratch(), style, self._likings, detours)
        self._count(plan_turn(plan))
        return _Candidate(style, plan)

    def _count(self, moves: list[Move]) -> None:
        self.work += (self._turn_work + len(moves)) * self._weight

    def _try(self, candidate: _Candidate, faces: list[int]) -> None:
        """Play on, one turn for each face, and add the average of the leads to its total."""
        state = candidate.plan.state.scratch()
        pass_on(state, candidate.plan.moves[-1], faces[0])
        leads = []
        for turn, face in enumerate(faces[1:], 2):
            if self._decided(state):
                break
            self._count(play_turn(state, self._minds, face).moves)
            if state.turn == self._seat and _GLANCE * self._depth <= turn < len(faces):
                leads.append(self._lead(state))
        leads.append(self._lead(state))
        candidate.total += sum(leads) / len(leads)
        candidate.trials += 1

    def _decided(self, state: State) -> bool:
        return state.phase == "over" or state.defeated.issuperset(self._team)

    def _lead(self, state: State) -> float:
        """The logarithm of our odds of winning."""
        if self._decided(state):
            share = len(self._team) / len(state.winners) if self._seat in state.winners else 0.0
            return 2 * self._style.certainty * (2 * share - 1)
        rivals = scores(state)
        ours = rivals.pop(self._team[0])
        best = max(rivals.values())
        lead = ours - best - log(sum(exp(score - best) for score in rivals.values()))
        return max(-1.5 * self._style.certainty, min(1.5 * self._style.certainty, lead))


def _move_weight(state: State) -> int:
    """A move is slower to choose among many kinds, and so is a party to pick from a vast army."""
    kinds = len(state.rules.buildings) + len(state.rules.units)
    largest = max([0, *[sum(at.army.units.values()) for at in state.places if at.army]])
    return 1 + kinds // 32 + largest.bit_length() // 20


def _mechanics_work(state: State) -> int:
    """What the optional mechanics add to the work of a turn. Most must be weighed for each seat."""
    tables, seats = state.tables, len(state.survivors)
    return (
        seats * len(tables.victories) * len(state.places) // 40
        + len(state.rules.bonuses) * (4 + seats) // 6
        + 2 * seats * (tables.top_speed - 1)
        + 4 * (bool(tables.upkeeps) + bool(tables.summon_only or tables.build_only))
    )


def _in_mood(style: Style, mood: dict[str, float]) -> Style:
    return replace(style, **mood)  # type: ignore[arg-type]


def _alike(one: TurnPlan, other: TurnPlan) -> bool:
    return (
        one.state.places == other.state.places
        and one.stock == other.stock
        and one.moves[-1] == other.moves[-1]
    )
