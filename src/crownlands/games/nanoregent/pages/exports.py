"""The pages about a campaign: its history to read or to save, its lands, and its episodes."""

from collections.abc import Callable
from functools import partial

from fastapi import Response

from crownlands.games.nanoregent.pages.book import Book
from crownlands.games.nanoregent.pages.chronicle import Chronicle
from crownlands.games.nanoregent.pages.lands import name_fields
from crownlands.games.nanoregent.pages.markdown import in_markdown
from crownlands.games.nanoregent.pages.standalone import in_one_page
from crownlands.web.http.responses import download
from crownlands.web.views.rendering import page
from crownlands.web.views.table.scene import Scene


def pages_for(kind: type[Chronicle]) -> dict[str, Callable[[Scene], Response]]:
    """The `Pages.extras` of a game with this kind of chronicle."""
    views = {"chronicle": _read, "chronicle.md": _markdown, "chronicle.html": _standalone}
    return {name: partial(view, kind) for name, view in {**views, "lands": _lands}.items()}


def campaign(scene: Scene) -> Response:
    return page("nanoregent/campaign.html", scene=scene, book=Book(scene, Chronicle))


def _read(kind: type[Chronicle], scene: Scene) -> Response:
    book = Book(scene, kind)
    renames = bool(name_fields(kind(scene)))
    return page("nanoregent/history.html", scene=scene, book=book, renames=renames)


def _markdown(kind: type[Chronicle], scene: Scene) -> Response:
    return download(in_markdown(Book(scene, kind, whole=True)), "text/markdown", "chronicle.md")


def _standalone(kind: type[Chronicle], scene: Scene) -> Response:
    return download(in_one_page(Book(scene, kind, whole=True)), "text/html", "chronicle.html")


def _lands(kind: type[Chronicle], scene: Scene) -> Response:
    book, own = Book(scene, kind), kind(scene)
    context = {"picture": book.picture, "fields": name_fields(own), "voice": own.voice}
    return page("nanoregent/lands.html", scene=scene, **context)
