"""All the Workshop's routes. They are internal."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from crownlands.web.game_pages import games
from crownlands.web.workshop import maps, moments, playtest_routes, rules_routes

router = APIRouter(include_in_schema=False)
for part in (playtest_routes, rules_routes, maps, moments):
    router.include_router(part.router)


@router.get("/workshop")
def workshop() -> Response:
    return RedirectResponse(f"/workshop/{games()[0].name}/rules")
