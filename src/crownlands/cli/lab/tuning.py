"""`crownlands tune`: searches for better rules, and prints or saves the best."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import typer

from crownlands.cli.lab import summary
from crownlands.cli.lab.output_files import check_writable, writing
from crownlands.cli.lab.playtest_options import PlaytestOptions
from crownlands.cli.lab.running import ctrl_c, executor_for, progress_bar
from crownlands.cli.output import INTERRUPTED, refusing, say
from crownlands.core.errors import InvalidRecord
from crownlands.core.support.extras import MissingExtra
from crownlands.lab.run.executor import WorkerFailed
from crownlands.lab.tuning.goals import FINISHING, read_goals
from crownlands.lab.tuning.rules import RuleSearch, read_parameter


class Effort(NamedTuple):
    """How much a search may play, and on which workers."""

    trials: int
    games: int
    confirming: int
    jobs: int | None
    cluster: str | None


def tune(
    options: PlaytestOptions,
    searched: Sequence[str],
    aims: Sequence[str],
    effort: Effort,
    out: Path | None,
    as_json: bool,
) -> None:
    with refusing(InvalidRecord, MissingExtra):
        [variant] = options.variants()
        goals = [goal for aim in aims for goal in read_goals(aim, variant.plan)]
        check_writable([out], [options.rules, options.map])
        search = RuleSearch(
            variant.plan, [read_parameter(text) for text in searched], [*goals, FINISHING]
        )
    try:
        with (
            refusing(InvalidRecord),
            executor_for(effort.jobs, effort.cluster, effort.games) as executor,
            ctrl_c() as cancelled,
            progress_bar("Tuning") as progress,
        ):
            found = search.run(
                effort.trials, effort.games, effort.confirming, executor, progress, cancelled
            )
    except WorkerFailed as failure:
        say(str(failure), error=True)
        raise typer.Exit(1) from None
    if found is None:
        say("The search was cancelled before its first trial ended.", error=True)
        raise typer.Exit(INTERRUPTED)
    ruleset = search.ruleset(found["values"])
    if as_json:
        say(json.dumps(found | {"ruleset": ruleset}))
    else:
        for line in (*summary.tuning(found), *([] if out else ["", *ruleset.splitlines()])):
            say(line)
    if out:
        with refusing(InvalidRecord), writing(out):
            out.write_text(ruleset, "utf-8")
        say(f"Wrote {out}.", error=True)
    if cancelled():
        raise typer.Exit(INTERRUPTED)
