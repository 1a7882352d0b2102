"""Do NanoRegent's bots meddle, pledge and survive under `saga`, and can one idea beat them?"""

from collections.abc import Sequence

from nanoregent_balance import play

from crownlands import catalog, defaults, setups
from crownlands.core.rulesets import with_values
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts
from crownlands.games.nanoregent.metrics import CALLED, DESIGNED, MONTHS, TARGETED
from crownlands.lab.analysis.totals import Totals
from crownlands.lab.report.wording import setting
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.run.plan import plan_for
from crownlands.lab.scripting import heading, in_percent, options, positive, row, running

SEATS = (3, 4, 5, 8)
STRATEGIES = ("invader", "skirmisher", "thief", "saboteur")
RIVALS = ("Profiteer", "Glutton", "Alchemist")
NEIGHBOURS = (
    *(("edicts.max_points", most) for most in (0, 6)),
    ("aspects.foreign", "any"),
    ("renew.relief", 4),
)
FIGURES = ("Target, %", "Own design, %", "Pledges called", "Death spirals, %")
PAIRS = ("friend", "nanoregent_rivals:Kingmaker")


def rulesets(seats: int) -> dict[str, Json]:
    """The bare preset with a limit of months, and one person's new table if that differs."""
    game = catalog.game("nanoregent")
    complete = setups.ruleset(game, catalog.preset(game, "saga"))
    bare = with_values(complete, {"end.months": MONTHS})
    table = defaults.rules_for(game, PlayerCounts(seats, 1), "saga").rules
    return {"both": bare} if table == bare else {"bare": bare, "new table": table}


class Study:
    """Prints the study's tables, from games on one seed."""

    def __init__(self, games: int, seed: int, executor: GameExecutor) -> None:
        self._games, self._seed, self._executor = games, seed, executor

    def _play(self, bots: Sequence[str], seats: int, rules: Json, games: int) -> Totals:
        plan = plan_for("nanoregent", seats=seats, bots=bots, rules=rules, seed=self._seed)
        return play(plan, games, self._executor)[1]

    def tables(self, counts: Sequence[int]) -> None:
        heading("Whole tables", "Seats", "Bots", "Rules", *FIGURES, "Wins by seat, %")
        for seats in counts:
            for bots in ("normal", "mixed"):
                for name, rules in rulesets(seats).items():
                    games = self._games * (12 if seats == 4 else 1)
                    totals = self._play([bots], seats, rules, games)
                    row(seats, f"`{bots}`", name, *_figures(totals), _by_seat(totals))

    def strategies(self, counts: Sequence[int]) -> None:
        tables = [(seats, *each) for seats in counts for each in rulesets(seats).items()]
        heading("Wins against `normal`, %", "Bot", *(f"{n} seats, {name}" for n, name, _ in tables))
        for bot in (*STRATEGIES, *(f"nanoregent_rivals:{name}" for name in RIVALS), *PAIRS):
            copies, cells = 1 + (bot in PAIRS), []
            for seats, _, rules in tables:
                games = self._games * (3 if seats == 4 else 1)
                totals = self._play([*[bot] * copies, "normal"], seats, rules, games)
                cells.append(in_percent(totals.estimate("bot", bot)))
            row(_name(bot) + ", the pair" * (copies > 1), *cells)

    def neighbours(self) -> None:
        bots = ("invader", "nanoregent_rivals:Profiteer")
        heading("Four seats, with one change", "Change", *FIGURES, *(_name(bot) for bot in bots))
        for path, value in NEIGHBOURS:
            rules = with_values(next(iter(rulesets(4).values())), {path: value})
            games = (self._play([bot, "normal"], 4, rules, self._games) for bot in bots)
            wins = [each.estimate("bot", bot) for bot, each in zip(bots, games, strict=True)]
            figures = _figures(self._play(["normal"], 4, rules, self._games))
            row(f"`{path} = {setting(value)}`", *figures, *map(in_percent, wins))


def _name(bot: str) -> str:
    return f"`{bot.rpartition(':')[2].lower()}`"


def _figures(totals: Totals) -> list[str]:
    parts = (f"{100 * totals.estimate('part', name).value:.0f}" for name in (TARGETED, DESIGNED))
    return [
        *parts,
        f"{totals.estimate('count', CALLED).value:.1f}",
        in_percent(totals.estimate("fate", "death spiral")),
    ]


def _by_seat(totals: Totals) -> str:
    wins = (totals.estimate("seat", str(n + 1)).value for n in range(len(totals.sides)))
    return ", ".join(f"{100 * share:.1f}" for share in wins)


def main() -> None:
    parser = options(__doc__, games=80, seed=15000)
    parser.add_argument("--seats", type=positive, nargs="+", default=SEATS)
    with running(parser) as (args, executor):
        study = Study(args.games, args.seed, executor)
        study.tables(args.seats)
        study.strategies(args.seats)
        study.neighbours()


if __name__ == "__main__":
    main()
