"""NanoRegent, adapted from the game by T.W.Wombat (CC BY 4.0)."""

from crownlands.core.game import Game
from crownlands.games.nanoregent.engine import NanoRegent

GAME = Game(
    name="nanoregent",
    title="NanoRegent",
    package=__name__,
    revision=1,
    has_map=False,
    start=NanoRegent.start,
    restore=NanoRegent.restore,
    bots={"random": f"{__name__}.bots:CasualBot", "normal": f"{__name__}.bots:NormalBot"},
    words=f"{__name__}.words",
    metrics=f"{__name__}.metrics",
    pages=f"{__name__}.pages:PAGES",
    steward=f"{__name__}.steward",
    passes=({"do": "declare", "edicts": []}, {"do": "allow"}),
)
