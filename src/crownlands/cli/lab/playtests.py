"""`crownlands playtest` and `crownlands tournament`: runs one, prints it and saves its files."""

import json
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
import platformdirs
import typer

from crownlands.cli.lab import summary
from crownlands.cli.lab.output_files import check_writable, writing
from crownlands.cli.lab.playtest_options import PlaytestOptions
from crownlands.cli.lab.running import ctrl_c, executor_for, progress_bar
from crownlands.cli.output import INTERRUPTED, refusing, say
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json
from crownlands.lab.playtest import (
    CANCELLED,
    GAMES,
    RECORDS,
    REPORT,
    PlaytestJob,
    run_playtest,
    unused_in,
    write_report,
)
from crownlands.lab.run.playing import GameResult
from crownlands.lab.tournament import TournamentJob, run_tournament


class Outputs(NamedTuple):
    """Where the user wants the results."""

    as_json: bool
    report: Path | None
    csv: Path | None
    records: Path | None
    jsonl: Path | None


class Run(NamedTuple):
    """What a playtest or a tournament is asked to play, where, and what it is to write."""

    options: PlaytestOptions
    varied: Sequence[str]
    games: int
    jobs: int | None
    cluster: str | None
    outputs: Outputs


def playtest(run: Run) -> None:
    with refusing(InvalidRecord):
        job = PlaytestJob(run.options.variants(run.varied), run.games).checked()
        _check_outputs(run)
    _play(run, job, job.games, "playtest", run_playtest, summary.playtest)


def tournament(run: Run) -> None:
    with refusing(InvalidRecord):
        variants = run.options._replace(bots="").variants(run.varied)
        job = TournamentJob(variants, tuple(run.options.bot_names), run.games).checked()
        _check_outputs(run)
    if job.games % job.rotation:
        fair = f"--games is a multiple of {job.rotation}"
        say(f"The bots of a pairing have each seat equally often only if {fair}.", error=True)
    _play(run, job, job.total, "tournament", run_tournament, summary.tournament)


def _check_outputs(run: Run) -> None:
    outputs, options = run.outputs, run.options
    read = [options.record, options.scenario, options.rules, options.map]
    check_writable([outputs.report, outputs.csv, outputs.jsonl], read)
    if outputs.records:
        with writing(outputs.records):
            outputs.records.mkdir(parents=True, exist_ok=True)


def _play(
    run: Run,
    job: PlaytestJob | TournamentJob,
    tasks: int,
    called: str,
    play: Callable[..., Json],
    summarise: Callable[[Json], Iterable[str]],
) -> None:
    outputs = run.outputs
    for warning in dict.fromkeys(text for each in job.variants for text in unused_in(each.plan)):
        say(warning, error=True)
    with tempfile.TemporaryDirectory(prefix="crownlands-") as name, refusing(InvalidRecord):
        with (
            executor_for(run.jobs, run.cluster, tasks) as executor,
            _json_lines(outputs.jsonl) as each_game,
            ctrl_c() as cancelled,
            progress_bar("Playing") as progress,
            writing(folder := Path(name)),
        ):
            figures = play(
                job, folder, executor, progress=progress, cancelled=cancelled, each_game=each_game
            )
            if outputs.report:
                write_report(figures, folder)
        say(*[json.dumps(figures)] if outputs.as_json else summarise(figures))
        for path, made in ((outputs.report, REPORT), (outputs.csv, GAMES)):
            if path:
                _copy(folder / made, path)
        for path in filter(None, (outputs.report, outputs.csv, outputs.jsonl)):
            say(f"Wrote {path}.", error=True)
        _keep_records(job, figures, folder / RECORDS, outputs.records)
    if stopped := figures["stopped"]:
        say(f"The {called} stopped early. {stopped} The finished games are kept.", error=True)
        raise typer.Exit(INTERRUPTED if stopped == CANCELLED else 1)


@contextmanager
def _json_lines(path: Path | None) -> Iterator[Callable[[GameResult], None]]:
    """Give a function that adds a game's record to the file, which may grow very large."""
    if path is None:
        yield lambda game: None
        return

    def add(game: GameResult) -> None:
        with writing(path):
            file.write(game.record_json() + b"\n")
            file.flush()

    with writing(path), path.open("wb") as file:
        yield add


def _keep_records(job: object, figures: Json, made: Path, asked: Path | None) -> None:
    """Copy the notable games' records. Unfinished games are kept even if nobody asked."""
    name = sha256(msgspec.json.encode(job)).hexdigest()[:8]
    folder = asked or platformdirs.user_cache_path("crownlands", appauthor=False) / name
    for part in (figures, *figures.get("variants", ())):
        for each in part.get("records", ()):
            unfinished = each["kind"] in ("crashed", "cut off")
            if asked or unfinished:
                _copy(made / each["file"], folder / each["file"])
            if unfinished:
                game = f"Game {each['game']}" + (
                    f" of {each['pairing']}" if "pairing" in each else ""
                )
                what = f"crashed. {each['error']}" if each["error"] else "was cut off."
                say(f"{game} {what} Its record: {folder / each['file']}", error=True)
    if asked:
        say(f"Wrote the records in {asked}. `crownlands watch FILE` shows one.", error=True)


def _copy(source: Path, path: Path) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path)
