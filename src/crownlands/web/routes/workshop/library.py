"""The rulesets that a request's browser may choose among."""

from collections.abc import Iterator

from fastapi import Request

from crownlands.core.game import Game
from crownlands.web.routes.workshop.shell import library_of
from crownlands.workshop.rule_library import WORKING as WORKING
from crownlands.workshop.rule_library import RulesetChoice


def rulesets(request: Request, game: Game) -> list[RulesetChoice]:
    return library_of(request, game).choices()


def ruleset_called(request: Request, game: Game, key: str) -> RulesetChoice:
    return library_of(request, game).find(key)


def own_rulesets(request: Request, game: Game) -> Iterator[tuple[RulesetChoice, str]]:
    return library_of(request, game).playable()
