"""Bots for the NanoRegent studies. Most try one way of exploiting a ruleset."""

from collections.abc import Iterator, Sequence
from random import Random

from crownlands.core.match import Seen
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots import CasualBot, Invader, NormalBot
from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import EdictModel
from crownlands.games.nanoregent.bots.plan.month import Aim, Planner
from crownlands.games.nanoregent.engine import declaring, pools
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.engine.state import State


def growth(judge: Judge) -> EdictModel:
    own = judge.sheets[judge.seat]
    return EdictModel(
        "increase" if 0 < own.aspects < own.ceiling else "create", "", judge.terms.sure
    )


class Raider(Invader):
    """Splits every point between two invasions a month."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        attack = super().wishes(judge, rng)[0]
        own, victim = judge.sheets[judge.seat], judge.sheets[attack.target]
        force = own.stats + own.aspects + judge.terms.holdings(own) + victim.aspects
        return [attack._replace(points=force // 2), attack]


class Warlord(Invader):
    """Grows an Aspect to pay for its wars, and throws all else into one invasion."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        attack = super().wishes(judge, rng)[0]
        if not judge.months:
            return [EdictModel("territory", "", judge.terms.sure), attack]
        return [growth(judge)._replace(points=2), attack]


class Skirmisher(Invader):
    """Makes two small invasions a month, and keeps the rest in reserve."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        return [super().wishes(judge, rng)[0]._replace(points=judge.terms.sure)] * 2


class Opportunist(Invader):
    """Goes all in while its victim has Aspects to pay for it, and spends the rest on land."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        terms, own = judge.terms, judge.sheets[judge.seat]
        attack, cards = super().wishes(judge, rng)[0], terms.rules.edicts.per_month
        loot, price = judge.sheets[attack.target].aspects, terms.prices["territory"]
        if loot >= price:
            force = own.stats + own.aspects + terms.holdings(own) + loot
            return [attack._replace(points=force // cards)] * cards
        # Stats are kept until there are only just enough months left to spend them.
        if own.stats + own.aspects > price * (cards - 1) * judge.months + price:
            return [EdictModel("territory", "", terms.sure)] * cards
        return self.leisure(judge)

    def leisure(self, judge: Judge) -> Sequence[EdictModel]:
        own, land = judge.sheets[judge.seat], EdictModel("territory", "", judge.terms.sure)
        if not judge.months:
            return [land, land]
        return [land, growth(judge)] if own.aspects > 1 else [growth(judge)] * (1 + own.aspects)


class Miser(Opportunist):
    """Opens like the opportunist, and then never holds an Aspect that a rival could spend."""

    def leisure(self, judge: Judge) -> Sequence[EdictModel]:
        return [] if judge.months else super().leisure(judge)


class Mason(Miser):
    """A miser who builds Cities whenever it can afford them."""

    idle = 0
    """It starts none in so many last months."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        terms, own = judge.terms, judge.sheets[judge.seat]
        usual = super().wishes(judge, rng)
        if usual and usual[0].target:
            return usual
        if terms.possible("cities", own):
            return [EdictModel("cities", "", terms.sure)]
        if judge.months <= self.idle:
            return usual
        wanted = terms.rules.price.city_resources - own.resources
        steps = ["territory"] * (own.territory <= own.cities) + ["resources"] * wanted
        return [EdictModel(step, "", terms.sure) for step in steps[: terms.rules.edicts.per_month]]


class Founder(Mason):
    """A mason who builds only while a City has half the game in which to pay."""

    idle = 6


class Dove(NormalBot):
    """`normal`, forbidden to invade or raid."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        return _Peaceful(judge, rng).best().wishes


class _Peaceful(Planner):
    def _list_aims(self, rng: Random) -> Iterator[Aim]:
        aims = super()._list_aims(rng)
        return (aim for aim in aims if not (aim.target and aim.outcome in HOLDINGS))


class Hermit(NormalBot):
    """`normal`, forbidden to aim any Edict at a rival."""

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        return _Withdrawn(judge, rng).best().wishes


class _Withdrawn(Planner):
    def _list_aims(self, rng: Random) -> Iterator[Aim]:
        return (aim for aim in super()._list_aims(rng) if not aim.target)


class Profiteer(NormalBot):
    """`normal`, but it keeps its own points for as long as rivals' Aspects can buy it land."""

    def decide(self, seen: Seen, state: State, rng: Random) -> Json:
        move = super().decide(seen, state, rng)
        if move["do"] == "declare":
            return move | {"edicts": _poached(state, seen.seat) or self.otherwise(move["edicts"])}
        return move

    def otherwise(self, edicts: list[Json]) -> list[Json]:
        return edicts


class Poacher(Profiteer):
    """A profiteer who passes once rivals have no Aspects left."""

    def otherwise(self, edicts: list[Json]) -> list[Json]:
        return []


def _poached(state: State, seat: str) -> list[Json]:
    """Edicts for Territory with no target; or where the rules need one, against the richest."""
    edicts: list[Json] = []
    spent: set[str] = set()
    for left in range(state.rules.edicts.per_month, 0, -1):
        loot = {
            target: [
                (pool, points)
                for pool, points in declaring.usable(state, seat, target, "territory").items()
                if pools.holder_of(pool) not in (None, seat) and pool not in spent
            ]
            for target in (None, *state.seats)
            if target != seat
        }
        target = max(loot, key=lambda each: sum(points for _, points in loot[each]))
        share = dict(loot[target][::left] if target is None else loot[target])
        if sum(share.values()) >= state.rules.price.territory:
            aim = {} if target is None else {"target": target}
            edicts.append({"title": "Poach", "outcome": "territory", "points": share, **aim})
            spent |= share.keys()
    return edicts


class Busy(CasualBot):
    """`random`, but it writes every Edict that it can pay for."""

    keenness = 1.0


class Rural(CasualBot):
    """`random`, but it starts with one City."""

    def decide(self, seen: Seen, state: State, rng: Random) -> Json:
        move = super().decide(seen, state, rng)
        if state.phase == "setup":
            rest = state.rules.setup.holding_points - 1
            land = rng.randint(1, rest)
            move["holdings"] = {"territory": land, "cities": 1, "resources": rest - land}
        return move


class Spendthrift(Busy, Rural):
    """Both of those."""
