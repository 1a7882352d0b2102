"""The yardstick for online_moves.py: FastAPI routes that commit one row, as durably as a move."""

import sqlite3
import sys
import threading

import uvicorn
from fastapi import FastAPI

from crownlands.web.server.garbage import collect_seldom
from crownlands.web.server.listening import UVICORN, listen

app = FastAPI()
lock = threading.Lock()
db = sqlite3.connect(sys.argv[-1].removeprefix("sqlite:///"), check_same_thread=False)
db.executescript(
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (id TEXT, move TEXT)"
)


@app.post("/thread/{id}")
def in_a_thread(id: str) -> dict[str, int | None]:
    with lock, db:
        return {"version": db.execute("INSERT INTO moves VALUES (?, 'end')", [id]).lastrowid}


@app.post("/loop/{id}")
async def on_the_loop(id: str) -> dict[str, int | None]:
    return in_a_thread(id)


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    collect_seldom()
    uvicorn.Server(uvicorn.Config(app, **UVICORN)).run([listener])
