"""Is Colonise fair? Prints the tables of docs/designers/studies/colonise.md.

python studies/colonise_balance.py [--small] [--seed S] [--jobs J] [--only TABLE]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

from msgspec.structs import replace

from crownlands import catalog
from crownlands.atlas import islands
from crownlands.core.moves import Move
from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots.evaluate.rule_cache import RuleCache
from crownlands.games.colonise.bots.normal import NormalBot, plan_turn
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import State
from crownlands.lab.analysis.stats import ALPHA, Estimate, Sample, wilson
from crownlands.lab.run import named_bots
from crownlands.lab.run.executor import GameExecutor, local_executor, results
from crownlands.lab.run.plan import PlaytestPlan, plan_for

GAME = catalog.game("colonise")
RULESETS = ("balanced", "default")
ITEMS = (*catalog.default_rules(GAME)["buildings"], *catalog.default_rules(GAME)["units"])


class Size(NamedTuple):
    """The games behind each table: for each number of seats, or for each item and ruleset."""

    balanced: int
    default: int
    hard: int
    items: int


FULL, SMALL = Size(2016, 504, 18, 40), Size(3, 3, 0, 1)


class Situation(NamedTuple):
    name: str
    items: tuple[str, ...]
    position: Json | None = None
    """On Gull Rock, with red to move. Without one, games begin as usual, on each map in turn."""
    repeats: int = 1
    """A smaller worth takes more games to show."""


def _stock(gold: int = 0, food: int = 0, wood: int = 0, stone: int = 0) -> Json:
    return {"gold": gold, "food": food, "wood": wood, "stone": stone}


def _land(owner: str, army: Json | None = None, /, **buildings: int) -> Json:
    held: Json = {"owner": owner, "buildings": buildings}
    return held | {"army": {"units": army}} if army else held


def _position(red: Json, blue: Json, **provinces: Json) -> Json:
    return {"round": 10, "realms": {"red": red, "blue": blue}, "provinces": provinces}


def _far_apart(**buildings: int) -> Json:
    """Two like realms of two Provinces, at the ends of the island."""
    owners = {"Otterford": "red", "Penmere": "red", "Briarness": "blue", "Mardale": "blue"}
    return {name: _land(owner, castle=1, **buildings) for name, owner in owners.items()}


_WORKED = {"farm": 1, "mine": 1, "woodcutter": 1}
_THRIVING = {"castle": 1, "market": 1, "farm": 3, "woodcutter": 2, "mine": 1}

SITUATIONS = (
    Situation("The start", ("farm", "mine", "woodcutter", "settler")),
    Situation(
        "Its only Castle is lost",
        ("castle",),
        _position(
            _stock(gold=10, food=4, wood=4, stone=5),
            _stock(gold=4, food=2, wood=2),
            Otterford=_land("red", **_WORKED),
            Penmere=_land("red", **_WORKED),
            Briarness=_land("blue", castle=1, **_WORKED),
        ),
    ),
    Situation(
        "At peace, with gold but few goods",
        ("library",),
        _position(
            _stock(gold=18, wood=12, stone=6),
            _stock(wood=12, stone=6),
            **_far_apart(market=2, **_WORKED),
        ),
        repeats=5,
    ),
    Situation(
        "At peace, with goods but little gold",
        ("market",),
        _position(
            _stock(gold=4, food=12, wood=24, stone=24),
            _stock(food=12, wood=24, stone=24),
            **_far_apart(farm=3, mine=1, woodcutter=3),
        ),
    ),
    Situation(
        "No troops, and six Archers on their way",
        ("walls",),
        _position(
            _stock(stone=8),
            _stock(),
            Otterford=_land("red", castle=1, **_WORKED),
            Penmere=_land("red", castle=1, **_WORKED),
            Swanwold=_land("blue"),
            Briarness=_land("blue", {"archer": 6}),
        ),
    ),
    Situation(
        "Beside a larger realm that has not yet armed",
        ("barracks",),
        _position(
            _stock(gold=3, food=3, wood=4, stone=2),
            _stock(gold=3),
            Penmere=_land("red", {"archer": 1}, **_THRIVING),
            Otterford=_land("blue", **_THRIVING),
            Swanwold=_land("blue"),
            Kingsmoor=_land("blue"),
        ),
    ),
    Situation(
        "Invaded, with food but no wood",
        ("warrior",),
        _position(
            _stock(gold=24, food=24),
            _stock(),
            Otterford=_land("red", castle=1, farm=3, market=1),
            Penmere=_land("blue", {"archer": 6}, castle=1),
        ),
    ),
    Situation(
        "Invaded, with wood but little food",
        ("archer",),
        _position(
            _stock(gold=30, food=10, wood=20),
            _stock(),
            Otterford=_land("red", castle=1, woodcutter=3, farm=1, market=1),
            Penmere=_land("blue", {"archer": 8}, castle=1),
        ),
    ),
    Situation(
        "One Archer beside an empty Castle",
        ("lord",),
        _position(
            _stock(gold=2, food=1),
            _stock(food=6, wood=6),
            Penmere=_land("red", {"archer": 1}, castle=1),
            Otterford=_land("blue", castle=1, farm=2, woodcutter=2),
        ),
    ),
    Situation(
        "Two Archers, and four at the gates",
        ("marshal",),
        _position(
            _stock(gold=3, food=4, wood=4),
            _stock(),
            Otterford=_land("red", {"archer": 2}, castle=1, market=2, **_WORKED),
            Penmere=_land("blue", {"archer": 4}, castle=1, **_WORKED),
        ),
    ),
)


class Abstainer(NormalBot):
    """Plays as `mixed`, but as red never builds or summons its item."""

    item = ""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        drawn = named_bots.drawn(GAME, named_bots.MIXED, Random(f"style {seed}"))
        self.style = named_bots.bot_class(GAME, drawn).style
        self._rule_cache: RuleCache | None = None

    def plan(self, state: State) -> list[Move]:
        turn = TurnPlan(state.copy(), self.style, self.likings(state).__getitem__)
        if self.item and state.turn == "red":
            self._rule_cache = self._rule_cache or RuleCache(_out_of_reach(state.rules, self.item))
            turn.rule_cache, turn.rules = self._rule_cache, self._rule_cache.rules
        return plan_turn(turn)


def _out_of_reach(rules: Rules, item: str) -> Rules:
    """The rules by which a bot shops. It plays, and judges its rival, by the true ones."""
    if item in rules.units:
        unit = replace(rules.units[item], cost={"gold": 10**9})
        return replace(rules, units=rules.units | {item: unit})
    building = replace(rules.buildings[item], requires=item)
    return replace(rules, buildings=rules.buildings | {item: building})


WITHOUT = SimpleNamespace(**{item: type(item, (Abstainer,), {"item": item}) for item in ITEMS})


def situated(situation: Situation, rules: object, item: str | None, seed: int) -> PlaytestPlan:
    """Games in which red is forbidden the item, if any."""
    bot = f"{__name__}:WITHOUT.{item}" if item else f"{__name__}:Abstainer"
    maps = ["gull-rock"] if situation.position else islands.NAMES
    plan = plan_for(GAME.name, bots=[bot], rules=rules, maps=maps, seed=seed)
    return replace(plan, position=situation.position).checked()


class Outcome(NamedTuple):
    map: str | None
    wins: list[float]
    """All 0 if the game was cut off."""
    rounds: int


def played(plan: PlaytestPlan, games: int, executor: GameExecutor) -> Iterator[Outcome]:
    for (result,) in results([plan], games, executor):
        if result.error:
            raise SystemExit(f"Game {result.number} crashed. {result.error}")
        yield Outcome(result.map, result.wins, result.length)


def seat_table(
    rules: str, bot: str, games: int, seed: int, executor: GameExecutor
) -> Iterator[str]:
    yield from _head("Seats", "Map", "Games", "Conquest", "Median rounds", "Wins by seat, %")
    for seats in (2, 3):
        plan = plan_for(
            GAME.name, seats=seats, bots=[bot], rules=rules, maps=islands.NAMES, seed=seed
        )
        outcomes = list(played(plan, games, executor))
        yield _row(seats, "**All**", *_seat_figures(outcomes, seats))
        # A map's few games of `hard` would say nothing.
        for name in Counter(each.map for each in outcomes if bot == named_bots.MIXED):
            there = [each for each in outcomes if each.map == name]
            yield _row(seats, name, *_seat_figures(there, seats))


def _seat_figures(outcomes: Sequence[Outcome], seats: int) -> tuple[object, ...]:
    ended = [each for each in outcomes if any(each.wins)]
    shares = [wilson(sum(each.wins[seat] for each in ended), len(ended)) for seat in range(seats)]
    return (
        len(outcomes),
        f"{len(ended) / len(outcomes):.1%}",
        f"{median(each.rounds for each in ended):.0f}" if ended else "",
        ", ".join(_percent(share, 1) for share in shares),
    )


def worth(free: Sequence[Outcome], forbidden: Sequence[Outcome]) -> Estimate:
    """The share of games that red loses by a ban. The interval allows for trying every item."""
    gains = Sample()
    for one, other in zip(free, forbidden, strict=True):
        gains.add(one.wins[0] - other.wins[0])
    return gains.difference(ALPHA / len(ITEMS))


def item_table(least: int, seed: int, executor: GameExecutor) -> Iterator[str]:
    yield from _head(
        "Item",
        "Situation",
        "Pairs",
        *(f"{what}, `{rules}`" for rules in RULESETS for what in ("Wins", "Worth")),
    )
    for situation in SITUATIONS:
        games = least * situation.repeats
        free = {
            rules: list(played(situated(situation, rules, None, seed), games, executor))
            for rules in RULESETS
        }
        for item in situation.items:
            cells = []
            for rules in RULESETS:
                banned = list(played(situated(situation, rules, item, seed), games, executor))
                gain = worth(free[rules], banned)
                cells += [
                    f"{_red_wins(free[rules]):.0%} → {_red_wins(banned):.0%}",
                    f"**{_percent(gain)}**" if gain.low > 0 else _percent(gain),
                ]
            yield _row(title(item), situation.name, games, *cells)


def _red_wins(outcomes: Sequence[Outcome]) -> float:
    return sum(each.wins[0] for each in outcomes) / len(outcomes)


def _percent(estimate: Estimate, places: int = 0) -> str:
    value, low, high = (f"{100 * max(-1, min(1, each)):z.{places}f}" for each in estimate)
    return f"{value} ({low} to {high})"


def _head(*names: str) -> tuple[str, str]:
    return _row(*names), "|---" * len(names) + "|"


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").split("\n")[0])
    parser.add_argument("--only", choices=Size._fields, help="print one table")
    parser.add_argument("--small", action="store_true", help="a few games, and none of `hard`")
    parser.add_argument("--seed", type=int, default=8000)
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    given = parser.parse_args(arguments)
    size = SMALL if given.small else FULL
    with local_executor(given.jobs) as executor:
        tables = {
            "balanced": seat_table(
                "balanced", named_bots.MIXED, size.balanced, given.seed, executor
            ),
            "default": seat_table("default", named_bots.MIXED, size.default, given.seed, executor),
            "hard": seat_table("balanced", "hard/10", size.hard, given.seed, executor),
            "items": item_table(size.items, given.seed, executor),
        }
        for name, table in tables.items():
            if given.only in (None, name) and getattr(size, name):
                print(f"## {title(name)}\n")
                for line in table:
                    print(line, flush=True)
                print()


if __name__ == "__main__":
    main()
