"""A game's rules with their standard numbers, away from any table. These routes are internal."""

from fastapi import APIRouter, Response

from crownlands import setups
from crownlands.core.dice import Cup
from crownlands.web.game_pages import game_named, pages_of
from crownlands.web.rendering import page
from crownlands.web.workshop.sheet import told

router = APIRouter(include_in_schema=False)


@router.get("/games/{name}/rulebook")
def rulebook(name: str) -> Response:
    return _reference(name, "rulebook")


@router.get("/games/{name}/how-to-play")
def how_to_play(name: str) -> Response:
    return _reference(name, "how_to_play")


def _reference(name: str, template: str) -> Response:
    game = game_named(name)
    pages = pages_of(game)
    setup = setups.arrange(name, list(pages.names[: pages.players[0]]), game.first_preset)
    engine = setups.begin(setup, Cup(None)).engine
    book, changes = pages.reference(engine), told(game, engine.rules)
    return page(f"{name}/{template}.html", game=game, book=book, home=None, house_rules=changes)
