"""Running the app, in one process or several."""

import json
import os
import socket
from dataclasses import asdict

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from crownlands.web.app import Settings, create_app
from crownlands.web.listening import UVICORN

_SETTINGS = "CROWNLANDS_WORKER_SETTINGS"


def run(settings: Settings, listener: socket.socket) -> None:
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
    return create_app(Settings(**json.loads(os.environ[_SETTINGS])))
