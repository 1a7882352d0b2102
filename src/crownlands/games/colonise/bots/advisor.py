"""The advisor: what `normal` would do next and why, for the pages' hints and for `advise`."""

# Not compiled: it is seldom run.

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from crownlands.bots import Advice
from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.prose import a, apart, listed, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots import reasons
from crownlands.games.colonise.bots.normal import check_awaited
from crownlands.games.colonise.bots.plan.routine import plan_turn
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise, foresight
from crownlands.games.colonise.engine.moves import (
    Build,
    Buy,
    End,
    Found,
    March,
    Settle,
    Summon,
    Upgrade,
)
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import orders, outlook, words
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
        why = forecaster.last_turn() or reasons.why_end(state, _planned(state, style)[-1][1])
        return Advice(as_dict(End(seat)), "End your turn", why)
    if len(hint.moves) > 1:
        buy, kind = hint.moves[0], hint.move.get("building") or hint.move.get("unit")
        why = f"You are short of {buy['resource']} for {a(title(kind))}." if kind else hint.why
        return Advice(buy, f"Buy {buy['count']} {buy['resource']}", why)
    return Advice(hint.move, hint.what, " ".join([hint.why, *hint.warnings]))


def hints(forecaster: Forecaster, covered: Collection[tuple[str, str]] = ()) -> dict[str, Hint]:
    """The next step in each Province that has one, in the plan's order.

    `covered` has each verb and Province that standing orders see to.
    """
    found: dict[str, Hint] = {}
    for hint in steps(forecaster, Style()):
        if (hint.move["do"], hint.province) not in covered:
            found.setdefault(hint.province, hint)
    return found


def steps(forecaster: Forecaster, style: Style) -> Iterator[Hint]:
    """The steps of the mover's plan that can be taken at once, in the plan's order."""
    state = forecaster.state
    planned = _planned(state, style)
    stops = [step for step in planned if step[1][0] == "stop"]
    planned = stops + [step for step in planned if step not in stops]
    if last := state.phase == "act" and not stops and _is_last(state):
        planned = [step for step in planned if _still_counts(state, step[0])]
    first_march = next((move for move, _ in planned if isinstance(move, March)), None)
    for move, reason in planned:
        if isinstance(move, March):
            hint = _marching(forecaster, move, first=move is first_march, stops=reason[0] == "stop")
        else:
            hint = _acting(state, move, reason)
        if hint:
            why = reasons.explain(forecaster, move, reason, last_turn=last)
            yield hint._replace(why=why, reminder="" if last or stops else _reminder(state, move))


def _planned(state: State, style: Style) -> list[tuple[Move, Reason]]:
    plan = TurnPlan(state.scratch(), replace(style, latitude=0))
    return list(zip(plan_turn(plan), plan.reasons, strict=True))


def _is_last(state: State) -> bool:
    """Whether the mover has no more turns to play for. Others may yet stop a rival's victory."""
    income, then = outlook.next_turn(state, state.turn)
    return income is None and not then.victory


def _reminder(state: State, move: Move) -> str:
    if isinstance(move, March) and state.tables.top_speed > 1:
        return "Most units cross one border a turn."
    return _REMINDERS.get(type(move), "")


def _still_counts(state: State, move: Move) -> bool:
    """Whether a move does any good on a last turn: it scores (C12.1), or it is a battle."""
    if isinstance(move, March):
        army = state.provinces[move.to].army
        return army is not None and army.owner != move.by
    return isinstance(move, Settle | Upgrade)


def _acting(state: State, move: Move, reason: Reason) -> Hint | None:
    match move:
        case Found() | Settle():
            verb = "Settle" if isinstance(move, Settle) else "Found your realm in"
            what = f"{verb} {apart(move.province)}"
            if isinstance(move, Found) and move.faction:
                what += f", as the {title(move.faction)}"
            return Hint([as_dict(move)], move.province, what, what, "")
        case Build():
            heading = f"Build {a(title(move.building))}"
        case Upgrade():
            heading = f"Upgrade the {title(move.building)}"
        case Summon():
            heading = f"Summon {words.party({move.unit: move.count or 1})}"
        case Buy() if reason[0] in ("feed", "victory"):
            return _buying(state, move, reason)
        case _:
            return None
    if (bill := orders.bill(state, as_dict(move))) is None:
        return None
    what = f"{heading} in {apart(move.province)}"
    return Hint(bill.moves, move.province, heading, what, "", bill=bill)


def _buying(state: State, move: Buy, reason: Reason) -> Hint | None:
    """A purchase that is no step to another order. It is shown at the realm's largest army."""
    if reason[0] == "feed" and move.resource not in foresight.shortfall(state, move.by):
        return None
    if (bill := orders.bill(state, as_dict(move))) is None:
        return None
    armies = [(sum(army.units.values()), at.name) for at, army in state.armies(move.by)]
    where = max(armies)[1] if armies else state.realm(move.by)[0].name
    what = f"Buy {move.count} {move.resource}"
    return Hint(bill.moves, where, what, what, "", bill=bill)


def _marching(forecaster: Forecaster, move: March, *, first: bool, stops: bool) -> Hint | None:
    """A march that `stops` an enemy's victory is worth making even if it is doomed."""
    origin, target = (forecaster.state.provinces[name] for name in (move.origin, move.to))
    party = move.units or {}
    preview = forecaster.march(origin, target, party, tuple(move.via or ()))
    withdraw = bool(move.withdraw) and preview.may_withdraw
    # A later march may count on a battle that has not been fought yet.
    sound = (preview.succeeds or withdraw) and (first or not preview.warnings)
    if preview.reason or not (sound or stops):
        return None
    order = preview.move | ({"withdraw": True} if withdraw else {})
    then = ", and withdraw" if withdraw else ""
    way = f" by way of {listed(map(apart, move.via))}" if move.via else ""
    what = f"Move {words.party(party)} from {apart(origin.name)} to {apart(target.name)}{way}{then}"
    warnings = () if withdraw else tuple(preview.warnings)
    return Hint([order], origin.name, preview.heading + then, what, "", warnings=warnings)
