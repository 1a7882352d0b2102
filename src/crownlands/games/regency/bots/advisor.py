"""What `normal` would do next, and the reason that it had."""

# Not compiled: it runs once for a hint.

from random import Random

from crownlands.bots import Advice
from crownlands.core.match import Seen
from crownlands.core.moves import as_dict
from crownlands.core.prose import apart, counted, listed, title
from crownlands.games.colonise.bots import advisor as field_advisor
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.presentation import words as field_words
from crownlands.games.nanoregent.bots import advisor as court_advisor
from crownlands.games.nanoregent.bots.open_advice import design_purpose
from crownlands.games.nanoregent.bots.plan.pledging import declaration
from crownlands.games.nanoregent.engine import burning, outcomes, pools
from crownlands.games.nanoregent.engine.moves import Declare, Edict, Renew, Shift
from crownlands.games.nanoregent.engine.state import WORLD
from crownlands.games.nanoregent.presentation.words import pool_name
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator, ValuedDecree
from crownlands.games.regency.bots.evaluate.evaluator import Evaluator
from crownlands.games.regency.bots.normal import awaited, claim, found
from crownlands.games.regency.bots.plan.alliances import pledges, runaway
from crownlands.games.regency.bots.plan.budget import DecreeBudget
from crownlands.games.regency.bots.plan.drafting import draft
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.month import months_left
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.words import Voice


def advise(seen: Seen) -> Advice:
    """Advice for an awaited seat, on the map or at court."""
    state, seat, style = awaited(seen), seen.seat, Style()
    if not state.at_court:
        return field_advisor.advice(state.field, seat, style.in_field(state.regency), seen.names)
    state, rng = state.copy(), Random(f"{seat} {state.month}")
    court_advisor.name_countries(state, seen.names)
    if state.phase == "setup":
        return _founding(state, seat, style, rng)
    if state.phase == "declare":
        return _declaring(state, Voice({}, seat, seen.names), style, rng)
    if state.current is None:
        return _revealing(state, seat)
    return court_advisor.contest_advice(Evaluator(state, seat, style))


def _founding(state: State, seat: str, style: Style, rng: Random) -> Advice:
    move = found(state, seat, style, rng)
    stats = listed(f"{points} {title(stat)}" for stat, points in move["stats"].items() if points)
    why = "Each decree is paid for from one Stat, so points spread too thinly buy none."
    return Advice(move, f"Set up your court with {stats}", why)


def _declaring(state: State, voice: Voice, style: Style, rng: Random) -> Advice:
    seat = voice.reader
    if state.countries[seat].free_aspects:
        return court_advisor.housekeeping_advice(claim(state, seat, rng))
    budget = DecreeBudget(state, seat, style, DecreeEvaluator(state, seat, style).options())
    if chore := budget.chore():
        return _chore(state, budget, chore)
    hand = draft(state, seat, style, budget, rng)
    why = "No decree that you can pay for now is worth its price, and points keep."
    if budget.chosen:
        why = _reason(state, seat, budget.chosen[0])
    elif hand:
        why = _support_reason(state, voice, hand[0])
    elif months_left(state) == 1:
        why = "It is the last month, and no decree that you can pay for would help now."
    deeds = [voice.aim(edict) for edict in as_dict(Declare(seat, hand))["edicts"]]
    made = pledges(state, seat, style, hand)
    if made and (leader := runaway(state, seat, style)):
        why += (
            f" The lead on the map is with {voice.who(leader)}, so the rest should stand together."
        )
    return court_advisor.declaring_advice(state, declaration(seat, hand, made), deeds, why)


def _chore(state: State, budget: DecreeBudget, move: Renew | Shift) -> Advice:
    stat = move.stats[0] if isinstance(move, Renew) else move.to
    why = "No decree needs one Stat more than another."
    if decree := budget.purpose(stat):
        worth_now = any(valued.decree == decree for valued in budget.chosen)
        when = "is worth declaring this month" if worth_now else "may soon be of use"
        price = burning.total(state.outcomes[decree].price)
        why = f"{title(decree)} costs {price} {title(stat)}, and {when}."
    return court_advisor.housekeeping_advice(move)._replace(why=why)


def _reason(state: State, seat: str, valued: ValuedDecree) -> str:
    field, aim = state.field, valued.aim
    gain = decrees.tax(field, seat)
    if aim.building:
        place = field.provinces[aim.province]
        gain = rule_cache_of(field.rules).gain_at(field, place, aim.building).income
    names = {"province": apart(aim.province), "goods": field_words.goods(gain)}
    return valued.motive.format(*valued.figures, **names)


def _support_reason(state: State, voice: Voice, edict: Edict) -> str:
    if edict.changes:
        return f"{design_purpose(state, voice.reader, edict)}."
    if edict.outcome == "create":
        return "An Aspect can be grown and turned into Stats, and no rival has been spending yours."
    if edict.outcome == "increase":
        cost = counted(burning.total(outcomes.price(state, edict)), "point")
        return f"It costs {cost} and gives up to {state.rules.aspects.increase}, for more Stats."
    payer = next(iter(edict.points))
    whose = voice.whose(WORLD if pools.is_worlds(payer) else edict.target or voice.reader)
    return f"Only Stats pay for decrees, and {whose} Aspect {pool_name(payer)} pays for this one."


def _revealing(state: State, seat: str) -> Advice:
    is_decree = [edict.outcome in state.regency.in_force for edict in state.edicts[seat]]
    index, why = 0, "Nothing speaks for another order than the one in which you wrote them."
    if any(is_decree) and not all(is_decree):
        index = is_decree.index(False)
        why = "Points that a rival spends against it cannot then oppose your decree."
    return court_advisor.revealing_advice(state, seat, index, why)
