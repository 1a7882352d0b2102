"""What `normal` would do next, and the reason that it had."""

from random import Random

from crownlands.bots import Advice
from crownlands.core.match import Seen
from crownlands.core.moves import plain
from crownlands.core.prose import apart, counted, listed, title
from crownlands.games.colonise.bots import advisor as field_advisor
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.engine import economy
from crownlands.games.colonise.presentation import words as field_words
from crownlands.games.nanoregent.bots import advisor as court_advisor
from crownlands.games.nanoregent.engine import burning, outcomes, pools
from crownlands.games.nanoregent.engine.moves import Declare, Edict, Renew, Reveal, Shift
from crownlands.games.regency.bots.evaluate.decrees import (
    DecreeEvaluator,
    Motive,
    ValuedDecree,
)
from crownlands.games.regency.bots.evaluate.evaluator import Evaluator
from crownlands.games.regency.bots.normal import awaited, claim, found
from crownlands.games.regency.bots.plan.budget import DecreeBudget
from crownlands.games.regency.bots.plan.drafting import draft
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine.month import months_left
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.words import Voice

_REASONS: dict[Motive, str] = {
    "recruit": "A levy brings your troops in {province} to {0}, and costs no resources.",
    "hold": "A rival could attack {province} with strength {1}, and you would defend with {0}.",
    "thin": "The army in {province} would lose {0} of its {1} troops without a battle.",
    "weaken": "The army in {province} would defend with {0}, and you can attack it with {1}.",
    "blunt": "The army in {province} would attack with {0}, too little to beat your {1}.",
    "tax": "Your Provinces would pay {goods} more this month.",
    "trap": "The army in {province} could not flee, and you can attack it {0} to {1}.",
    "shield": "The army in {province} moves before you, and could beat yours {0} to {1}.",
    "delay": "The army in {province}, with strength {0} ready, could not march this month.",
    "produce": "{province} will give you {goods} more every turn.",
    "fortify": "{province} would have {0} defence, and the army beside it has only {1} attack.",
    "hasten": "{province} would fall after {1} more turns of siege, instead of {0}.",
    "storm": "{province} would fall at your next siege test, instead of after {0} more.",
    "claim": "{province} would be yours at once, with no Settler to summon and march there.",
    "seize": "{province} has no units and no defence, so it can be yours without a siege.",
}


def advise(seen: Seen) -> Advice:
    """Advice for an awaited seat, on the map or at court."""
    state, seat, style = awaited(seen), seen.seat, Style()
    if not state.at_court:
        return field_advisor.advice(state.field, seat, style.in_field(state.regency), seen.names)
    rng = Random(f"{seat} {state.month}")
    if state.phase == "setup":
        return _founding(state, seat, style, rng)
    if state.phase == "declare":
        return _declaring(state, Voice({}, seat, seen.names), style, rng)
    if state.current is None:
        return _revealing(state, seat)
    return court_advisor.contesting(Evaluator(state, seat, style))


def _founding(state: State, seat: str, style: Style, rng: Random) -> Advice:
    move = found(state, seat, style, rng)
    stats = listed(f"{points} {title(stat)}" for stat, points in move["stats"].items() if points)
    why = "Each decree is paid for from one Stat, so points spread too thinly buy none."
    return Advice(move, f"Set up your court with {stats}", why)


def _declaring(state: State, voice: Voice, style: Style, rng: Random) -> Advice:
    seat = voice.reader
    if state.countries[seat].free_aspects:
        move = claim(state, seat, rng)
        why = "It is free now, and is lost once you declare."
        return Advice(plain(move), f"Claim the Aspect {move.aspect}", why)
    budget = DecreeBudget(state, seat, style, DecreeEvaluator(state, seat, style).options())
    if chore := budget.chore():
        return _chore(state, budget, chore)
    hand = draft(state, seat, style, budget, rng)
    declared = plain(Declare(seat, hand))
    if not hand:
        why = "No decree that you can pay for now is worth its price, and points keep."
        if months_left(state) == 1:
            why = "It is the last month, and no decree that you can pay for would help now."
        return Advice(declared, "Declare nothing this month", why)
    what = ", then ".join(_deed(voice, edict) for edict in hand)
    chosen = budget.chosen
    why = _reason(state, seat, chosen[0]) if chosen else _support_reason(state, voice, hand[0])
    return Advice(declared, what[0].upper() + what[1:], why)


def _chore(state: State, budget: DecreeBudget, move: Renew | Shift) -> Advice:
    if isinstance(move, Renew):
        stat = move.stats[0]
        what = f"Add your income to {listed(map(title, dict.fromkeys(move.stats)))}"
    else:
        stat = move.to
        what = f"Shift a point from {title(move.source)} to {title(stat)}"
    if (decree := budget.purpose(stat)) is None:
        return Advice(plain(move), what, "No decree needs one Stat more than another.")
    worth_now = any(valued.decree == decree for valued in budget.chosen)
    when = "is worth declaring this month" if worth_now else "may soon be of use"
    price = burning.total(state.outcomes[decree].price)
    return Advice(plain(move), what, f"{title(decree)} costs {price} {title(stat)}, and {when}.")


def _deed(voice: Voice, edict: Edict) -> str:
    aim = voice.aim(plain(Declare(voice.reader, [edict]))["edicts"][0])
    return f"{aim} with {counted(sum(edict.points.values()), 'point')}"


def _reason(state: State, seat: str, valued: ValuedDecree) -> str:
    field, aim = state.field, valued.aim
    gain = economy.tax(field, seat)
    if aim.building:
        level = field.provinces[aim.province].buildings[aim.building]
        gain = rule_cache_of(field.rules).gain(aim.building, level).income
    names = {"province": apart(aim.province), "goods": field_words.goods(gain)}
    return _REASONS[valued.motive].format(*valued.figures, **names)


def _support_reason(state: State, voice: Voice, edict: Edict) -> str:
    if edict.outcome == "create":
        return "An Aspect can be grown and turned into Stats, and no rival has been spending yours."
    if edict.outcome == "increase":
        cost = counted(burning.total(outcomes.price(state, edict)), "point")
        return f"It costs {cost} and gives up to {state.rules.aspects.increase}, for more Stats."
    payer = next(iter(edict.points))
    whose = voice.whose(edict.target or voice.reader)
    return f"Only Stats pay for decrees, and {whose} Aspect {pools.label(payer)} pays for this one."


def _revealing(state: State, seat: str) -> Advice:
    hand = state.edicts[seat]
    decrees = state.regency.in_force
    index = next((n for n, edict in enumerate(hand) if edict.outcome not in decrees), 0)
    if len(hand) == 1:
        why = "It is your last sealed edict."
    elif hand[index].outcome not in decrees and any(edict.outcome in decrees for edict in hand):
        why = "Points that a rival spends against it cannot then oppose your decree."
    else:
        why = "Nothing speaks for another order than the one in which you wrote them."
    return Advice(plain(Reveal(seat, index)), f"Reveal “{hand[index].title}”", why)
