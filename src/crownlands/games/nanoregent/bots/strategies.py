"""Bots that each press one idea as far as it goes, to find out whether a ruleset rewards it."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import UNSET, convert
from msgspec.structs import replace

from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.characters import Invader
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import PlannedEdict, rule_model
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.turn import Turn
from crownlands.games.nanoregent.engine import burning, custom, declaring, ending, outcomes, pools
from crownlands.games.nanoregent.engine.moves import Allow, Declare, Edict, EdictChange, Pledge
from crownlands.games.nanoregent.engine.ruleset import CUSTOM
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import allocator

OATH = "Sworn "
"""Friends know one another by this beginning to their countries' names."""


class Skirmisher(Invader):
    """Makes two small invasions a month, and keeps the rest in reserve."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        return [super().plan(evaluator, rng)[0]._replace(points=evaluator.model.sure)] * 2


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
        return as_dict(Declare(seat, hand, self.pledges(turn, hand) or UNSET))

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        """The edicts that it wants, best first. Each that it can pay for joins `hand` at once."""
        yield from usual

    def pledges(self, turn: Turn, hand: list[Edict]) -> list[Pledge]:
        return []


class Thief(SchemingBot):
    """Buys land with its rivals' Aspects and the world's, for as long as there are any."""

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        state, seat = turn.state, turn.seat
        for left in range(state.rules.edicts.per_month, 0, -1):
            spent = declaring.allocated(hand)
            loot = {aim: _loot(state, seat, aim, spent) for aim in (None, *state.rivals(seat))}
            target = max(loot, key=lambda aim: sum(loot[aim].values()))
            # With no target, the pools are shared out between the cards that are left.
            share = dict([*loot[target].items()][:: 1 if target else left])
            if share and sum(share.values()) >= state.rules.price.territory:
                yield Edict("Poach", share, "territory", target or UNSET)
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
    """Gives its gains to another of its kind, pledges to it, and never opposes it."""

    def decide(self, turn: Turn) -> Json:
        state, seat = turn.state, turn.seat
        if state.current and state.current.by == friend_of(state, seat):
            return as_dict(Allow(seat))
        move = super().decide(turn)
        if move["do"] == "setup" and len(name := OATH + seat) <= state.rules.table.name_length:
            return move | {"name": name}
        return move

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        state, friend = turn.state, friend_of(turn.state, turn.seat)
        for edict in usual:
            if friend is None or edict.target not in (UNSET, friend):
                yield edict
                continue
            gains = _gains(state, turn.seat, edict)
            if gains and state.rules.edicts.changes:
                changes = [EdictChange(friend, pool, 1) for pool in gains]
                yield Edict("For a friend", {}, CUSTOM, friend, changes=changes)
            elif not edict.target:
                yield edict

    def pledges(self, turn: Turn, hand: list[Edict]) -> list[Pledge]:
        state, seat, friend = turn.state, turn.seat, friend_of(turn.state, turn.seat)
        if friend is None or not state.rules.edicts.pledges:
            return []
        free = declaring.pledgeable(state, seat, declaring.allocated(hand))
        stats = [pool for pool in free if pool not in state.holdings]
        points = allocator.padded(state, {}, stats, free, sum(map(free.__getitem__, stats)) // 2)
        return [Pledge(friend, points)] if points else []


def friend_of(state: State, seat: str) -> str | None:
    """The seat's partner. Sworn countries pair off in seat order."""
    names = state.names()
    sworn = [each for each in state.seats if names.get(each, "").startswith(OATH)]
    partner = sworn.index(seat) ^ 1 if seat in sworn else len(sworn)
    return sworn[partner] if partner < len(sworn) else None


def _gains(state: State, seat: str, edict: Edict) -> list[str]:
    """The Stats and Holdings that the edict would win its declarer, if a gift could give them."""
    changes = edict.changes or [EdictChange(seat, edict.outcome, 1)]
    won = [each.pool for each in changes if each.country == seat and each.amount > 0]
    return [pool for pool in won if ":" not in pool and pool in custom.changeable(state, seat)]


def _loot(state: State, seat: str, target: str | None, spent: Points) -> Points:
    """The Aspects, besides its own, that the seat could put behind an edict with this target."""
    free = declaring.free_points(state, seat, target, "territory", spent)
    return {pool: n for pool, n in free.items() if pools.holder_of(pool) not in (None, seat)}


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
