"""Runs a whole playtest and writes its results to a folder, for the command and the Workshop."""

import json
import re
from collections.abc import Callable, Collection
from pathlib import Path

import msgspec
from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.rulesets import differences
from crownlands.core.shapes import Json, quote
from crownlands.lab.analysis.compare import Comparison
from crownlands.lab.analysis.notable_games import NotableGame, NotableGames
from crownlands.lab.analysis.totals import Totals, estimate_json
from crownlands.lab.report.comparison_findings import compared
from crownlands.lab.report.findings import findings
from crownlands.lab.report.games_csv import games_csv
from crownlands.lab.rules.cautions import dead_rules, unused_changes
from crownlands.lab.rules.outline import rule_changes, subjects
from crownlands.lab.rules.validation import in_force, standard
from crownlands.lab.run.executor import GameExecutor, WorkerFailed, results
from crownlands.lab.run.plan import MAX_GAMES, PlaytestPlan
from crownlands.lab.run.playing import GameResult

MAX_VARIANTS = 8
REPORT, FIGURES, GAMES, RECORDS = "report.html", "figures.json", "games.csv", "records"
STRONG, WEAK = "normal", "easy"
CANCELLED = "It was cancelled."


class Variant(msgspec.Struct, frozen=True):
    """One of the rulesets that a playtest plays, with the label that its report uses."""

    label: str
    plan: PlaytestPlan


class PlaytestJob(msgspec.Struct, frozen=True):
    """All that a playtest is to play. Later variants are compared with the first.

    `msgspec.json` writes and reads it, which is how it waits in the Workshop's queue.
    """

    variants: tuple[Variant, ...]
    games: int
    """Of each variant."""

    def checked(self) -> "PlaytestJob":
        """This job, or InvalidRecord. It imports any bot that is named as `module:Class`."""
        if not 0 < self.games <= MAX_GAMES:
            raise InvalidRecord(f"A playtest has from 1 to {MAX_GAMES:,} games.")
        if not 0 < len(self.variants) <= MAX_VARIANTS:
            raise InvalidRecord(f"A playtest compares at most {MAX_VARIANTS} rulesets.")
        labels = [variant.label for variant in self.variants]
        if twice := [label for label in labels if labels.count(label) > 1]:
            raise InvalidRecord(f"{quote(twice[0])} is given twice.")
        if len({(each.plan.checked().game, len(each.plan.seats)) for each in self.variants}) > 1:
            raise InvalidRecord("Only plans for one game and one number of players compare.")
        return self

    @property
    def skill_games(self) -> int:
        """The extra games of each variant that measure the edge of skill."""
        plans = [variant.plan for variant in self.variants]
        levels = catalog.game(plans[0].game).bots
        mirrored = all(len(set(plan.bots)) == 1 and not plan.pinned for plan in plans)
        return -(-self.games // 10) if mirrored and STRONG in levels and WEAK in levels else 0

    @property
    def total(self) -> int:
        """The number of games that it plays in all."""
        return (self.games + self.skill_games) * len(self.variants)


def run_playtest(
    job: PlaytestJob,
    folder: Path,
    executor: GameExecutor,
    *,
    progress: Callable[[int, int], None] = lambda done, total: None,
    cancelled: Callable[[], bool] = lambda: False,
    each_game: Callable[[GameResult], None] = lambda game: None,
) -> Json:
    """Play a checked job, write FIGURES, GAMES and RECORDS/, and give the figures.

    If it is cancelled or the executor fails, all is written for the games that were finished, and
    `stopped` in the figures says why. `each_game` is given the game of each row of GAMES.
    """
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    runs = [_VariantRun(variant) for variant in job.variants]
    items = {item: kind for run in runs for item, kind in run.totals.items.items()}
    victories = [*dict.fromkeys(name for run in runs for name in run.totals.victories)]
    comparison = Comparison([variant.label for variant in job.variants], items, victories)
    done, total, stopped = 0, job.total, None
    progress(done, total)
    with games_csv(folder / GAMES, [run.plan for run in runs]) as rows:
        try:
            for games in results([run.plan for run in runs], job.games, executor, cancelled):
                comparison.add(games)
                for run, game in zip(runs, games, strict=True):
                    run.add(game)
                    rows.add(run.label, run.plan.seats, game)
                    each_game(game)
                progress(done := done + len(games), total)
            skill = [run.skill.plan for run in runs]
            for games in results(skill, job.skill_games, executor, cancelled):
                for run, game in zip(runs, games, strict=True):
                    run.add_skill_game(game)
                progress(done := done + len(games), total)
        except WorkerFailed as failure:
            stopped = str(failure)
    prefixes = [f"{n + 1}-" if len(runs) > 1 else "" for n in range(len(runs))]
    parts = [run.close(folder / RECORDS, n) for run, n in zip(runs, prefixes, strict=True)]
    figures = parts[0] if len(parts) == 1 else _compared_figures(runs, parts, comparison)
    figures |= {"asked": job.games, "stopped": stopped or (CANCELLED if done < total else None)}
    (folder / FIGURES).write_text(json.dumps(figures) + "\n", "utf-8")
    return figures


def write_report(figures: Json, folder: Path, link: Callable[[str], str] | None = None) -> None:
    """Write REPORT, from the figures and the folder of a playtest or a tournament.

    `link` turns a file's name in RECORDS into the address at which the report opens that game.
    Without it, the report holds the records as downloads. `html_report.policy` gives the content
    security policy under which to serve it.
    """
    from crownlands.lab.report import html_report

    page = html_report.render(figures, folder / RECORDS, link)
    (folder / REPORT).write_bytes(page.encode(errors="replace"))


def unused_in(plan: PlaytestPlan) -> list[str]:
    """A sentence for each of the plan's changes that its game never reads."""
    game = catalog.game(plan.game)
    return unused_changes(game, standard(game), in_force(game, plan.rules))


def _compared_figures(runs: list["_VariantRun"], parts: list[Json], comparison: Comparison) -> Json:
    """The figures of a playtest that has several variants."""
    summed = ("games", "unfinished", "cut_off", "crashed", "moves")
    first, *later = runs
    named = {name for run in runs for name in (*run.totals.factions, *run.totals.victories)}
    named |= comparison.items.keys()
    changed = {each.label: _changes(first.plan, each.plan, named) for each in later}
    figures = {
        **{key: parts[0][key] for key in ("game", "players", "bots", "seed", "period")},
        **{key: sum(part[key] for part in parts) for key in summed},
        "variants": parts,
        "comparison": comparison.figures(changed),
    }
    return figures | {"findings": compared(figures)}


def _changes(baseline: PlaytestPlan, plan: PlaytestPlan, items: Collection[str]) -> Json:
    """How the plan's rules differ from the baseline's, as JSON.

    `items` are the things whose uses or wins are counted. Those that a change touches are listed.
    """
    game = catalog.game(plan.game)
    before, after = in_force(game, baseline.rules), in_force(game, plan.rules)
    found = rule_changes(game, after, before)
    keys = (key for each in found for key in each.node.path[-3:])
    return {
        "subjects": subjects(found) if found else "",
        "told": [f"{each.subject}: {each.change}." for each in found],
        "items": [key for key in dict.fromkeys(keys) if key in items],
        "idle": unused_changes(game, before, after),
    }


class _VariantRun:
    """Collects one variant's results while the playtest runs."""

    def __init__(self, variant: Variant) -> None:
        self.label, self.plan = variant.label, variant.plan
        self.totals, self.notable = Totals(self.plan), NotableGames()
        rivals = [WEAK] * (len(self.plan.seats) - 1)
        self.skill = Totals(replace(self.plan, bots=(STRONG, *rivals)))
        self.notable_skill_games = NotableGames()

    def add(self, game: GameResult) -> None:
        self.totals.add(game)
        self.notable.add(game)

    def add_skill_game(self, game: GameResult) -> None:
        self.skill.add(game)
        if game.status != "finished":
            self.notable_skill_games.add(game)

    def close(self, records: Path, prefix: str) -> Json:
        """Save its records, and give its figures."""
        plan, game = self.plan, catalog.game(self.plan.game)
        rules = in_force(game, plan.rules)
        boards = [plan.begin(map).setup.board for map in range(len(plan.maps))]
        saved = [self._save(each, records, prefix) for each in self.notable.chosen(self.totals)]
        for each in self.notable_skill_games.unfinished:
            saved.append(self._save(each, records, f"{prefix}skill-") | {"extra": True})
        midway = plan.position or plan.opening
        dead = [] if midway else dead_rules(game, rules, boards)
        figures = {
            **self.totals.figures(),
            "label": self.label,
            "seats": list(plan.seats),
            "rules": differences(catalog.default_rules(game), plan.rules),
            "maps": [board.name or "Unnamed" for board in boards if board],
            "start": "position" if midway else "setup",
            "stepped_back": plan.stepped_back,
            "idle": unused_in(plan),
            "loops": [[".".join(path), how] for path, how in catalog.free_loops(game, rules)],
            "dead": [[".".join(path), why] for path, why in dead],
            "told": [f"{each.subject}: {each.change}." for each in rule_changes(game, rules)],
            "edge_of_skill": self._edge_of_skill(),
            "records": saved,
        }
        return figures | {"findings": findings(figures)}

    def _edge_of_skill(self) -> Json | None:
        skill = self.skill
        if not skill.games:
            return None
        return {
            **estimate_json(skill.estimate("bot", STRONG)),
            "bots": [STRONG, WEAK],
            "games": skill.games,
            "unfinished": skill.games - skill.statuses["finished"],
            "even": round(1 / len(skill.sides), 4),
        }

    def _save(self, notable: NotableGame, records: Path, prefix: str) -> Json:
        kind, game = notable
        name = f"{prefix}{re.sub('[^a-z0-9]+', '-', kind.lower())}-{game.number + 1}.json"
        (records / name).write_bytes(msgspec.json.encode(game.record))
        return {
            "file": name,
            "kind": kind,
            "game": game.number + 1,
            "map": game.map,
            "length": game.length,
            "bots": game.bots,
            "wins": [game.win_of(seat) for seat in range(len(game.wins))],
            **({"victory": game.realms.victory} if self.totals.victories else {}),
            "lead_changes": game.leads.lead_changes if game.leads else None,
            "chances": game.chances,
            "error": game.error,
        }
