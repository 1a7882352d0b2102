"""Running the lab from a terminal: its workers, its progress and Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from crownlands.cli.output import refusing
from crownlands.core.errors import InvalidRecord
from crownlands.core.support.extras import MissingExtra
from crownlands.lab.run.cluster import cluster_executor
from crownlands.lab.run.executor import GameExecutor, cores, local_executor


@contextmanager
def executor_for(jobs: int | None, cluster: str | None, games: int) -> Iterator[GameExecutor]:
    """The workers that `--jobs` or `--cluster` asks for."""
    with ExitStack() as stack:
        with refusing(InvalidRecord, MissingExtra):
            if cluster is None:
                executor = stack.enter_context(local_executor(min(jobs or cores(), games)))
            elif jobs is None:
                executor = stack.enter_context(cluster_executor(cluster))
            else:
                raise InvalidRecord("Give --jobs or --cluster, not both.")
        yield executor


@contextmanager
def ctrl_c() -> Iterator[Callable[[], bool]]:
    """Catch Ctrl-C, and give a test of whether it was pressed. A second press interrupts."""
    pressed = threading.Event()

    def note(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, note)
    try:
        yield pressed.is_set
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function that shows progress on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        doing,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "Ctrl-C keeps what is done",
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
