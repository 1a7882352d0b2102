"""A game's rules with the numbers that Home plays by, away from any table. They are internal."""

from fastapi import APIRouter, Response

from crownlands import defaults, setups
from crownlands.core.dice import DiceSource
from crownlands.lab.rules.outline import told
from crownlands.web.game_pages import game_named, pages_of, prefix_of
from crownlands.web.views.rendering import page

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
    order = defaults.with_rules(pages.quick_start)
    setup = setups.arrange(name, [seat["name"] for seat in order["seats"]], order["rules"])
    engine = setups.begin(setup, DiceSource(None)).engine
    book, changes = pages.reference(engine), told(game, engine.rules)
    return page(
        f"{prefix_of(game)}/{template}.html", game=game, book=book, home=None, house_rules=changes
    )
