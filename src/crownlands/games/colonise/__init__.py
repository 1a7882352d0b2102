"""Colonise, a game system by Chris Richardson."""

from typing import Any

from crownlands.core.game import Engine, Game
from crownlands.core.suggestions import PlayerCounts, Suggestion
from crownlands.games.colonise.engine import Colonise


def _suggest(players: PlayerCounts) -> Suggestion:
    return Suggestion("balanced")


def _teams(engine: Engine[Any]) -> list[list[str]]:
    assert isinstance(engine, Colonise)
    state = engine.field
    teams = [state.team(seat) for seat in state.seats[: state.rules.game.teams]]
    return teams if len(teams) < len(state.seats) else []


GAME = Game(
    name="colonise",
    title="Colonise",
    package=__name__,
    revision=1,
    has_map=True,
    start=Colonise.start,
    restore=Colonise.restore,
    bots={level: f"{__name__}.bots:{level.title()}Bot" for level in ("easy", "normal", "hard")},
    styles={name: f"{__name__}.bots:{name.title()}" for name in ("rusher", "builder", "turtle")},
    strategies={
        name: f"{__name__}.bots:{name.title()}"
        for name in ("rush", "pressure", "economy", "racer", "sprawl")
    },
    advisor=f"{__name__}.bots.advisor:advise",
    words=f"{__name__}.presentation.words",
    review=f"{__name__}.review",
    goals=f"{__name__}.presentation.goals:goals",
    metrics=f"{__name__}.metrics",
    encoding=f"{__name__}.encoding:ColoniseEncoding",
    glossary=f"{__name__}.presentation.glossary:GLOSSARY",
    pages=f"{__name__}.pages:PAGES",
    paper=f"{__name__}.pages.paper:PAPER",
    terminal=f"{__name__}.terminal:UI",
    scenario_editor=f"{__name__}.editor:EDITOR",
    orders={"standing": f"{__name__}.standing.table"},
    hopeless=f"{__name__}.standing.surrender:hopeless",
    suggest=_suggest,
    endings=("resign",),
    passes=({"do": "end"},),
    terrains=f"{__name__}.terrains:terrains",
    expansions=("frontiers",),
    teams_rule="game.teams",
    teams=_teams,
    challenge=f"{__name__}.challenge:challenge",
    puzzles=f"{__name__}.puzzles.command",
    scenario_bots={
        "defender": f"{__name__}.puzzles.defender:Defender",
        "idle": "crownlands.bots.idle:IdleBot",
    },
)
