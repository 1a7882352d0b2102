"""Bots that each press one idea as far as it goes, to find out whether a ruleset rewards it."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

import dataclasses
from collections.abc import Iterator, Sequence
from random import Random

from msgspec import convert
from msgspec.structs import replace

from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import PlannedEdict, rule_model
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.plan import pledging
from crownlands.games.nanoregent.bots.plan.candidate import Candidate
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.style import UNTIED, Style
from crownlands.games.nanoregent.bots.turn import Turn
from crownlands.games.nanoregent.engine import burning, declaring, ending, outcomes, pools
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange
from crownlands.games.nanoregent.engine.ruleset import CUSTOM
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation import allocator

RUTHLESS = Style(restraint=0.0, bluff=0.0, spite=0.0, ties=UNTIED)
OATH = "Sworn "
"""Friends know one another by this beginning to their countries' names."""


class Skirmisher(NormalBot):
    """Makes small invasions wherever they may succeed, and keeps the rest in reserve."""

    style = dataclasses.replace(RUTHLESS, ardour=4.0)

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        return _SmallStakes(evaluator, rng).best().edicts


class _SmallStakes(MonthPlanner):
    def _stakes(self, candidate: Candidate, least: int, most: int) -> list[int]:
        return super()._stakes(candidate, least, min(most, max(least, self._model.sure + 1)))


class Thief(NormalBot):
    """Turns its rivals' Aspects into gains of its own, whenever they have any."""

    style = dataclasses.replace(RUTHLESS, guile=2.5)


class SchemingBot(NormalBot):
    """A bot that writes its own idea on its cards first, and plays as `normal` in all else."""

    def decide(self, turn: Turn) -> Json:
        move = super().decide(turn)
        if move["do"] != "declare":
            return move
        state, seat, hand = turn.state, turn.seat, list[Edict]()
        usual = convert(move["edicts"], list[Edict])
        for edict in self.wishes(turn, usual, hand):
            if (fitted := _fitted(state, seat, edict, hand)) is not None:
                hand.append(fitted)
            if len(hand) == state.rules.edicts.per_month:
                break
        made = self.promises(self.evaluator(state, seat), hand)
        return as_dict(pledging.declaration(seat, hand, made))

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        """The edicts that it wants, best first. Each that it can pay for joins `hand` at once."""
        yield from usual


class Saboteur(SchemingBot):
    """Spends a card each month on wearing down the leading rival, at that rival's expense."""

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        state, seat, rules = turn.state, turn.seat, turn.state.rules
        rivals = turn.rng.sample(state.rivals(seat), len(state.seats) - 1)
        victim = max(rivals, key=lambda rival: ending.score(rules, state.countries[rival]))
        stats = state.countries[victim].stats
        held = sorted(filter(stats.get, stats), key=lambda stat: -stats[stat])
        loot = sum(state.countries[victim].aspects.values())
        count = min(rules.edicts.changes, max(1, loot // max(1, rules.price.stat)))
        if changes := [EdictChange(victim, stat, -1) for stat in held[:count]]:
            yield Edict("Sabotage", {}, CUSTOM, victim, changes=changes)
        yield from usual


class Friend(SchemingBot):
    """Sends gifts and pledges to another of its kind, and fights everyone else beside it."""

    style = dataclasses.replace(
        RUTHLESS, ties=dataclasses.replace(UNTIED, loyalty=100.0, courtship=0.0, gratitude=1.0)
    )
    devotion = 0.8
    """What its friend's gains are worth against its own."""

    def decide(self, turn: Turn) -> Json:
        move = super().decide(turn)
        name = OATH + turn.seat
        fits = len(name) <= turn.state.rules.table.name_length
        return move | {"name": name} if move["do"] == "setup" and fits else move

    def evaluator(self, state: State, seat: str) -> Evaluator:
        evaluator = super().evaluator(state, seat)
        if friend := friend_of(state, seat):
            evaluator.shares[friend] = self.devotion
            if evaluator.relations is not None:
                evaluator.relations.swear(friend)
        return evaluator


def friend_of(state: State, seat: str) -> str | None:
    """The seat's partner. Sworn countries pair off in seat order."""
    names = state.names()
    sworn = [each for each in state.seats if names.get(each, "").startswith(OATH)]
    partner = sworn.index(seat) ^ 1 if seat in sworn else len(sworn)
    return sworn[partner] if partner < len(sworn) else None


def _fitted(state: State, seat: str, edict: Edict, hand: list[Edict]) -> Edict | None:
    """The edict as it is, or else paid for afresh from what the hand leaves, if that can be."""
    spent = declaring.allocated([*hand, replace(edict, points={})])
    if any(count > pools.size(state, seat, pool) for pool, count in spent.items()):
        return None
    free = declaring.free_points(state, seat, edict.target or None, edict.outcome, spent)
    price, title = outcomes.price(state, edict), edict.title[: state.rules.table.title_length]
    total = sum(edict.points.values())
    fits = all(count <= free.get(pool, 0) for pool, count in edict.points.items())
    if fits and 0 < total <= declaring.most_points(state.rules):
        return None if burning.lacking(edict.points, price) else replace(edict, title=title)
    order = allocator.cheapest_first(state, seat, free)
    paid = allocator.payment(state, order, free, price)
    if paid is None or (edict.outcome != "cities" and not paid.keys().isdisjoint(state.holdings)):
        return None
    points = allocator.padded(state, paid, order, free, max(total, rule_model(state.rules).sure))
    return replace(edict, title=title, points=points, burn=allocator.burn_list(paid))
