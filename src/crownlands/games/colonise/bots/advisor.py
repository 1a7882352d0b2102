"""What `normal` would do next, and the reason that it had."""

from collections.abc import Mapping
from dataclasses import replace

from crownlands.bots import Advice
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.moves import Move, plain
from crownlands.core.prose import a, apart, counted, title
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.bots.normal import plan_turn
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise, marching, referee, sieges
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
from crownlands.games.colonise.presentation import forecast, outlook, words
from crownlands.games.colonise.presentation.forecast import Setting


def advise(seen: Seen) -> Advice:
    engine = seen.peek()
    assert isinstance(engine, Colonise)
    return advice(engine.field, seen.seat, names=seen.names)


def advice(
    state: State, seat: str, style: Style | None = None, names: Mapping[str, str] = {}
) -> Advice:
    if state.turn != seat or state.phase not in ("found", "act"):
        raise IllegalMove("This seat has no move to make now.")
    plan = TurnPlan(state.copy(), replace(style or Style(), latitude=0), lambda _: 1.0)
    moves, setting = plan_turn(plan), Setting(names=names)
    steps = list(zip(moves, plan.reasons, strict=True))
    last = state.phase == "act" and forecast.last_turn(state, setting)
    if last:
        steps = [
            step for step in steps if still_counts(state, step[0]) and _is_legal(state, step[0])
        ]
    if last and not steps:
        return Advice(plain(End(seat)), "End your turn", last)
    move, reason = steps[0]
    what, why = _explained(state, move, reason, setting)
    return Advice(plain(move), what, last_reason(move, why) if last else why)


def still_counts(state: State, move: Move) -> bool:
    """Whether a move does any good on a last turn: it scores (C12.1), or it is a battle."""
    if isinstance(move, March):
        army = state.provinces[move.to].army
        return army is not None and army.owner != move.by
    return isinstance(move, Settle | Upgrade)


def last_reason(move: Move, usual: str) -> str:
    """Why to make a move on a last turn, when no income will follow it."""
    if isinstance(move, Settle):
        return "As things stand this is your last turn, and every Province counts."
    if isinstance(move, Upgrade):
        return "As things stand this is your last turn, and building levels break a tie."
    return usual


def _is_legal(state: State, move: Move) -> bool:
    try:
        referee.check(state, move)
    except IllegalMove:
        return False
    return True


def _explained(state: State, move: Move, reason: Reason, setting: Setting) -> tuple[str, str]:
    match move:
        case Found():
            return f"Found your realm in {apart(move.province)}", _why_found(state, move)
        case Settle():
            tax = words.goods(state.rules.tax)
            pays = f"pays {tax} each turn and " if any(state.rules.tax.values()) else ""
            return f"Settle {apart(move.province)}", f"It {pays}gives you another place to build."
        case Buy():
            what = f"Buy {move.count} {move.resource}"
            return what, f"You are short of {move.resource} for {a(title(reason[1]))}."
        case Build():
            what = f"Build {a(title(move.building))} in {apart(move.province)}"
            return what, _why_build(state, move, reason)
        case Upgrade():
            what = f"Upgrade the {title(move.building)} in {apart(move.province)}"
            return what, _why_build(state, move, reason)
        case Summon():
            recruits = words.party({move.unit: move.count or 1})
            what = f"Summon {recruits} in {apart(move.province)}"
            return what, _why_summon(state, move, reason, setting)
        case March():
            what = f"Move {words.party(move.units or {})} from {apart(move.origin)}"
            what += f" to {apart(move.to)}" + (", and withdraw" if move.withdraw else "")
            after = state.copy()
            marching.march(after, move)
            costs = forecast.at_home(after, after.events, move.origin)
            return what, " ".join([_why_march(state, after, move, reason), *costs])
    return "End your turn", _why_end(state)


def _why_found(state: State, move: Found) -> str:
    far = state.board.distances(move.province)
    near = [name for name, at in state.provinces.items() if not at.owner and 0 < far[name] <= 2]
    return f"It has {counted(len(near), 'unclaimed Province')} within two borders to settle."


def _why_build(state: State, move: Build | Upgrade, reason: Reason) -> str:
    kind, (motive, _, front) = state.rules.buildings[move.building], reason
    rival = f"a rival’s land is {counted(front, 'border')} away"
    if motive == "produce":
        more = " more" if isinstance(move, Upgrade) else ""
        return f"It will give you {words.goods(kind.produces)}{more} every turn."
    if motive == "study":
        return "It lets you upgrade each turn, and you have buildings that would then give more."
    if motive == "unlock":
        unlocked = rule_cache_of(state.rules).unlocks[move.building][0]
        return f"It lets you build {a(title(unlocked))} there."
    if motive == "stronghold":
        return f"You will be able to summon units there, and {rival}."
    if motive == "drill":
        return f"Troops summoned there will be able to march at once, and {rival}."
    defence = sieges.defence(state.rules, state.provinces[move.province]) + kind.defence
    return f"A besieger will need more than {defence} attack there, and {rival}."


def _why_summon(state: State, move: Summon, reason: Reason, setting: Setting) -> str:
    unit, (motive, name, figure) = state.rules.units[move.unit], reason
    gain = rule_cache_of(state.rules).gains.get(move.unit)
    if motive == "expand" or gain is None:
        return f"{apart(name)} is unclaimed, and no rival army bars the way to it."
    if motive == "garrison":
        return f"A rival could attack there next turn with strength {figure}, more than you have."
    if motive == "breach":
        return f"This adds attack, and your rivals’ best Province has {figure} defence to beat."
    if not gain.strength and unit.defence:
        return f"The army there will be {unit.defence} stronger whenever it is attacked."
    if not gain.strength:
        return f"It adds {unit.attack} to the attack of the army there, which is what wins sieges."
    if motive == "keep pace":
        rule_cache = rule_cache_of(state.rules)
        theirs, ours = (
            sum(rule_cache.force(army.units).strength for _, army in state.armies(seat))
            for seat in (name, move.by)
        )
        rival = setting.name(name)
        return f"The armies of {rival} have strength {theirs} in all, and yours have {ours}."
    return "The stronger army wins a battle without loss, and only troops take a rival’s land."


def _why_march(state: State, after: State, move: March, reason: Reason) -> str:
    motive, name, figure = reason
    target, place = state.provinces[move.to], apart(name)
    if fight := marching.foresee(state, move).battle:
        if not fight.theirs:
            return "The units there have no troop to defend them, so you will destroy them."
        result = "break the siege" if target.owner == move.by else "destroy that army"
        return f"You will win the battle {fight.ours} to {fight.theirs}, and {result}."
    if motive == "besiege" and (besieged := after.provinces[move.to]).siege:
        end = outlook.siege_end(after, besieged)
        if end.how not in ("captured", "unknown"):
            return "No army defends it, though as things stand the siege will not take it."
        turns = counted(end.turns, "turn")
        told = f"No army defends it, and it is yours if you keep up the siege for {turns}."
        return told + forecast.hazard(after, besieged, end)
    if motive == "trek" and name == move.to:
        return "It is unclaimed, and can be settled next turn."
    arrives = name == move.to
    return {
        "trek": f"That is on the way to {place}, which is unclaimed.",
        "join": f"Your units there need help against a possible attack of strength {figure}.",
        "guard": f"A rival could enter it next turn with strength {figure}, unless it is held.",
        "flee": f"Where they stand, a rival could beat them next turn with strength {figure}.",
        "advance": f"From there they can go on to {place}, which they are strong enough to take.",
        "hunt": f"From there they can go after the weaker rival army in {place}.",
        "rally": f"They {'join' if arrives else 'can go on to'} your main army in {place}, and "
        "only troops that stand together fight together.",
        "return": f"In {place} you can summon more troops to join them.",
    }.get(motive, "That is the best place for them to end the turn.")


def _why_end(state: State) -> str:
    rule_cache = rule_cache_of(state.rules)
    for province, _ in state.armies(state.turn):
        if province.siege:
            return f"Your siege of {apart(province.name)} goes on only as turns pass."
    if any(rule_cache.force(army.ready).troops for _, army in state.armies(state.turn)):
        return "Your troops are best where they are, and nothing you can afford is worth it now."
    return "No troop is ready to march, and nothing you can afford is worth its cost now."
