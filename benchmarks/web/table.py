"""How quick and how small a table is: start-up, a move in real Chromium, and memory."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time

import httpx
from online_rig import CROWNLANDS, serving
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


def first_page() -> float:
    with httpx.Client(trust_env=False) as client:
        start = time.perf_counter()
        with serving(*CROWNLANDS) as server:
            client.get(server.url).raise_for_status()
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


def moves(count: int) -> tuple[list[float], list[float], float]:
    """Times of moves, and of bare requests from the same page; and the server's megabytes."""
    with serving(*CROWNLANDS) as server, sync_playwright() as playwright:
        found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        path = os.environ.get("CROWNLANDS_CHROMIUM") or found
        page = playwright.chromium.launch(executable_path=path).new_page(
            base_url=server.url, viewport={"width": 1440, "height": 900}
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
        return timed, floor, server.process.memory_info().rss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--moves", type=int, default=100)
    options = parser.parse_args()
    start = statistics.median(first_page() for _ in range(options.starts))
    imports = statistics.median(bare_imports() for _ in range(options.starts))
    timed, floor, megabytes = moves(options.moves)
    move, slow = statistics.median(timed), statistics.quantiles(timed, n=20)[-1]
    print(f"Start to first page: {start:.2f} s, {start / imports:.1f} times its libraries' import")
    print(
        f"A move to the updated page: median {move:.0f} ms, 95th percentile {slow:.0f} ms, "
        f"{move / statistics.median(floor):.1f} times a bare request and frame"
    )
    print(f"Server memory: {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
