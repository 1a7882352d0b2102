"""The reason that a bot had for a move, in words for a player."""

# Not compiled: it is seldom run.

from crownlands.core.moves import Move
from crownlands.core.prose import a, apart, counted, listed, title
from crownlands.games.colonise.bots.evaluate import claims
from crownlands.games.colonise.bots.evaluate.claims import on_side
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.bots.plan.turn import Reason
from crownlands.games.colonise.engine import foresight, formulas, marching, victories, ways
from crownlands.games.colonise.engine.battles import Clash
from crownlands.games.colonise.engine.moves import Build, Buy, Found, March, Settle, Summon, Upgrade
from crownlands.games.colonise.engine.state import Province, State
from crownlands.games.colonise.presentation import effects, sentences, sums, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.victories import means


def explain(forecaster: Forecaster, move: Move, reason: Reason, *, last_turn: bool) -> str:
    """Why to make a move, which must be legal once its cost is covered."""
    state, (motive, name, figure) = forecaster.state, reason
    match move:
        case Settle() | Upgrade() if last_turn:
            aim = (
                "every Province counts"
                if isinstance(move, Settle)
                else "building levels break a tie"
            )
            return f"As things stand this is your last turn, and {aim}."
        case Found():
            return _why_found(state, move)
        case Settle():
            settled = state.provinces[move.province].copy()
            settled.owner = move.by
            income = formulas.income(state, settled)
            pays = f"pays {words.goods(income)} each turn and " if income else ""
            return (
                f"It {pays}gives you another place to build.{_counts_for(state, move.by, settled)}"
            )
        case Build() | Upgrade() if motive == "effect":
            why = effects.reason(state.rules, move.building, name, figure)
            more = sums.bonuses_from(state, state.provinces[move.province], move.building)
            return f"{why} There it also brings {listed(more)}." if more else why
        case Build() | Upgrade():
            return _why_build(state, reason)
        case Summon():
            return _why_summon(forecaster, move, reason)
        case Buy() if motive == "victory":
            return f"It completes the stock that the {title(name)} victory asks for."
        case Buy():
            return f"Without more {name} you cannot pay your next upkeep, and troops will desert."
        case March():
            return _why_march(forecaster, move, reason)
    return why_end(state, reason)


def _why_found(state: State, move: Found) -> str:
    far = state.board.distances(move.province)
    near = [
        name
        for name, at in state.provinces.items()
        if not ways.hostile(move.by, at) and 0 < far[name] <= 2
    ]
    why = f"It has {counted(len(near), 'unclaimed Province')} within two borders to settle."
    return f"{why} {sentences.faction(state.rules, move.faction)}".strip() if move.faction else why


def _counts_for(state: State, seat: str, place: Province) -> str:
    """A further sentence, if owning the Province is part of a victory that is open to the seat."""
    for name, victory in state.tables.victories.items():
        if (victory.share or place.name in victory.holds) and victories.open_to(state, seat, name):
            return f" It counts towards the {title(name)} victory."
    return ""


def _why_build(state: State, reason: Reason) -> str:
    motive, name, _ = reason
    if motive == "bonus":
        return sentences.bonus(state.rules, name)
    if motive == "victory":
        return f"It is a step towards the {title(name)} victory."
    verb = "summon" if motive == "unlock unit" else "build"
    return f"It is a step towards being able to {verb} {a(title(name))}."


def _why_summon(forecaster: Forecaster, move: Summon, reason: Reason) -> str:
    state, (motive, name, figure) = forecaster.state, reason
    rule_cache = rule_cache_of(state.rules)
    gain = rule_cache.fighters.get(move.unit)
    if motive == "expand" or gain is None:
        if state.provinces[name].garrison:
            return (
                f"Your army can beat the garrison of {apart(name)}, but only a Settler claims it."
            )
        return f"{apart(name)} is unclaimed, and no rival army bars the way to it."
    if motive == "garrison":
        return f"A rival could attack there next turn with strength {figure}, more than you have."
    if motive in ("block", "protect", "clear"):
        return f"{_aim(forecaster, move.by, reason)} Your army is still too weak."
    if motive == "breach":
        return f"This adds attack, and your rivals’ best Province has {figure} defence to beat."
    if not gain.strength and gain.defending:
        return f"The army there will be {gain.defending} stronger whenever it is attacked."
    if not gain.strength:
        return f"It adds {gain.attack} to the attack of the army there, which is what wins sieges."
    if motive == "keep pace":
        theirs, ours = (
            sum(rule_cache.force(army.units).strength for _, army in state.armies(seat))
            for seat in (name, move.by)
        )
        rival = forecaster.name(name)
        return f"The armies of {rival} have strength {theirs} in all, and yours have {ours}."
    loss = "" if state.tables.winner_loss_percent else " without loss"
    return f"The stronger army wins a battle{loss}, and only troops take a rival’s land."


def _aim(forecaster: Forecaster, seat: str, reason: Reason) -> str:
    """Why a party is wanted in a Province: to block, to protect or to clear."""
    state, (motive, name, strength) = forecaster.state, reason
    place = apart(name)
    if motive == "clear":
        return f"The garrison of {place} is worth beating, and that takes strength {strength}."
    sides = [
        each for each in state.survivors if on_side(state, seat, each) == (motive == "protect")
    ]
    bid = claims.soonest([bid for each in sides for bid in claims.bids(state, each)])
    assert bid is not None
    if motive == "protect":
        return (
            f"Your {title(bid.victory)} victory rests on {place}, "
            f"and it takes strength {strength} to hold that against the enemy."
        )
    rival = forecaster.name(bid.seat)
    return (
        f"{rival} is near the {title(bid.victory)} victory, and a siege of {place} sets that back."
    )


def _why_stop(forecaster: Forecaster, move: March, rival: str) -> str:
    state = forecaster.state
    countdowns = foresight.countdowns(state, rival)
    wins = [means(state, name) for name, turns in countdowns.items() if turns == 1]
    later = foresight.countdowns(forecaster.after(move).state, rival)
    does = "is one of the attacks that stop" if 1 in later.values() else "stops"
    return (
        f"{forecaster.name(rival)} would win by {listed(wins, 'or')} next turn, and this {does} it."
    )


def _why_fight(forecaster: Forecaster, move: March, fight: Clash) -> str:
    state = forecaster.state
    target = state.provinces[move.to]
    if not formulas.troops(state, fight.slain):
        return "The units there have no troop to defend them, so you will destroy them."
    if target.garrison:
        result = "clear the land for a Settler"
    elif target.owner and state.allied(move.by, target.owner):
        result = f"break the siege of your ally {forecaster.name(target.owner)}"
    else:
        result = "break the siege" if target.owner == move.by else "destroy that army"
    cost = f" It costs you {words.party(fight.lost)}." if fight.lost else ""
    return f"You will win the battle {fight.ours} to {fight.theirs}, and {result}.{cost}"


def _why_march(forecaster: Forecaster, move: March, reason: Reason) -> str:
    state, (motive, name, figure) = forecaster.state, reason
    place = apart(name)
    outcome = marching.foresee(state, move)
    if motive == "stop":
        return _why_stop(forecaster, move, name)
    if outcome.battle:
        return _why_fight(forecaster, move, outcome.battle)
    if outcome.test:
        later = forecaster.after(move)
        return later.siege(later.state.provinces[move.to], move.by, begins=True).outcome
    if motive in ("block", "protect"):
        return _aim(forecaster, move.by, reason)
    if motive == "post" and name:
        return f"Your troops can beat the garrison of {place} once they have gathered beside it."
    if motive == "trek" and state.provinces[name].garrison:
        return f"That is on the way to {place}, whose garrison your army can beat."
    if motive == "trek" and name == move.to:
        return "It is unclaimed, and can be settled next turn."
    arrives = name == move.to
    return {
        "trek": f"That is on the way to {place}, which is unclaimed.",
        "join": f"Your units there need help against a possible attack of strength {figure}.",
        "guard": f"A rival could enter it next turn with strength {figure}, unless it is held.",
        "flee": f"Where they stand, a rival could beat them next turn with strength {figure}.",
        "advance": f"From there they can go on to {place}, which they are strong enough to take.",
        "clear": f"From there they can go on to {place}, whose garrison they can beat.",
        "hunt": f"From there they can go after the weaker rival army in {place}.",
        "rally": f"They {'join' if arrives else 'can go on to'} your main army in {place}, and "
        "only troops that stand together fight together.",
        "return": f"In {place} you can summon more troops to join them.",
    }.get(motive, "That is the best place for them to end the turn.")


def why_end(state: State, reason: Reason) -> str:
    rule_cache = rule_cache_of(state.rules)
    if countdowns := foresight.countdowns(state, state.turn):
        name = min(countdowns, key=countdowns.__getitem__)
        when = counted(countdowns[name], "turn")
        return f"As things stand you win by {means(state, name)} in {when}."
    if saving_for := reason[1]:
        return f"Keep what you have left: you are saving for the {title(saving_for)} victory."
    for province, _ in state.armies(state.turn):
        if province.siege:
            return f"Your siege of {apart(province.name)} goes on only as turns pass."
    if any(rule_cache.force(army.ready).troops for _, army in state.armies(state.turn)):
        return "Your troops are best where they are, and nothing you can afford is worth it now."
    return "No troop is ready to march, and nothing you can afford is worth its cost now."
