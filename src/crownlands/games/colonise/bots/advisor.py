"""The advisor: what `normal` would do next and why, for the pages' hints and for `advise`."""

# Not compiled: it is seldom run.

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from crownlands.bots import Advice
from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.prose import a, apart, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots import reasons
from crownlands.games.colonise.bots.normal import check_awaited
from crownlands.games.colonise.bots.plan.routine import plan_turn
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import Build, End, Found, March, Settle, Summon, Upgrade
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import orders, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.orders import Bill

_REMINDERS: dict[type[Move], str] = {
    Build: "A Province works on one building at a time.",
    Upgrade: "An upgrade takes no time.",
    March: "Units cross one border a turn.",
}


class Hint(NamedTuple):
    """One step that can be taken now."""

    moves: list[Json]
    """Its move, after any purchases that it needs."""
    province: str
    heading: str
    """The order in a few words, for where its Province is already in view."""
    what: str
    """The order in full."""
    why: str
    reminder: str = ""
    """The rule behind it, for a first game."""
    bill: Bill | None = None
    warnings: tuple[str, ...] = ()
    """Those of a march's forecast, for whoever makes the move without seeing that."""

    @property
    def move(self) -> Json:
        return self.moves[-1]


def advise(seen: Seen) -> Advice:
    engine = seen.peek()
    assert isinstance(engine, Colonise)
    return advice(engine.field, seen.seat, Style(), seen.names)


def advice(state: State, seat: str, style: Style, names: Mapping[str, str]) -> Advice:
    """The first move of the first hint, or else the end of the turn."""
    check_awaited(state, seat)
    forecaster = Forecaster(state, names)
    hint = next(steps(forecaster, style), None)
    if hint is None:
        why = forecaster.last_turn() or reasons.why_end(state)
        return Advice(as_dict(End(seat)), "End your turn", why)
    if len(hint.moves) > 1:
        buy, kind = hint.moves[0], hint.move.get("building") or hint.move["unit"]
        why = f"You are short of {buy['resource']} for {a(title(kind))}."
        return Advice(buy, f"Buy {buy['count']} {buy['resource']}", why)
    return Advice(hint.move, hint.what, " ".join([hint.why, *hint.warnings]))


def hints(forecaster: Forecaster) -> dict[str, Hint]:
    """The next step in each Province that has one, in the plan's order."""
    found: dict[str, Hint] = {}
    for hint in steps(forecaster, Style()):
        found.setdefault(hint.province, hint)
    return found


def steps(forecaster: Forecaster, style: Style) -> Iterator[Hint]:
    """The steps of the mover's plan that can be taken at once, in the plan's order."""
    state = forecaster.state
    plan = TurnPlan(state.scratch(), replace(style, latitude=0))
    planned = list(zip(plan_turn(plan), plan.reasons, strict=True))
    if last := state.phase == "act" and forecaster.last_turn() is not None:
        planned = [step for step in planned if _still_counts(state, step[0])]
    first_march = next((move for move, _ in planned if isinstance(move, March)), None)
    for move, reason in planned:
        if isinstance(move, March):
            hint = _marching(forecaster, move, first=move is first_march)
        else:
            hint = _acting(state, move)
        if hint:
            why = reasons.explain(forecaster, move, reason, last_turn=last)
            yield hint._replace(why=why, reminder="" if last else _REMINDERS.get(type(move), ""))


def _still_counts(state: State, move: Move) -> bool:
    """Whether a move does any good on a last turn: it scores (C12.1), or it is a battle."""
    if isinstance(move, March):
        army = state.provinces[move.to].army
        return army is not None and army.owner != move.by
    return isinstance(move, Settle | Upgrade)


def _acting(state: State, move: Move) -> Hint | None:
    match move:
        case Found() | Settle():
            verb = "Settle" if isinstance(move, Settle) else "Found your realm in"
            what = f"{verb} {apart(move.province)}"
            return Hint([as_dict(move)], move.province, what, what, "")
        case Build():
            heading = f"Build {a(title(move.building))}"
        case Upgrade():
            heading = f"Upgrade the {title(move.building)}"
        case Summon():
            heading = f"Summon {words.party({move.unit: move.count or 1})}"
        case _:
            return None
    if (bill := orders.bill(state, as_dict(move))) is None:
        return None
    what = f"{heading} in {apart(move.province)}"
    return Hint(bill.moves, move.province, heading, what, "", bill=bill)


def _marching(forecaster: Forecaster, move: March, *, first: bool) -> Hint | None:
    origin, target = (forecaster.state.provinces[name] for name in (move.origin, move.to))
    party = move.units or {}
    preview = forecaster.march(origin, target, party)
    withdraw = bool(move.withdraw) and preview.may_withdraw
    # A later march may count on a battle that has not been fought yet.
    if preview.reason or not (preview.succeeds or withdraw) or (preview.warnings and not first):
        return None
    order = preview.move | ({"withdraw": True} if withdraw else {})
    then = ", and withdraw" if withdraw else ""
    what = f"Move {words.party(party)} from {apart(origin.name)} to {apart(target.name)}{then}"
    warnings = () if withdraw else tuple(preview.warnings)
    return Hint([order], origin.name, preview.heading + then, what, "", warnings=warnings)
