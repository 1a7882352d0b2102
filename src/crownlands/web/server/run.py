"""Running the app, in one process or several."""

import json
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from dataclasses import asdict
from functools import partial
from multiprocessing.process import BaseProcess

import msgspec
import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from crownlands.web.server.app import Settings, create_app
from crownlands.web.server.garbage import collect_seldom
from crownlands.web.server.limits import Limits, allow_open_files
from crownlands.web.server.listening import UVICORN

log = logging.getLogger(__name__)

_SETTINGS = "CROWNLANDS_WORKER_SETTINGS"


def run(settings: Settings, listener: socket.socket) -> None:
    """Serve until a signal to stop, or until the terminal closes, unless under `nohup`."""
    allow_open_files(Limits(**settings.limits))
    os.environ[_SETTINGS] = json.dumps(asdict(settings))
    config = uvicorn.Config(
        f"{__name__}:worker_app",
        factory=True,
        workers=settings.workers,
        **UVICORN,
    )
    nohup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    if settings.workers > 1:
        serve = _Supervisor(config, sockets=[listener]).run
    else:
        serve = partial(uvicorn.Server(config).run, [listener])
    if sys.platform != "win32":
        # Only now, as the supervisor takes this signal for itself, to restart its workers.
        signal.signal(signal.SIGHUP, signal.SIG_IGN if nohup else _stop)
    serve()


def _stop(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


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
    """The app of one worker process. uvicorn calls it by name."""
    settings = msgspec.convert(json.loads(os.environ[_SETTINGS]), Settings)
    if settings.workers > 1 and (parent := multiprocessing.parent_process()):
        threading.Thread(target=_stop_with, args=(parent,), daemon=True).start()
    app = create_app(settings)
    collect_seldom()
    return app


def _stop_with(parent: BaseProcess) -> None:
    """Stop when the parent ends, or the workers of a killed server would keep its port."""
    parent.join()
    _stop()
