"""`crownlands puzzles`: mining puzzles from bot games, and proving one."""

import json
from pathlib import Path

import typer

from crownlands import catalog, setups
from crownlands.cli.lab.output_files import check_writable, writing
from crownlands.cli.output import refusing, say
from crownlands.cli.scenarios import read_scenario
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import counted
from crownlands.core.puzzles import Puzzles
from crownlands.core.records.replay import play_through


def prove_one(source: str, limit: int) -> None:
    """Exit with 1 unless the scenario's player can force a win."""
    with refusing(InvalidRecord):
        record = read_scenario(source)
        match = setups.reopen(record)
        play_through(match, record)
        verdict = _puzzles(match.setup.game).prove(match, limit)
    say(*verdict.lines)
    raise typer.Exit(0 if verdict.proved else 1)


def mine(game: str, games: int, seed: int, limit: int, out: Path | None) -> None:
    """Print each puzzle as it is found, and write it at once, so that Ctrl-C loses none."""
    with refusing(InvalidRecord):
        puzzles = _puzzles(catalog.game(game))
        if out is not None:
            with writing(out):
                out.mkdir(parents=True, exist_ok=True)
            check_writable([out / "puzzle.json"])
        found = 0
        for number in range(1, games + 1):
            for index, mined in enumerate(puzzles.mine(f"{seed} {number}", limit), 1):
                name, found = f"puzzle-{seed}-{number}-{index}", found + 1
                if out is not None:
                    with writing(path := out / f"{name}.json"):
                        path.write_text(json.dumps(mined.record, indent=1) + "\n", "utf-8")
                say(f"{name}  {mined.summary}")
    say(f"Found {counted(found, 'puzzle')} in {counted(games, 'bot game')}.")
    if found and out is None:
        say("To keep them, add --out FOLDER.")


def _puzzles(game: Game) -> Puzzles:
    if game.puzzles is None:
        raise InvalidRecord(f"{game.title} has no puzzles.")
    module: Puzzles = catalog.part(game.puzzles)
    return module
