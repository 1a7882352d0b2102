"""Admitting a user's bot to a server, for the games that it can play.

A bot that does not name its `games` tries the first moves of each, in a process of its own, as it
may hang or exit.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout

from crownlands import catalog, setups
from crownlands.cli.output import say
from crownlands.core.prose import listed
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.seats import DICE

MOVES = 8
SECONDS = 10


def admit(name: str) -> None:
    """Let the server seat a user's bot, in the games that it can play. Raises InvalidRecord."""
    games = catalog.games_of(name)
    if not games:
        failed = _failures(name)
        games = [game for game in catalog.game_names() if game not in failed]
        if games and failed:
            titles = listed(catalog.game(game).title for game in failed)
            told = f"{name} could not play the first moves of {titles}, and is not offered there."
            say(told, error=True)
    # A bot that fails everywhere has a bug, which its author will want to see at a table.
    catalog.admit_bot(name, games)


def _failures(name: str) -> list[str]:
    command = [sys.executable, "-P", "-m", __name__, name]
    try:
        printed = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS, check=False
        ).stdout
    except subprocess.TimeoutExpired as slow:
        printed = slow.stdout or b""
    return [game for game in catalog.game_names() if game.encode() in printed.split()]


def _moves(name: str, game: str) -> Iterator[None]:
    """A game against the random bot, which pauses after each of the user's bot's moves."""
    match = setups.begin(setups.arrange(game, ["red", "blue"]), DiceSource(new_secret(0)))
    rival = catalog.bot_class(match.setup.game, "random")
    bots = {"red": catalog.own_bot(name)(seed=0), "blue": rival(seed=0)}
    while not match.over:
        if (seat := match.awaiting[0]) == DICE:
            match.roll()
            continue
        match.play(bots[seat].choose(match.seen_by(seat)))
        if seat == "red":
            yield


def _print_failures(name: str) -> None:
    # The games take turns, so that a slow bot has met them all before its time is up.
    games = {game: _moves(name, game) for game in catalog.game_names()}
    for _ in range(MOVES):
        for game, moves in games.items():
            try:
                with redirect_stdout(sys.stderr):
                    next(moves, None)
            except Exception:
                print(game, flush=True)


if __name__ == "__main__":
    _print_failures(sys.argv[1])
