"""Is Colonise fair? Prints the tables of docs/designers/studies/colonise.md."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean, median
from types import SimpleNamespace
from typing import NamedTuple

from msgspec.structs import replace

from crownlands import catalog
from crownlands.atlas import islands
from crownlands.catalog import named_bots
from crownlands.core.moves import Move
from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots.normal import NormalBot
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import State
from crownlands.lab.analysis.stats import ALPHA, Estimate, Sample, wilson
from crownlands.lab.run.executor import GameExecutor, uncrashed_results
from crownlands.lab.run.plan import PlaytestPlan, plan_for
from crownlands.lab.run.playing import GameResult
from crownlands.lab.scripting import heading, in_percent, options, row, running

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
    """A start from which some items should be worth having."""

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
        self.style = named_bots.new_bot(GAME, named_bots.MIXED, seed).style
        self._rules: Rules | None = None

    def plan(self, state: State) -> list[Move]:
        if self.item and state.turn == "red":
            self._rules = self._rules or _out_of_reach(state.rules, self.item)
            state = state.copy()
            state.rules, state.tables = self._rules, self._rules.tables
        return super().plan(state)


def _out_of_reach(rules: Rules, item: str) -> Rules:
    """Rules under which nobody can have the item. The bot plans by them; the game does not."""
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


def seat_table(rules: str, bot: str, games: int, seed: int, executor: GameExecutor) -> None:
    columns = "Seats", "Map", "Games", "Conquest", "Median rounds", "Wins by seat, %"
    heading(f"Between `{bot}` bots, under `{rules}`", *columns)
    for seats in (2, 3):
        plan = plan_for(
            GAME.name, seats=seats, bots=[bot], rules=rules, maps=islands.NAMES, seed=seed
        )
        played = list(uncrashed_results(plan, games, executor))
        row(seats, "**All**", *_seat_figures(played, seats))
        # A map's few games of `hard` would say nothing.
        for name in dict.fromkeys(each.map for each in played if bot == named_bots.MIXED):
            row(seats, name, *_seat_figures([each for each in played if each.map == name], seats))


def _seat_figures(played: Sequence[GameResult], seats: int) -> tuple[object, ...]:
    ended = [each for each in played if any(each.wins)]
    shares = [wilson(sum(each.wins[seat] for each in ended), len(ended)) for seat in range(seats)]
    return (
        len(played),
        f"{len(ended) / len(played):.1%}",
        f"{median(each.length for each in ended):.0f}" if ended else "",
        ", ".join(in_percent(share, 1) for share in shares),
    )


def worth(free: Sequence[float], forbidden: Sequence[float]) -> Estimate:
    """The share of games that red loses by a ban. The interval allows for trying every item."""
    gains = Sample()
    for one, other in zip(free, forbidden, strict=True):
        gains.add(one - other)
    return gains.difference(ALPHA / len(ITEMS))


def item_table(least: int, seed: int, executor: GameExecutor) -> None:
    def red_wins(situation: Situation, rules: str, ban: str | None) -> list[float]:
        plan, games = situated(situation, rules, ban, seed), least * situation.repeats
        return [each.wins[0] for each in uncrashed_results(plan, games, executor)]

    columns = (f"{what}, `{rules}`" for rules in RULESETS for what in ("Wins", "Worth"))
    heading("What each item is worth", "Item", "Situation", "Pairs", *columns)
    for situation in SITUATIONS:
        free = {rules: red_wins(situation, rules, None) for rules in RULESETS}
        for item in situation.items:
            cells = []
            for rules in RULESETS:
                banned = red_wins(situation, rules, item)
                gain = worth(free[rules], banned)
                cells += [
                    f"{fmean(free[rules]):.0%} → {fmean(banned):.0%}",
                    f"**{in_percent(gain)}**" if gain.low > 0 else in_percent(gain),
                ]
            row(title(item), situation.name, len(banned), *cells)


def main() -> None:
    parser = options(__doc__, seed=8000)
    parser.add_argument("--only", choices=Size._fields, help="print one table")
    parser.add_argument("--small", action="store_true", help="a few games, and none of `hard`")
    tables = {
        "balanced": partial(seat_table, "balanced", named_bots.MIXED),
        "default": partial(seat_table, "default", named_bots.MIXED),
        "hard": partial(seat_table, "balanced", "hard/200"),
        "items": item_table,
    }
    with running(parser) as (given, executor):
        for name, games in (SMALL if given.small else FULL)._asdict().items():
            if games and given.only in (None, name):
                tables[name](games, given.seed, executor)


if __name__ == "__main__":
    main()
