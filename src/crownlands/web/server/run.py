"""Running the app, in one process or several."""

import gc
import json
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from multiprocessing.process import BaseProcess

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from crownlands.web.server.app import Settings, create_app
from crownlands.web.server.limits import Limits, allow_open_files
from crownlands.web.server.listening import UVICORN

log = logging.getLogger(__name__)

_SETTINGS = "CROWNLANDS_WORKER_SETTINGS"


def run(settings: Settings, listener: socket.socket) -> None:
    allow_open_files(Limits(**settings.limits))
    os.environ[_SETTINGS] = json.dumps(asdict(settings))
    config = uvicorn.Config(
        f"{__name__}:worker_app",
        factory=True,
        workers=settings.workers,
        **UVICORN,
    )
    with _stopping_on_hang_up():
        supervisor = _Supervisor(config, sockets=[listener]) if settings.workers > 1 else None
    if supervisor is None:
        uvicorn.Server(config).run([listener])
    else:
        supervisor.run()


@contextmanager
def _stopping_on_hang_up() -> Iterator[None]:
    """Afterwards, closing the terminal stops the server, unless it runs under `nohup`.

    uvicorn's supervisor takes the signal as it is made, and would restart the workers instead.
    """
    if sys.platform == "win32":
        yield
        return
    ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    yield
    signal.signal(
        signal.SIGHUP, signal.SIG_IGN if ignored else lambda *_: signal.raise_signal(signal.SIGTERM)
    )


class _Supervisor(Multiprocess):
    """Runs the workers and reports their deaths, which uvicorn logs at a level that is hidden."""

    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        super().keep_subprocess_alive()
        for worker in before:
            if worker not in self.processes:
                log.error(
                    "Worker %s died or hung (exit code %s), and another has taken its place.",
                    worker.pid,
                    worker.exitcode,
                )


def worker_app() -> FastAPI:
    settings = Settings(**json.loads(os.environ[_SETTINGS]))
    if settings.workers > 1 and (parent := multiprocessing.parent_process()):
        threading.Thread(target=_stop_with, args=(parent,), daemon=True).start()
    app = create_app(settings)
    collect_seldom()
    return app


def collect_seldom() -> None:
    """By default, Python searches every module for garbage while moves wait for their commit."""
    gc.freeze()
    gc.set_threshold(25_000, 2, 10)


def _stop_with(parent: BaseProcess) -> None:
    """The workers of a server that was killed would keep its port for ever."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)
