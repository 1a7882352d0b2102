"""NanoRegent, adapted from the game by T.W.Wombat (CC BY 4.0)."""

from typing import Any

from crownlands.core.events import Event
from crownlands.core.game import Engine, Game
from crownlands.games.nanoregent.engine import NanoRegent, court_of
from crownlands.games.nanoregent.suggestions import suggest


def _countries(engine: Engine[Any]) -> dict[str, str]:
    return court_of(engine).names()


def _discloses(event: Event) -> bool:
    """Whether an event lays a secret open.

    The last seal does if it shows that someone passed, or may have shown a pledge to a friend.
    """
    if event.kind == "all_sealed":
        return "pledging" in event.facts or 0 in event.facts["counts"].values()
    return event.kind == "revealed" or (event.kind == "opposed" and "aid" in event.facts)


GAME = Game(
    name="nanoregent",
    title="NanoRegent",
    package=__name__,
    revision=1,
    has_map=False,
    start=NanoRegent.start,
    restore=NanoRegent.restore,
    bots={
        "random": f"{__name__}.bots:CasualBot",
        "easy": f"{__name__}.bots:EasyBot",
        "normal": f"{__name__}.bots:NormalBot",
        "hard": f"{__name__}.bots:HardBot",
    },
    styles={
        style: f"{__name__}.bots:{style.title()}"
        for style in ("rusher", "builder", "turtle", "diplomat")
    },
    strategies={
        **{name: f"{__name__}.bots:{name.title()}" for name in ("invader", "farmer")},
        **{
            name: f"{__name__}.bots.strategies:{name.title()}"
            for name in ("skirmisher", "thief", "saboteur", "friend")
        },
    },
    advisor=f"{__name__}.bots.advisor:advise",
    words=f"{__name__}.presentation.words",
    scenario_bots={"idle": "crownlands.bots.idle:IdleBot"},
    review=f"{__name__}.review",
    goals=f"{__name__}.presentation.goals:goals",
    metrics=f"{__name__}.metrics",
    encoding=f"{__name__}.encoding:NanoRegentEncoding",
    glossary=f"{__name__}.presentation.glossary:GLOSSARY",
    pages=f"{__name__}.pages:PAGES",
    paper=f"{__name__}.pages.paper:PAPER",
    terminal=f"{__name__}.terminal:UI",
    steward=f"{__name__}.steward",
    orders={"defence": f"{__name__}.defence"},
    scenario_editor=f"{__name__}.editor:EDITOR",
    suggest=suggest,
    gm_rule="table.gm",
    countries=_countries,
    endings=("finish",),
    seals=("declare",),
    discloses=_discloses,
    unrevealed=f"{__name__}.engine.unrevealed:stand_ins",
    passes=({"do": "declare", "edicts": []}, {"do": "allow"}),
)
