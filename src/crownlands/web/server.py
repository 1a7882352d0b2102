"""Running the app, in one process or several."""

import gc
import json
import multiprocessing
import os
import signal
import socket
import threading
from dataclasses import asdict
from multiprocessing.process import BaseProcess

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from crownlands.web.app import Settings, create_app
from crownlands.web.limits import Limits, allow_open_files
from crownlands.web.listening import UVICORN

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
    if settings.workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, sockets=[listener]).run()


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
