"""Games with no pages of their own, and a server on which they are installed."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from crownlands.games import colonise, nanoregent
from tests.servers import Server

ROOT = Path(__file__).parents[3]
COLONISE = replace(colonise.GAME, name="bare-colonise", title="Bare Colonise", pages=None)
NANOREGENT = replace(nanoregent.GAME, name="bare-nanoregent", title="Bare NanoRegent", pages=None)
ENTRY_POINTS = f"""[crownlands.games]
auction = auction:GAME
sprawl = tests.web.generic.sprawl:GAME
bare-colonise = {__name__}:COLONISE
bare-nanoregent = {__name__}:NANOREGENT
"""


def server_with_other_games(folder):
    (about := folder / "other_games-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: other-games\nVersion: 1\n")
    (about / "entry_points.txt").write_text(ENTRY_POINTS)
    with pytest.MonkeyPatch.context() as patch:
        for path in (folder, ROOT, ROOT / "examples" / "auction"):
            patch.setenv("PYTHONPATH", str(path), prepend=os.pathsep)
        return Server(folder)
