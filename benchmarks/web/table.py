"""How quick and how small a table is: start-up, a move in real Chromium, and memory."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
from playwright.sync_api import sync_playwright

import crownlands

# From the click to the frame that shows its result.
TIMED_CLICK = """async (selector) => {
  const start = performance.now();
  document.querySelector(selector).click();
  await new Promise((done) => new MutationObserver((_, observer) => {
    if (document.body.ariaBusy === "false") done(observer.disconnect());
  }).observe(document.body, { attributes: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


@contextmanager
def serving(db: str, *options: str) -> Iterator[tuple[str, int]]:
    """A server's address and process id, as soon as it listens."""
    command = [sys.executable, "-m", "crownlands", "serve", "--port", "0", "--db", db, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            found = process.stdout and re.search(r"http://[\d.:]+", process.stdout.readline())
            assert found
            yield found[0], process.pid
        finally:
            process.terminate()


def first_page(db: str) -> float:
    with httpx.Client(trust_env=False) as client:
        start = time.perf_counter()
        with serving(db) as (url, _):
            client.get(url).raise_for_status()
            return time.perf_counter() - start


def bare_imports() -> float:
    start = time.perf_counter()
    imports = "import fastapi, uvicorn, sqlalchemy, alembic.command, jinja2, os; os._exit(0)"
    subprocess.run([sys.executable, "-c", imports], check=True)
    return time.perf_counter() - start


def late_game() -> dict[str, object]:
    """A record that stops where the mover holds twelve Provinces and can buy."""
    match = crownlands.new_match("colonise", seed=1)
    bot = crownlands.bot("colonise", "normal", seed=1)
    while True:
        seat = match.awaiting[0]
        if seat != "dice":
            match.play(bot.choose(match.seen_by(seat)))
            continue
        match.roll()
        state = match.state()
        if sum(at.get("owner") == state["turn"] for at in state["provinces"].values()) >= 12:
            return match.record()


def moves(db: str, count: int) -> tuple[list[float], list[float], float]:
    """Times of moves, and of bare requests from the same page; and the server's megabytes."""
    with serving(db) as (url, pid), sync_playwright() as playwright:
        found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        path = os.environ.get("CROWNLANDS_CHROMIUM") or found
        page = playwright.chromium.launch(executable_path=path).new_page(
            base_url=url, viewport={"width": 1440, "height": 900}
        )
        page.goto("/")
        page.goto(f"/tables/{page.request.post('/tables', data=late_game()).json()['id']}")
        page.evaluate(TIMED_CLICK, "#stock")
        timed = [page.evaluate(TIMED_CLICK, ("#buy-1", "#undo")[n % 2]) for n in range(count)]
        bare = """async () => {
          const start = performance.now();
          await (await fetch("/static/crown.svg")).text();
          await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
          return performance.now() - start;
        }"""
        floor = [page.evaluate(bare) for _ in range(count)]
        return timed, floor, psutil.Process(pid).memory_info().rss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--moves", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        dbs = [f"sqlite:///{Path(folder, f'{n}.db')}" for n in range(options.starts)]
        start = statistics.median(map(first_page, dbs))
        imports = statistics.median(bare_imports() for _ in dbs)
        timed, floor, megabytes = moves(dbs[0], options.moves)
    move, slow = statistics.median(timed), statistics.quantiles(timed, n=20)[-1]
    print(f"Start to first page: {start:.2f} s, {start / imports:.1f} times its libraries' import")
    print(
        f"A move to the updated page: median {move:.0f} ms, 95th percentile {slow:.0f} ms, "
        f"{move / statistics.median(floor):.1f} times a bare request and frame"
    )
    print(f"Server memory: {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
