"""Whatever people type at one keyboard, the screen holds only what its reader may see."""

import io
import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from crownlands.core.seats import GM
from crownlands.tables.change import Actor
from crownlands.tables.options import SeatOrder
from crownlands.terminal.io.prompter import Prompter, Quit
from crownlands.terminal.io.screen import TextScreen
from crownlands.terminal.session import Session
from tests.terminal.rigs import Typist, said, table
from tests.terminal.test_court import LAND, LIFT, ruling

WIPE = "\x1b[3J"
COMMANDS = ("cards", "log", "board", "undo", "back", "advice", "quit", "switch", "switch gm")


class Glass(io.StringIO):
    """A terminal that obeys, and so can be wiped."""

    def isatty(self):
        return True

    @property
    def showing(self):
        return self.getvalue().rpartition(WIPE)[2]


def session(service, id, glass, lines):
    screen = TextScreen(stream=glass, plain=True)
    with suppress(EOFError, Quit):
        Session(service, id, Prompter(screen, Typist(screen, lines))).play()


def test_a_lone_players_cards_are_wiped_when_another_comes_to_the_keyboard(service, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    seats = ["Ann", SeatOrder("Bob", "easy")]
    id = table(service, "nanoregent", seats, position={"countries": {"Ann": LAND, "Bob": LAND}})
    glass = Glass()

    def bob_sits_down():
        assert "Hidden plot" in glass.showing
        opened = service.open(id)
        opened.write(
            Actor("Ann"), lambda change: change.note(options=replace(change.options, bots={}))
        )
        return "board"

    session(service, id, glass, ["w sci", "", "Hidden plot", bob_sits_down])
    assert "Only Ann may look" in glass.showing
    assert "Hidden plot" not in glass.showing


def test_a_word_typed_at_the_curtain_does_not_lift_it(service):
    id = ruling(service)
    said(service, id, LIFT, "w sci", "", "Hidden plot")
    told = said(service, id, "my turn", "switch bob")
    assert "Only Bob may look" in told
    assert "Hidden plot" not in told


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_random_typing_shows_nobody_anothers_cards(service, monkeypatch, game):
    monkeypatch.setenv("TERM", "xterm")
    rules = {"table": {"gm": True}}
    rules = {"nanoregent": rules} if game == "regency" else rules
    id = table(service, game, ("Ann", "Bob", "Cy"), rules=rules, assist="forced")
    glass, rng, writers, left = Glass(), Random(1), {}, iter(range(400))
    checked = 0

    def reader():
        """Who was last called, if the screen was wiped just after that and not since."""
        before = glass.getvalue().split(WIPE)[-2:-1]
        calls = re.findall(r"Only (.*) may look now", "".join(before))
        return calls[-1].replace("the game master", GM) if calls else None

    def line(number):
        nonlocal checked
        match, looking = service.open(id).state.match, reader()
        if "may look now" in glass.showing:
            looking = None
        allowed = str(match.view(looking or "spectator"))
        for mark in re.findall(r"Mark\d+x", glass.showing):
            assert mark in allowed or writers[mark] == looking, glass.showing
            checked += 1
        if "Its title?" in glass.showing.splitlines()[-1]:
            writers[f"Mark{number}x"] = looking
            return f"Mark{number}x"
        return rng.choices(["", "end", "2", rng.choice(COMMANDS)], [16, 2, 1, 4])[0]

    while left.__length_hint__() and not service.open(id).state.match.over:
        session(service, id, glass, (line(number) for number in left))
    assert len(writers) > 3
    assert checked > 20
