"""All the Workshop's routes. They are internal."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from crownlands.web.game_pages import games
from crownlands.web.routes.workshop import (
    map_editor,
    playtests,
    rule_editor,
    scenario_editor,
    what_if,
)

router = APIRouter(include_in_schema=False)
for part in (playtests, rule_editor, map_editor, scenario_editor, what_if):
    router.include_router(part.router)


@router.get("/workshop")
def workshop() -> Response:
    return RedirectResponse(f"/workshop/{games()[0].name}/rules")
