"""Regency, our own joining of Colonise and NanoRegent."""

from crownlands.core.game import Game
from crownlands.core.suggestions import PlayerCounts, Suggestion
from crownlands.games import colonise, nanoregent
from crownlands.games.nanoregent.suggestions import for_the_court
from crownlands.games.regency.engine import Regency


def _suggest(players: PlayerCounts) -> Suggestion:
    """The rules that suit a new table. `studies/new_tables.py` measures them."""
    court = [each._replace(path=f"nanoregent.{each.path}") for each in for_the_court(players)]
    return Suggestion("balanced", court)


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
    scenario_bots={"idle": "crownlands.bots.idle:IdleBot"},
    review=f"{__name__}.review",
    goals=colonise.GAME.goals,
    metrics=f"{__name__}.metrics",
    encoding=f"{__name__}.encoding:RegencyEncoding",
    glossary=f"{__name__}.presentation.glossary:GLOSSARY",
    pages=f"{__name__}.pages:PAGES",
    paper=f"{__name__}.pages.paper:PAPER",
    terminal=f"{__name__}.terminal:UI",
    steward=nanoregent.GAME.steward,
    orders={**colonise.GAME.orders, "defence": f"{__name__}.defence"},
    hopeless=f"{__name__}.surrender:hopeless",
    scenario_editor=f"{__name__}.editor:EDITOR",
    suggest=_suggest,
    gm_rule=f"nanoregent.{nanoregent.GAME.gm_rule}",
    countries=nanoregent.GAME.countries,
    endings=colonise.GAME.endings,
    seals=nanoregent.GAME.seals,
    discloses=nanoregent.GAME.discloses,
    unrevealed=nanoregent.GAME.unrevealed,
    passes=(*colonise.GAME.passes, *nanoregent.GAME.passes),
    bases=(colonise.GAME, nanoregent.GAME),
)
