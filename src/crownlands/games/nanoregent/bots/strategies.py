"""Bots with one fixed idea, which answer by rules of thumb."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import STAT, EdictModel
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.plan import answering
from crownlands.games.nanoregent.engine import ending, settling
from crownlands.games.nanoregent.engine.moves import Allow, Press, Withdraw


class Doctrinaire(NormalBot):
    """Opposes what would take a Holding if it has a fair chance, and withdraws when outbid."""

    margin = 3
    """By how much it outbids an attack, if it can."""

    @abstractmethod
    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]: ...

    def defend(self, judge: Judge, rng: Random) -> Move:
        state, seat = judge.state, judge.seat
        current, means = settling.on_table(state), answering.guard(state, seat)
        attack = sum(current.points.values())
        hurts = current.edict.target and current.edict.outcome in judge.terms.takes
        if not hurts or means is None or means.most < attack - 1:
            return Allow(seat)
        ruinous = "territory" in means.price or "cities" in means.price
        return Allow(seat) if ruinous else means.oppose(state, seat, attack + self.margin)

    def insist(self, judge: Judge) -> Move:
        current = settling.on_table(judge.state)
        defence = sum(current.defence.points.values()) if current.defence else 0
        outbid = defence - sum(current.points.values()) >= 2
        return Withdraw(judge.seat) if outbid else Press(judge.seat)


class Invader(Doctrinaire):
    """Throws every point, and its victim's Aspects, at the leading rival."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        state = judge.state
        rivals = [rival for rival in state.seats if rival != judge.seat]
        rng.shuffle(rivals)
        victim = max(rivals, key=lambda rival: ending.score(state.rules, state.countries[rival]))
        # Only a limit on one edict's points leaves any for a second.
        waves = state.rules.edicts.per_month if state.rules.edicts.max_points else 1
        return [EdictModel("territory", victim, judge.terms.most)] * waves


class Farmer(Doctrinaire):
    """Grows its Aspects, turns them into land when they are ripe, and attacks nobody."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        terms, own = judge.terms, judge.sheets[judge.seat]
        aspects, price, outcomes = own.aspects, terms.prices["territory"], []
        for _ in range(terms.rules.edicts.per_month):
            if not judge.months:
                outcomes.append("territory" if aspects + own.stats >= price else STAT)
            elif aspects > price:
                outcomes.append("territory")
                aspects -= price
            elif aspects and aspects < own.ceiling:
                outcomes.append("increase")
                aspects += 1
            else:
                outcomes.append("create")
        return [EdictModel(outcome, "", terms.sure) for outcome in outcomes]
