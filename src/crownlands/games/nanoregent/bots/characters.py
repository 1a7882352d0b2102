"""The variations on `normal`: its styles, `easy`, and the bots with one fixed strategy."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from collections.abc import Sequence
from random import Random

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import STAT, PlannedEdict
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.plan import contests
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine import ending, settling
from crownlands.games.nanoregent.engine.moves import Allow, Press, Withdraw

HOSTILITY = 0.25
"""The chance, each month, that `easy` invades somebody."""
IDLENESS = 0.3
"""The chance that it leaves a card blank, after its first."""
FAIR_GAP = 1
"""By how many points a fixed strategy may be outnumbered, and still fight."""


class Rusher(NormalBot):
    """Invades more readily than the others, and needs no excuse."""

    style = Style(restraint=4.0, ardour=0.7, modesty=8.0, bluff=0.1, spite=0.0)


class Builder(NormalBot):
    """Gathers Resources and founds Cities, and seldom starts a war."""

    style = Style(restraint=10.0, ardour=-0.7, industry=0.8, bluff=0.03, spite=0.0)


class Turtle(NormalBot):
    """Keeps a large reserve, and strikes at those who drop their guard."""

    style = Style(restraint=14.0, ardour=-1.0, zeal=3.0, vigilance=1.8, bluff=0.04, spite=0.03)


class Diplomat(NormalBot):
    """Prefers intrigue and embargoes to war, and works against the leader."""

    style = Style(rivalry=0.6, restraint=6.0, ardour=-1.5, guile=1.5, spite=0.15)


class FixedStrategyBot(NormalBot):
    """A bot that plans by one idea, and answers by rules of thumb.

    It opposes what would take a Holding if it has a fair chance, and withdraws when outbid.
    """

    margin = 3
    """By how much it outbids an attack, if it can."""

    def answer(self, evaluator: Evaluator) -> Move:
        state, seat = evaluator.state, evaluator.seat
        current = settling.on_table(state)
        attack = settling.strength(current)
        if defence := settling.defence_strength(current):
            return Withdraw(seat) if defence > attack + FAIR_GAP else Press(seat)
        means = contests.defence_means(state, seat)
        hurts = current.edict.target and current.edict.outcome in evaluator.model.takes
        if not hurts or means is None or means.most < attack - FAIR_GAP:
            return Allow(seat)
        ruinous = "territory" in means.price or "cities" in means.price
        return Allow(seat) if ruinous else means.oppose(state, seat, attack + self.margin)


class EasyBot(FixedStrategyBot):
    """Tends its own country, and now and then tries a small invasion."""

    margin = 0

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        model, own = evaluator.model, evaluator.countries[evaluator.seat]
        outcomes = ["increase" if 0 < own.aspects < own.ceiling else "create"]
        if own.stats + own.aspects > model.sure:
            outcomes += ["territory", "cities" if model.possible("cities", own) else "resources"]
        rng.shuffle(outcomes)
        edicts = [PlannedEdict(each, "", model.sure + rng.randint(0, 1)) for each in outcomes]
        rivals = [rival for rival in evaluator.countries if rival != evaluator.seat]
        landed = [rival for rival in rivals if evaluator.countries[rival].territory]
        if landed and len(outcomes) > 1 and rng.random() < HOSTILITY:
            invasion = PlannedEdict("territory", rng.choice(landed), model.sure + rng.randint(0, 2))
            edicts.insert(0, invasion)
        return edicts[: max(1, model.rules.edicts.per_month - (rng.random() < IDLENESS))]


class Invader(FixedStrategyBot):
    """Throws every point, and its victim's Aspects, at the leading rival."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        state = evaluator.state
        rivals = [rival for rival in state.seats if rival != evaluator.seat]
        rng.shuffle(rivals)
        victim = max(rivals, key=lambda rival: ending.score(state.rules, state.countries[rival]))
        # Only a limit on one edict's points leaves any for a second.
        waves = state.rules.edicts.per_month if state.rules.edicts.max_points else 1
        return [PlannedEdict("territory", victim, evaluator.model.most)] * waves


class Farmer(FixedStrategyBot):
    """Grows its Aspects, turns them into land when they are ripe, and attacks nobody."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        model, own = evaluator.model, evaluator.countries[evaluator.seat]
        aspects, price, outcomes = own.aspects, model.prices["territory"], []
        for _ in range(model.rules.edicts.per_month):
            if not evaluator.months:
                outcomes.append("territory" if aspects + own.stats >= price else STAT)
            elif aspects > price:
                outcomes.append("territory")
                aspects -= price
            elif aspects and aspects < own.ceiling:
                outcomes.append("increase")
                aspects += 1
            else:
                outcomes.append("create")
        return [PlannedEdict(outcome, "", model.sure) for outcome in outcomes]
