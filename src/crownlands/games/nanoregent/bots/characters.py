"""The variations on `normal`: its styles, `easy`, and the bots with one fixed strategy."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from collections.abc import Sequence
from random import Random

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import STAT, PlannedEdict
from crownlands.games.nanoregent.bots.evaluate.relations import Relations, effect_on
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.plan import contests, designing, pledging
from crownlands.games.nanoregent.bots.plan.drafting import ruinous
from crownlands.games.nanoregent.bots.style import Style, Ties
from crownlands.games.nanoregent.engine import ending, settling
from crownlands.games.nanoregent.engine.moves import Allow, Edict, Pledge, Press, Withdraw

HOSTILITY = 0.25
"""The chance, each month, that `easy` invades somebody."""
IDLENESS = 0.3
"""The chance that it leaves a card blank, after its first."""
INVENTION = 0.25
"""The chance that it writes an edict of its own design, when it has no friend or foe to answer."""
FAIR_GAP = 1
"""By how many points a fixed strategy may be outnumbered, and still fight."""


class Rusher(NormalBot):
    """Invades more readily than the others, and needs no excuse."""

    style = Style(
        restraint=4.0,
        ardour=0.7,
        modesty=8.0,
        bluff=0.1,
        spite=0.0,
        ties=Ties(loyalty=2.0, fidelity=0.0, vengeance=2.5, mercy=2.0, courtship=1.2, honour=2.0),
    )


class Builder(NormalBot):
    """Gathers Resources and founds Cities, and seldom starts a war."""

    style = Style(
        restraint=10.0,
        ardour=-0.7,
        industry=0.8,
        bluff=0.03,
        spite=0.0,
        ties=Ties(memory=0.65, vengeance=0.5, reprisal=1.0, courtship=2.6),
    )


class Turtle(NormalBot):
    """Keeps a large reserve, and strikes at those who drop their guard."""

    style = Style(
        restraint=14.0,
        ardour=-1.0,
        zeal=3.0,
        vigilance=1.8,
        bluff=0.04,
        spite=0.03,
        ties=Ties(memory=0.9, loyalty=16.0, fidelity=0.9, honour=6.0),
    )


class Diplomat(NormalBot):
    """Prefers intrigue and embargoes to war, and works against the leader."""

    style = Style(
        rivalry=0.6,
        restraint=6.0,
        ardour=-1.5,
        guile=1.5,
        spite=0.15,
        ties=Ties(fidelity=0.0, rally=5.0, reprisal=3.5, courtship=3.2),
    )


class FixedStrategyBot(NormalBot):
    """A bot that plans by one idea, and answers by rules of thumb.

    It opposes what would take a Holding or harm it by design if it has a fair chance, calls every
    pledge that it has, and withdraws when outbid.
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
        if means is not None and ruinous(means.price):
            means = None
        edict, aid = current.edict, contests.aid_on_offer(state, seat)
        takes = edict.target and edict.outcome in evaluator.model.takes
        hurts = takes or (edict.changes and effect_on(state, edict) <= -1)
        lead = attack - settling.aid_strength(aid)
        if not hurts or (means.most if means else 0) < lead - FAIR_GAP or not (means or aid):
            return Allow(seat)
        return contests.defence(state, seat, means, max(0, lead + self.margin), list(aid))

    def promises(self, evaluator: Evaluator, hand: list[Edict]) -> list[Pledge]:
        return []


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
        if evaluator.relations is not None:
            edicts = self._with_feeling(evaluator, evaluator.relations, edicts, rng)
        return edicts[: max(1, model.rules.edicts.per_month - (rng.random() < IDLENESS))]

    def _with_feeling(
        self, evaluator: Evaluator, relations: Relations, edicts: list[PlannedEdict], rng: Random
    ) -> list[PlannedEdict]:
        """The edicts, sparing its friends, and led by a simple design that answers a rival."""
        model, own = evaluator.model, evaluator.countries[evaluator.seat]
        edicts = [each for each in edicts if relations.warmth.get(each.target, 0) <= 0]
        creditor = max(relations.debt, key=relations.debt.__getitem__)
        foe = max(relations.warmth, key=relations.hostility)
        keys: tuple[str, ...] = ()
        target = ""
        if relations.debt[creditor] > 1 / 2:
            keys, target = designing.GIFTS[:1], creditor
        elif relations.hostility(foe) > 0 and rng.random() < HOSTILITY:
            keys, target = designing.SABOTAGE[:1], foe
        elif own.banes:
            keys = designing.SHAKING_OFF[:1]
        elif own.aspects > 1 and rng.random() < INVENTION:
            keys = designing.AT_HOME[:1]
        return [
            PlannedEdict(k, target, model.sure) for k in designing.allowed(model, keys)
        ] + edicts

    def promises(self, evaluator: Evaluator, hand: list[Edict]) -> list[Pledge]:
        """A few points for its best friend, whatever it may need itself."""
        state, relations = evaluator.state, evaluator.relations
        if relations is None or not state.rules.edicts.pledges:
            return []
        friend = max(relations.warmth, key=relations.warmth.__getitem__)
        pledge = pledging.written(state, evaluator.seat, friend, evaluator.model.sure, hand, [])
        return [pledge] if pledge and relations.warmth[friend] > 0 else []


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
