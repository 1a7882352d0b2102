"""Regency, our own joining of Colonise and NanoRegent."""

from crownlands.core.game import Game
from crownlands.games import colonise, nanoregent
from crownlands.games.regency.engine import Regency
from crownlands.games.regency.suggestions import suggest

GAME = Game(
    name="regency",
    title="Regency",
    package=__name__,
    revision=1,
    has_map=True,
    start=Regency.start,
    restore=Regency.restore,
    bots={level: f"{__name__}.bots:{level.title()}Bot" for level in ("easy", "normal", "hard")},
    styles={
        style: f"{__name__}.bots:{style.title()}"
        for style in ("rusher", "builder", "turtle", "diplomat")
    },
    strategies={"passive": f"{__name__}.bots:Passive"},
    advisor=f"{__name__}.bots.advisor:advise",
    words=f"{__name__}.presentation.words",
    metrics=f"{__name__}.metrics",
    encoding=f"{__name__}.encoding:RegencyEncoding",
    glossary=f"{__name__}.presentation.glossary:GLOSSARY",
    pages=f"{__name__}.pages:PAGES",
    paper=f"{__name__}.pages.paper:PAPER",
    terminal=f"{__name__}.terminal:UI",
    steward=nanoregent.GAME.steward,
    suggest=suggest,
    gm_rule=f"nanoregent.{nanoregent.GAME.gm_rule}",
    countries=nanoregent.GAME.countries,
    endings=colonise.GAME.endings,
    seals=nanoregent.GAME.seals,
    discloses=nanoregent.GAME.discloses,
    unrevealed=nanoregent.GAME.unrevealed,
    passes=(*colonise.GAME.passes, *nanoregent.GAME.passes),
    bases=(colonise.GAME, nanoregent.GAME),
)
