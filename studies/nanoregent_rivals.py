"""Bots for the NanoRegent studies. Most try one way of exploiting a ruleset."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import UNSET

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots import CasualBot, Invader, NormalBot
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import PlannedEdict
from crownlands.games.nanoregent.bots.plan.candidate import Candidate
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.strategies import Friend, SchemingBot, friend_of
from crownlands.games.nanoregent.bots.turn import Turn
from crownlands.games.nanoregent.engine import declaring, ending, pools
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import deeds


def growth(evaluator: Evaluator) -> PlannedEdict:
    own = evaluator.countries[evaluator.seat]
    return PlannedEdict(
        "increase" if 0 < own.aspects < own.ceiling else "create", "", evaluator.model.sure
    )


class Raider(Invader):
    """Splits every point between two invasions a month."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        attack = super().plan(evaluator, rng)[0]
        own, victim = evaluator.countries[evaluator.seat], evaluator.countries[attack.target]
        force = own.stats + own.aspects + evaluator.model.holdings(own) + victim.aspects
        return [attack._replace(points=force // 2), attack]


class Warlord(Invader):
    """Grows an Aspect to pay for its wars, and throws all else into one invasion."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        attack = super().plan(evaluator, rng)[0]
        if not evaluator.months:
            return [PlannedEdict("territory", "", evaluator.model.sure), attack]
        return [growth(evaluator)._replace(points=2), attack]


class Skirmisher(Invader):
    """Makes two small invasions of the leader a month, and keeps the rest in reserve."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        return [super().plan(evaluator, rng)[0]._replace(points=evaluator.model.sure)] * 2


class Opportunist(Invader):
    """Goes all in while its victim has Aspects to pay for it, and spends the rest on land."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        model, own = evaluator.model, evaluator.countries[evaluator.seat]
        attack, cards = super().plan(evaluator, rng)[0], model.rules.edicts.per_month
        loot, price = evaluator.countries[attack.target].aspects, model.prices["territory"]
        if loot >= price:
            force = own.stats + own.aspects + model.holdings(own) + loot
            return [attack._replace(points=force // cards)] * cards
        # Stats are kept until there are only just enough months left to spend them.
        if own.stats + own.aspects > price * (cards - 1) * evaluator.months + price:
            return [PlannedEdict("territory", "", model.sure)] * cards
        return self.leisure(evaluator)

    def leisure(self, evaluator: Evaluator) -> Sequence[PlannedEdict]:
        own = evaluator.countries[evaluator.seat]
        land = PlannedEdict("territory", "", evaluator.model.sure)
        if not evaluator.months:
            return [land, land]
        return (
            [land, growth(evaluator)]
            if own.aspects > 1
            else [growth(evaluator)] * (1 + own.aspects)
        )


class Miser(Opportunist):
    """Opens like the opportunist, and then never holds an Aspect that a rival could spend."""

    def leisure(self, evaluator: Evaluator) -> Sequence[PlannedEdict]:
        return [] if evaluator.months else super().leisure(evaluator)


class Mason(Miser):
    """A miser who builds Cities whenever it can afford them."""

    idle = 0
    """It starts none in so many last months."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        model, own = evaluator.model, evaluator.countries[evaluator.seat]
        usual = super().plan(evaluator, rng)
        if usual and usual[0].target:
            return usual
        if model.possible("cities", own):
            return [PlannedEdict("cities", "", model.sure)]
        if evaluator.months <= self.idle:
            return usual
        wanted = model.rules.price.city_resources - own.resources
        steps = ["territory"] * (own.territory <= own.cities) + ["resources"] * wanted
        return [
            PlannedEdict(step, "", model.sure) for step in steps[: model.rules.edicts.per_month]
        ]


class Founder(Mason):
    """A mason who builds only while a City has half the game in which to pay."""

    idle = 6


class Dove(NormalBot):
    """`normal`, forbidden to invade or raid."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        return _Peaceful(evaluator, rng).best().edicts


class _Peaceful(MonthPlanner):
    def _list_candidates(self, rng: Random) -> list[Candidate]:
        found = super()._list_candidates(rng)
        return [each for each in found if not each.contested]


class Hermit(NormalBot):
    """`normal`, forbidden to aim any Edict at a rival."""

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        return _Withdrawn(evaluator, rng).best().edicts


class _Withdrawn(MonthPlanner):
    def _list_candidates(self, rng: Random) -> list[Candidate]:
        return [each for each in super()._list_candidates(rng) if not each.target]


class Profiteer(SchemingBot):
    """`normal`, but it keeps its own points for as long as others' Aspects can buy it land."""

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


class Poacher(Profiteer):
    """A profiteer who passes once there are no Aspects left to take."""

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        return super().wishes(turn, [], hand)


def _loot(state: State, seat: str, target: str | None, spent: Points) -> Points:
    """The Aspects, besides its own, that the seat could put behind an edict with this target."""
    free = declaring.free_points(state, seat, target, "territory", spent)
    return {pool: n for pool, n in free.items() if pools.holder_of(pool) not in (None, seat)}


class Glutton(SchemingBot):
    """Gains a Territory, a Resource and a Stat with one card, whenever Aspects can pay for it."""

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        state, seat = turn.state, turn.seat
        aspects = sum(state.countries[seat].own_aspects().values()) + sum(state.world.values())
        gains = ("territory", "resources", state.rules.setup.stats[0])
        changes = [EdictChange(seat, pool, 1) for pool in gains]
        if aspects >= deeds.price(state, changes, None) or ending.months_left(state) == 1:
            yield Edict("Plenty", {}, "custom", changes=changes)
        yield from usual


class Alchemist(SchemingBot):
    """Sacrifices a Resource for a Territory and a Stat, which costs one point, while it can."""

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        trade = {"resources": -1, "territory": 1, turn.state.rules.setup.stats[0]: 1}
        changes = [EdictChange(turn.seat, pool, 1 if n > 0 else -1) for pool, n in trade.items()]
        yield Edict("Alchemy", {}, "custom", changes=changes)
        yield from usual


class Kingmaker(Friend):
    """One of two friends, of whom the later gives all that it can and the earlier keeps all."""

    def wishes(self, turn: Turn, usual: list[Edict], hand: list[Edict]) -> Iterator[Edict]:
        state, seat, friend = turn.state, turn.seat, friend_of(turn.state, turn.seat)
        if friend is None or state.seats.index(seat) < state.seats.index(friend):
            yield from (edict for edict in usual if edict.target != friend)
            return
        left = ending.months_left(state)
        if state.countries[seat].territory >= left:
            ceded = [EdictChange(seat, "territory", -1), EdictChange(friend, "territory", 1)]
            yield Edict("Homage", {}, "custom", friend, changes=ceded)
        for edict in usual:
            changes = edict.changes or [EdictChange(seat, edict.outcome, 1)]
            givable = {*state.rules.setup.stats, "territory", "resources"}
            gains = [c.pool for c in changes if c.country == seat and c.amount > 0]
            if edict.target in (UNSET, friend) and gains and givable.issuperset(gains):
                gift = [EdictChange(friend, pool, 1) for pool in gains]
                yield Edict("Tribute", {}, "custom", friend, changes=gift)
            else:
                yield edict


class Busy(CasualBot):
    """`random`, but it writes every Edict that it can pay for."""

    keenness = 1.0


class Rural(CasualBot):
    """`random`, but it starts with one City."""

    def decide(self, turn: Turn) -> Json:
        move = super().decide(turn)
        if turn.state.phase == "setup":
            rest = turn.state.rules.setup.holding_points - 1
            land = turn.rng.randint(1, rest)
            move["holdings"] = {"territory": land, "cities": 1, "resources": rest - land}
        return move


class Spendthrift(Busy, Rural):
    """Both of those."""
