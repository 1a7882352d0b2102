"""Is Frontiers a better game? Prints the tables of docs/designers/studies/frontiers.md."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crownlands import catalog, files, setups
from crownlands.atlas import islands
from crownlands.catalog.named_bots import MIXED
from crownlands.core.prose import title
from crownlands.core.rulesets import merge
from crownlands.core.shapes import Json
from crownlands.lab.analysis.stats import Estimate
from crownlands.lab.analysis.totals import Totals
from crownlands.lab.ladder import Pairing, play_ladder
from crownlands.lab.run.executor import GameExecutor, uncrashed_results
from crownlands.lab.run.plan import PlaytestPlan, plan_for
from crownlands.lab.scripting import heading, in_percent, options, row, running

GAME = catalog.game("colonise")
HARD = "hard/200"


class Size(NamedTuple):
    """The games behind each column of the tables."""

    mixed: int
    published: int
    hard: int
    crowds: int
    strategies: int


FULL, SMALL = Size(2016, 504, 144, 192, 300), Size(2, 2, 0, 1, 1)


class Study(NamedTuple):
    """The rules that are studied, and how their games are played."""

    rules: Json
    seed: int
    executor: GameExecutor

    def plan(self, seats: int, bot: str = MIXED) -> PlaytestPlan:
        maps = islands.NAMES if seats <= 4 else [islands.LARGE]
        return plan_for(
            GAME.name, seats=seats, bots=[bot], rules=self.rules, maps=maps, seed=self.seed
        )

    def figures(self, games: int, seats: int, bot: str = MIXED) -> Json:
        totals = Totals(self.plan(seats, bot))
        for game in uncrashed_results(totals.plan, games, self.executor):
            totals.add(game)
        return totals.figures()

    def with_rules(self, rules: Json) -> "Study":
        return self._replace(rules=rules)


def share(estimate: Json | None) -> str:
    if estimate is None or estimate.get("games") == 0:
        return ""
    places = 1 if estimate["high"] - estimate["low"] < 0.07 else 0
    return in_percent(Estimate(estimate["value"], estimate["low"], estimate["high"]), places)


def shares(estimates: Iterable[Json]) -> str:
    return ", ".join(f"{100 * each['value']:.0f}" for each in estimates)


def table(name: str, columns: dict[str, Json]) -> None:
    """Print the figures of several playtests side by side. Shares are percentages."""
    played = list(columns.values())

    def rows(key: str, called: str, *inner: str) -> None:
        for item in dict.fromkeys(item for each in played for item in each.get(key, ())):
            found = (each.get(key, {}).get(item) for each in played)
            cells = (share(each[inner[0]] if each and inner else each) for each in found)
            row(called.format(title(item)), *cells)

    heading(name, "", *columns)
    row("Games", *(each["games"] for each in played))
    row("Cut off", *(each["cut_off"] for each in played))
    row("Median rounds", *(each["median_length"] for each in played))
    row("Wins of the half-time leader", *(share(each.get("half_time")) for each in played))
    rows("wins_by_victory", "Won by {}")
    sides = [each.get("wins_by_team") or each["wins_by_seat"] for each in played]
    side = "seat or team" if any("wins_by_team" in each for each in played) else "seat"
    for n in range(max(map(len, sides))):
        row(f"Wins of {side} {n + 1}", *(share(each[n]) if each[n:] else "" for each in sides))
    for island in dict.fromkeys(name for each in played for name in each["wins_by_map"]):
        row(f"Seats on {island}", *(shares(each["wins_by_map"].get(island, ())) for each in played))
    rows("wins_by_faction", "Wins of {}")
    rows("uses", "{} bought", "games")


def by_seats(study: Study, games: int, counts: Sequence[int], bot: str) -> dict[str, Json]:
    return {f"{seats} seats": study.figures(games, seats, bot) for seats in counts}


def mixed(study: Study, games: int) -> None:
    table("Mixed styles", by_seats(study, games, (2, 3, 4), MIXED))


def published(study: Study, games: int) -> None:
    balanced = study.with_rules(catalog.preset(GAME, "balanced"))
    table("The published game, under `balanced`", by_seats(balanced, games, (2,), MIXED))


def hard(study: Study, games: int) -> None:
    table(f"Between `{HARD}` bots", by_seats(study, games, (2,), HARD))


def crowds(study: Study, games: int) -> None:
    teams = study.with_rules(merge(study.rules, {"game": {"teams": 2}}))
    columns = by_seats(study, games, (6, 8), MIXED) | {"2 against 2": teams.figures(games, 4)}
    table("Crowds and teams", columns)


def strategies(study: Study, games: int) -> None:
    heading("Against `normal`, with two seats", "Bot", "Wins, %", "Cut off")
    pairings = [Pairing(name, "normal") for name in (*GAME.strategies, *GAME.styles)]
    for score in play_ladder(study.plan(2), pairings, games, study.executor):
        if score.crashed:
            raise SystemExit(score.first_error)
        row(f"`{score.pairing.bot}`", in_percent(score.share), score.cut_off)


def main() -> None:
    parser = options(__doc__, seed=16000)
    parser.add_argument("--only", choices=Size._fields, help="print one table")
    parser.add_argument("--rules", default="frontiers", help="another preset, or a file")
    parser.add_argument("--small", action="store_true", help="a few games, and none of `hard`")
    tables = {each.__name__: each for each in (mixed, published, hard, crowds, strategies)}
    with running(parser) as (given, executor):
        rules = setups.ruleset(GAME, files.fetch(given.rules, "ruleset"))
        for name, games in (SMALL if given.small else FULL)._asdict().items():
            if games and given.only in (None, name):
                tables[name](Study(rules, given.seed, executor), games)


if __name__ == "__main__":
    main()
