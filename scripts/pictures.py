"""Retake the manual's pictures from seeded games: `.venv/bin/python -m scripts.pictures`.

It needs Chromium, pngquant to make the files small, and the fonts that the pages prefer: Roboto,
and Charter or Charis SIL. Look at the pictures afterwards: a change to the bots changes the games,
and each must still show what its alt text says.
"""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, sync_playwright

import crownlands
from crownlands.core.shapes import Json
from scripts.browser import chromium

PICTURES = Path(__file__).parents[1] / "docs/pictures"
SEATS = ["Rowan", "Halcyon", "Linden"]
YOU = SEATS[0]


def colonise(page: Page) -> None:
    """An army is about to attack."""

    def attacks(state: Json, move: Json) -> bool:
        owners = [province.get("owner") for province in state["provinces"].values()]
        if move["do"] != "move" or min(map(owners.count, SEATS)) < 4:
            return False
        goal = state["provinces"].get(move["to"], {})
        return YOU not in (goal.get("owner", YOU), goal.get("army", {}).get("owner", YOU))

    march = next(_moments(page, "colonise", "balanced", attacks))
    for province in (march["from"], march["to"]):
        _choose(page, province)


def nanoregent(page: Page) -> None:
    """Two Edicts are being written, and one is an invasion."""

    def writes_two(state: Json, move: Json) -> bool:
        edicts = move.get("edicts", ())
        return state["month"] in (4, 5) and len(edicts) == 2 and any("target" in e for e in edicts)

    for _ in _moments(page, "nanoregent", "saga", writes_two):
        _press(page.get_by_role("button", name="Suggest Edicts"))
        if page.get_by_text("At stake").count() == 1 and page.get_by_text("Seal both").count():
            return


def regency(page: Page) -> None:
    """A decree is being aimed at one of three Provinces."""

    def ambushes(state: Json, move: Json) -> bool:
        outcomes = [edict["outcome"] for edict in move.get("edicts", ())]
        return state["month"] in (9, 10) and "ambush" in outcomes

    for _ in _moments(page, "regency", "balanced", ambushes):
        _press(page.locator("[data-outcome=ambush]").first)
        if (targets := page.locator(".pin[data-set]")).count() == 3:
            _choose(page, targets.last.get_attribute("data-province"))
            return


def _moments(
    page: Page, game: str, rules: str, suits: Callable[[Json, Json], bool]
) -> Iterator[Json]:
    """Open bots' games in turn, just before each move of yours that suits, and give that move."""
    for seed in range(1, 200):
        match = crownlands.new_match(game, SEATS, seed=seed, rules=rules)
        bot = crownlands.bot(game, "normal", seed=seed)
        for _ in range(2000):
            if match.over:
                break
            if (seat := match.awaiting[-1]) == "dice":
                match.roll()
                continue
            move: Json = bot.choose(match.seen_by(seat))
            if seat == YOU and suits(match.state(), move):
                _open(page, match.record())
                yield move
            match.play(move)
    sys.exit(f"No game of {game} had a moment that suits its picture.")


def _open(page: Page, record: Json) -> None:
    record["table"] = {"bots": dict.fromkeys(SEATS[1:], "normal")}
    page.evaluate(f"localStorage.setItem('crownlands hints {record['game']}', false)")
    page.goto(f"/tables/{page.request.post('/tables', data=record).json()['id']}")
    _settle(page)


def _choose(page: Page, province: str | None) -> None:
    page.locator(f'[data-province="{province}"]').first.press("Enter")
    _settle(page)


def _press(control: Locator) -> None:
    control.click()
    _settle(control.page)


def _settle(page: Page) -> None:
    """Long enough, too, that the next press is not taken for a stray one."""
    page.wait_for_timeout(1000)
    page.wait_for_selector("body:not([aria-busy=true])")


@contextmanager
def _server() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        serve = ["-m", "crownlands", "serve", "--port=0", f"--db=sqlite:///{folder}/games.db"]
        with subprocess.Popen(
            [sys.executable, *serve], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                yield re.findall(r"http://[\d.:]+", server.stdout.readline())[0]
            finally:
                server.terminate()


def main() -> None:
    with _server() as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page(
            base_url=url, viewport={"width": 1440, "height": 900}, reduced_motion="reduce"
        )
        for scene in (colonise, nanoregent, regency):
            page.goto("/")
            scene(page)
            page.mouse.move(0, 0)
            page.evaluate("document.activeElement.blur()")
            file = PICTURES / f"{scene.__name__}.png"
            shrink = ["pngquant", "--nofs", "--strip", "--force", f"--output={file}", "-"]
            subprocess.run(shrink, input=page.screenshot(), check=True)


if __name__ == "__main__":
    main()
