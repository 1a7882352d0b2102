"""Hints for a first game: what the `normal` bot would do next in the player's place."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.core.match import Match, refusal
from crownlands.core.moves import Move, plain
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots import advisor
from crownlands.games.colonise.bots.normal import NormalBot, plan_turn
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import buildings
from crownlands.games.colonise.engine.moves import Build, March, Settle, Summon, Upgrade
from crownlands.games.colonise.engine.state import Counts, State, scaled
from crownlands.games.colonise.pages import lessons, offers
from crownlands.games.colonise.pages.offers import Bill
from crownlands.games.colonise.presentation import forecast
from crownlands.games.colonise.presentation.forecast import PLAIN, Setting


class Hint(NamedTuple):
    heading: str
    text: str
    province: str
    tab: str
    moves: list[Json]
    bill: Bill | None = None
    """For a building or a summons: the moves that the gold button makes."""
    to: str | None = None
    party: Counts | None = None
    withdraw: bool = False
    warnings: tuple[str, ...] = ()
    """Those of the march's forecast, for whoever makes the move without seeing it."""


def small(state: State) -> bool:
    """Whether planning a turn in this game costs less than asking a worker process would."""
    board, rules = state.board, state.rules
    kinds = len(rules.buildings) + len(rules.units) + len(rules.start)
    return len(board.provinces) <= 40 and len(board.borders) <= 120 and kinds <= 30


def good_site(state: State) -> str:
    """Where the `normal` bot would found the realm."""
    return str(plain(NormalBot(seed=0).next_move(state, state.turn))["province"])


def hints(match: Match, state: State, setting: Setting = PLAIN) -> dict[str, Hint]:
    """The next step in each Province that has one, the most pressing first."""
    found: dict[str, Hint] = {}
    for hint in _steps(match, state, setting):
        found.setdefault(hint.province, hint)
    return found


def _steps(match: Match, state: State, setting: Setting) -> Iterator[Hint]:
    moves = plan_turn(TurnPlan(state.copy(), Style(), lambda _: 1.0))
    if last := forecast.last_turn(state):
        moves = [move for move in moves if advisor.still_counts(state, move)]
    first_march = next((move for move in moves if isinstance(move, March)), None)
    for move in sorted(moves, key=_urgency):
        hint = None
        if isinstance(move, Settle):
            hint = Hint(*lessons.settling(move), move.province, "army", [plain(move)])
        elif isinstance(move, Summon | Build | Upgrade):
            hint = _spending(match, state, move, setting)
        elif isinstance(move, March):
            hint = _marching(match, state, move, setting, first=move is first_march)
        if hint:
            yield hint._replace(text=advisor.last_reason(move, hint.text)) if last else hint


def _urgency(move: Move) -> int:
    """The plan is made anew after each step, so buildings first would use up the army's pay."""
    return 0 if isinstance(move, Settle) else 1 if isinstance(move, Summon) else 2


def _spending(
    match: Match, state: State, move: Summon | Build | Upgrade, setting: Setting
) -> Hint | None:
    if isinstance(move, Summon):
        tab, lesson = "summon", lessons.summoning(state, move, setting)
        cost = scaled(state.rules.units[move.unit].cost, move.count or 1)
    else:
        tab, lesson = "build", lessons.building(state, move)
        cost = buildings.cost_in(state, state.provinces[move.province], move.building)
    bill = offers.bill(match, state, cost, plain(move))
    return Hint(*lesson, move.province, tab, bill.moves, bill) if bill else None


def _marching(
    match: Match, state: State, move: March, setting: Setting, *, first: bool
) -> Hint | None:
    origin, target = state.provinces[move.origin], state.provinces[move.to]
    if refusal(match, plain(move)):
        return None
    party = move.units or dict(origin.army_of(state.turn).ready)
    plan = forecast.plan(match, state, origin, target, party, setting)
    withdraw = bool(move.withdraw) and plan.may_withdraw
    # A later march may count on a battle that has not been fought yet.
    if not (plan.succeeds or withdraw) or (plan.warnings and not first):
        return None
    lesson = lessons.march(state, origin, target, plan, setting, withdraw=withdraw)
    warnings = () if withdraw else tuple(plan.warnings)
    order = plain(replace(move, withdraw=withdraw))
    return Hint(*lesson, origin.name, "army", [order], None, target.name, party, withdraw, warnings)
