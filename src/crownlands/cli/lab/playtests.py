"""`crownlands playtest`: runs the lab's playtest, prints its findings and saves its files."""

import json
import shutil
import tempfile
from collections.abc import Sequence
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
)


class Outputs(NamedTuple):
    """Where the user wants a playtest's results."""

    as_json: bool
    report: Path | None
    csv: Path | None
    records: Path | None


def playtest(
    options: PlaytestOptions,
    varied: Sequence[str],
    games: int,
    jobs: int | None,
    cluster: str | None,
    outputs: Outputs,
) -> None:
    with refusing(InvalidRecord):
        job = PlaytestJob(options.variants(varied), games).checked()
        check_writable([outputs.report, outputs.csv], [options.record, options.rules, options.map])
        if outputs.records:
            with writing(outputs.records):
                outputs.records.mkdir(parents=True, exist_ok=True)
    for warning in dict.fromkeys(text for each in job.variants for text in unused_in(each.plan)):
        say(warning, error=True)
    with tempfile.TemporaryDirectory(prefix="crownlands-") as name, refusing(InvalidRecord):
        with (
            executor_for(jobs, cluster, games) as executor,
            ctrl_c() as cancelled,
            progress_bar("Playing") as progress,
            writing(folder := Path(name)),
        ):
            figures = run_playtest(job, folder, executor, progress=progress, cancelled=cancelled)
        for line in [json.dumps(figures)] if outputs.as_json else summary.playtest(figures):
            say(line)
        for path, made in ((outputs.report, REPORT), (outputs.csv, GAMES)):
            if path:
                _copy(folder / made, path)
                say(f"Wrote {path}.", error=True)
        _keep_records(job, figures, folder / RECORDS, outputs.records)
    if stopped := figures["stopped"]:
        say(f"The playtest stopped early. {stopped} The finished games are kept.", error=True)
        raise typer.Exit(INTERRUPTED if stopped == CANCELLED else 1)


def _keep_records(job: PlaytestJob, figures: Json, made: Path, asked: Path | None) -> None:
    """Copy the notable games' records. Unfinished games are kept even if nobody asked."""
    name = sha256(msgspec.json.encode(job)).hexdigest()[:8]
    folder = asked or platformdirs.user_cache_path("crownlands", appauthor=False) / name
    for variant in figures.get("variants", [figures]):
        for each in variant["records"]:
            unfinished = each["kind"] in ("crashed", "cut off")
            if asked or unfinished:
                _copy(made / each["file"], folder / each["file"])
            if unfinished:
                what = f"crashed. {each['error']}" if each["error"] else "was cut off."
                say(f"Game {each['game']} {what} Its record: {folder / each['file']}", error=True)
    if asked:
        say(f"Wrote the records in {asked}. `crownlands watch FILE` shows one.", error=True)


def _copy(source: Path, path: Path) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path)
