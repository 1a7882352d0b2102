"""Forks a real server for each line that it reads, so that a restart costs no imports.

It never opens the database: each server finds that as the last one's death left it.
"""

import gc
import os
import sys

import uvicorn

import crownlands
from crownlands.storage import database
from crownlands.web.server.app import Settings, create_app
from crownlands.web.server.listening import UVICORN, listen


def main(db):
    database.engine_for(db)
    for game in ("colonise", "nanoregent"):
        crownlands.bot(game, "normal")
    app = create_app(Settings(db))
    app.openapi()  # FastAPI would otherwise work out its routes at the first request.
    config = uvicorn.Config(app, **UVICORN)
    config.load()
    listener = listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    gc.freeze()
    for _ in sys.stdin:
        if (child := os.fork()) == 0:
            uvicorn.Server(config).run([listener])
            os._exit(0)
        print(child, flush=True)
        os.waitpid(child, 0)


if __name__ == "__main__":
    main(sys.argv[1])
