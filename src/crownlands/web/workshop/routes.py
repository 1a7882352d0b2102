"""All the Workshop's routes. They are internal."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from crownlands.web.game_pages import games

router = APIRouter(include_in_schema=False)


@router.get("/workshop")
def workshop() -> Response:
    return RedirectResponse(f"/workshop/{games()[0].name}/rules")
