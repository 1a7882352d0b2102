"""A suggested move and its reason: what `normal` would do, without its temperament."""

# Not compiled: it is seldom run.

from collections.abc import Mapping
from random import Random

from msgspec import to_builtins

from crownlands.bots import Advice
from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.prose import counted, listed, title
from crownlands.games.nanoregent.bots import open_advice
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.habits import own_reserve
from crownlands.games.nanoregent.bots.plan import contests, housekeeping, pledging
from crownlands.games.nanoregent.bots.plan.drafting import draft
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.style import UNTIED, Style
from crownlands.games.nanoregent.bots.turn import awaited
from crownlands.games.nanoregent.engine import (
    burning,
    contesting,
    custom,
    moves,
    outcomes,
    pools,
    settling,
)
from crownlands.games.nanoregent.engine.entries import Defence
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation.words import Voice, aspect, pool_name

IMPARTIAL = Style(restraint=0.0, zeal=0.0, bluff=0.0, spite=0.0, whim=0.0, ties=UNTIED)


def advise(seen: Seen) -> Advice:
    """Advice for an awaited seat. It reads no sealed edict but the seat's own."""
    state, seat = awaited(seen).copy(), seen.seat
    name_countries(state, seen.names)
    rng = Random(f"{seat} {state.month}")
    if state.phase == "setup":
        return _founding(state, seat, rng)
    if state.phase == "declare":
        if chore := housekeeping.next_chore(state, seat, IMPARTIAL, rng):
            return housekeeping_advice(chore)
        return _declaring(Evaluator(state, seat, IMPARTIAL), rng)
    if state.current is None:
        return _revealing(state, seat)
    return contest_advice(Evaluator(state, seat, IMPARTIAL))


def name_countries(state: State, names: Mapping[str, str]) -> None:
    """Give each country that has no name of its own the one by which the table knows its seat."""
    for seat, country in state.countries.items():
        if country.name == seat:
            country.name = names.get(seat, seat)


def contest_advice(evaluator: Evaluator) -> Advice:
    """Whether to oppose the edict on the table, or to press it."""
    move = contests.answer(evaluator)
    defending = settling.on_table(evaluator.state).step == "oppose"
    return _defending(evaluator.state, move) if defending else _pressing(evaluator.state, move)


def _founding(state: State, seat: str, rng: Random) -> Advice:
    move = housekeeping.found(state, seat, rng)
    holdings = move["holdings"]
    land, cities = holdings["territory"], counted(holdings["cities"], "City")
    why = "Only Cities bring income, and each needs a Territory to stand on."
    return Advice(move, f"Found {move['name']} with {land} Territory and {cities}", why)


def housekeeping_advice(move: Move) -> Advice:
    """The words for a move that places income, claims an Aspect or shifts a point."""
    if isinstance(move, moves.Renew):
        what = f"Add your income to {listed(map(title, dict.fromkeys(move.stats)))}"
        why = "Income must be placed before you declare, and a point counts the same in any Stat."
    elif isinstance(move, moves.Claim):
        what = f"Claim the Aspect {aspect(move.aspect)}"
        why = "It is free now, and is lost once you declare."
    else:
        assert isinstance(move, moves.Shift)
        what = f"Shift a point from {pool_name(move.source)} to {title(move.to)}"
        why = "Rivals can spend your Aspects, but never your Stats."
    return Advice(as_dict(move), what, why)


def declaring_advice(state: State, move: moves.Declare, deeds: list[str], why: str) -> Advice:
    """The advice to declare a hand, given the words for what each of its edicts does."""
    sizes = [counted(sum(edict.points.values()), "point") for edict in move.edicts]
    what = ", then ".join(map("{} with {}".format, deeds, sizes))
    if move.pledges:
        pledged = listed(open_advice.pledge_deed(state, pledge) for pledge in move.pledges)
        what = f"{what or 'declare no edict'}, and {pledged}"
        why += f" {open_advice.pledge_reason(state, move.by, move.pledges, why)}"
    what = what or "declare nothing this month"
    return Advice(as_dict(move), what[0].upper() + what[1:], why)


def revealing_advice(state: State, seat: str, index: int, why: str) -> Advice:
    """The advice to reveal one sealed edict. The last needs no reason."""
    hand = state.edicts[seat]
    why = why if len(hand) > 1 else "It is your last sealed edict."
    return Advice(as_dict(moves.Reveal(seat, index)), f"Reveal “{hand[index].title}”", why)


def _declaring(evaluator: Evaluator, rng: Random) -> Advice:
    state, seat, planner = evaluator.state, evaluator.seat, MonthPlanner(evaluator, rng)
    edicts = draft(evaluator, planner.best().edicts, rng)
    edicts.sort(key=lambda edict: not edict.target)
    made = pledging.pledges(evaluator, edicts)
    move = pledging.declaration(seat, edicts, made)
    if not edicts:
        why = "No edict that you can pay for is worth its price and the points that it ties up."
        return declaring_advice(state, move, [], why)
    # An attack says most about a hand, and failing that, a City.
    chief = max(edicts, key=lambda edict: (bool(edict.target), edict.outcome == "cities"))
    if chief.changes:
        why = open_advice.design_purpose(state, seat, chief)
    elif chief.target:
        why = _hostile_purpose(planner, chief, edicts)
    else:
        why = _purpose(evaluator, chief)
    if (reserve := own_reserve(evaluator, seat, edicts) - _set_aside(edicts, made)) > 0:
        why += f", and you keep at least {counted(reserve, 'point')} for defence."
    else:
        why += ", though it leaves you no Stats to defend with."
    return declaring_advice(state, move, [_deed(state, seat, edict) for edict in edicts], why)


def _set_aside(edicts: list[Edict], made: list[moves.Pledge]) -> int:
    """The points that sacrifices and pledges keep out of a defence."""
    taken = [*map(custom.sacrifices, edicts), *(pledge.points for pledge in made)]
    return sum(sum(points.values()) for points in taken)


def _deed(state: State, seat: str, edict: Edict) -> str:
    rival = state.countries[edict.target].name if edict.target else ""
    if edict.changes or edict.world:
        aim = Voice(state.names(), seat).aim(to_builtins(edict))
        poaches = rival and all(change.country == seat for change in edict.changes or ())
        return f"{aim} at the expense of {rival}" if poaches else aim
    if rival and outcomes.takes(state.rules, edict.outcome):
        return f"{'invade' if edict.outcome == 'territory' else 'raid'} {rival}"
    name = aspect(edict.aspect or "")
    deed = {
        "territory": "claim new Territory",
        "resources": "gather a Resource",
        "cities": "found a City",
        "create": f"create the Aspect {name}",
        "increase": f"strengthen the Aspect {name}",
    }.get(edict.outcome, f"raise {title(edict.outcome)}")
    return f"{deed} at the expense of {rival}" if rival else deed


def _purpose(evaluator: Evaluator, edict: Edict) -> str:
    """The reason for an edict that has no target."""
    model, own, outcome = evaluator.model, evaluator.countries[evaluator.seat], edict.outcome
    if edict.world:
        return "Any country may use the world’s Aspects, and nobody defends them"
    if outcome == "cities":
        countdown = pools.new_countdown(model.rules, resolving=True)
        pays = model.paydays(countdown, 0, evaluator.months) and model.rules.renew.income
        return f"A City scores {model.scores[outcome]}{' and brings income' if pays else ''}"
    if outcome == "resources" and own.resources < model.city_resources and evaluator.months:
        return f"A new City needs {counted(model.city_resources, 'Resource')}"
    if outcome == "territory" and own.territory == own.cities > 0 and not model.land_is_safe:
        return "With no spare Territory, one lost invasion would cost you a City"
    cost = counted(burning.total(outcomes.price(evaluator.state, edict)), "point")
    if outcome in HOLDINGS:
        kind = "Territory" if outcome == "territory" else "A Resource"
        return f"{kind} costs {cost} and scores {model.scores[outcome]}"
    if outcome == "increase":
        return f"Increasing an Aspect costs {cost} and gives up to {model.rules.aspects.increase}"
    if outcome == "create":
        return "An Aspect of your own can be increased in later months"
    return "A Stat point scores, and no rival can spend it"


def _hostile_purpose(planner: MonthPlanner, edict: Edict, hand: list[Edict]) -> str:
    evaluator, target = planner.evaluator, edict.target or ""
    name, theirs = evaluator.state.countries[target].name, evaluator.countries[target]
    if taken := evaluator.model.takeable(edict.outcome, theirs):
        waves = sum(each.target == target and each.outcome == "territory" for each in hand)
        if waves and theirs.cities > max(0, theirs.territory - waves):
            return f"{name} would lose a City if you took {min(waves, theirs.territory)} Territory"
        if target in planner.habits.reckless:
            return f"{name} kept almost nothing back for defence last month"
    if any(pools.holder_of(pool) == target for pool in edict.burn or ()):
        return f"The Aspects of {name} pay towards the price"
    if taken:
        return f"{name} would lose what you gain, unless a defence stops you"
    return f"It gains you {title(edict.outcome)} unless it is opposed by {name}"


def _revealing(state: State, seat: str) -> Advice:
    attacks = [index for index, edict in enumerate(state.edicts[seat]) if edict.target]
    why = "None of your edicts has a target, so take them in the order written."
    if attacks:
        why = "An attack that comes early may burn a rival's Aspects before they are spent."
    return revealing_advice(state, seat, min(attacks, default=0), why)


def _defending(state: State, move: Move) -> Advice:
    attack = settling.strength(settling.on_table(state))

    def stopped(defence: int) -> str:
        return _percent(1 - odds(state.rules, attack, defence).chance)

    if isinstance(move, moves.Oppose) and move.call:
        size, aid = sum(move.points.values()), contesting.aid(state, move.call)
        friends = listed(state.countries[friend].name for friend in move.call)
        defence = Defence(move.points, move.burn)
        burned = sum(settling.defence_burns(state.rules, defence).values())
        why = (
            f"The aid is {counted(settling.aid_strength(aid), 'point')}. Against {attack}, you "
            f"stop it {stopped(size + settling.aid_strength(aid))} of the time and burn "
            f"{burned or 'none'} of your own."
        )
        own = f", and add {counted(size, 'point')} of your own" * bool(size)
        return Advice(as_dict(move), f"Call on {friends}{own}", why)
    if isinstance(move, moves.Oppose):
        size = sum(move.points.values())
        why = (
            f"Against {counted(attack, 'point')}, that stops it {stopped(size)} of the time and"
            f" burns only {burning.total(burning.defence_price(state.rules))}."
        )
        return Advice(as_dict(move), f"Oppose with {counted(size, 'point')}", why)
    means, current = contests.defence_means(state, move.by), settling.on_table(state)
    aid = contests.aid_on_offer(state, move.by)
    most = (means.most if means else 0) + settling.aid_strength(aid)
    if open_advice.is_welcome(state, move.by, current):
        why = "It does your country nothing but good."
    elif not most:
        why = "You have too few points of your own free to oppose it."
    elif odds(state.rules, attack, most).chance > 0.5:
        why = (
            f"With {counted(most, 'point')}{', aid included,' * bool(aid)} against {attack}, you"
            f" would stop it {stopped(most)} of the time, which is not worth the price."
        )
    else:
        why = "It costs you less than the points that a defence would burn and tie up."
    return Advice(as_dict(move), "Allow it", why)


def _pressing(state: State, move: Move) -> Advice:
    current = settling.on_table(state)
    attack, defence = settling.strength(current), settling.defence_strength(current)
    facts = (
        f"With {counted(attack, 'point')} against {defence} you succeed"
        f" {_percent(odds(state.rules, attack, defence).chance)} of the time"
    )
    if isinstance(move, moves.Press):
        return Advice(as_dict(move), "Press on", f"{facts}, which is worth the price.")
    cost = counted(burning.total(burning.withdrawal_price(state.rules)), "point")
    return Advice(as_dict(move), "Withdraw", f"{facts}, and withdrawing burns only {cost}.")


def _percent(chance: float) -> str:
    """Never 0% or 100% for what is merely close."""
    return f"{min(0.99, max(0.01, chance)) if 0 < chance < 1 else chance:.0%}"
