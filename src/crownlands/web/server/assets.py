"""Serves style sheets, scripts and the font. Nothing comes from another site."""

from importlib import resources

import fontpkg_cinzel
from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from crownlands.web.game_pages import packages_with

_REVALIDATE = {"Cache-Control": "no-cache"}


class _Static(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_REVALIDATE)
        # Windows may map .js to a type that browsers refuse for a module.
        if path.endswith(".js"):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def mount(app: FastAPI) -> None:
    @app.get("/static/cinzel.ttf", include_in_schema=False)
    def font() -> Response:
        path = fontpkg_cinzel.ROOT / "files" / "Cinzel[wght].ttf"
        return FileResponse(path, media_type="font/ttf", headers={"Cache-Control": "max-age=86400"})

    @app.get("/static/atlas.css", include_in_schema=False)
    def atlas() -> Response:
        return FileResponse(
            str(resources.files("crownlands.atlas") / "atlas.css"), 200, _REVALIDATE
        )

    for prefix, package in packages_with("static").items():
        app.mount(f"/static/{prefix}", _Static(packages=[(package, "static")]))
    app.mount("/static", _Static(packages=[("crownlands.web", "static")]))
