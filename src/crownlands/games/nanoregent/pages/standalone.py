"""A campaign's history as one HTML file, which carries its font, styles, picture and script."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib import resources

import fontpkg_cinzel
from markupsafe import Markup

from crownlands.games.nanoregent.pages.book import Book
from crownlands.web.views.rendering import templates

_GAME = "crownlands.games.nanoregent"
_STYLE_SHEETS = (
    ("crownlands.web", "static/theme.css"),
    ("crownlands.atlas", "atlas.css"),
    (_GAME, "static/art.css"),
    (_GAME, "static/chronicle.css"),
    (_GAME, "static/picture.css"),
)


def in_one_page(book: Book) -> str:
    return templates().get_template("nanoregent/standalone.html").render(book=book, **_assets())


@cache
def _assets() -> dict[str, str]:
    font = b64encode((fontpkg_cinzel.ROOT / "files" / "Cinzel[wght].ttf").read_bytes()).decode()
    style = "".join(_read(*sheet) for sheet in _STYLE_SHEETS)
    style = style.replace("url(cinzel.ttf)", f"url(data:font/ttf;base64,{font})")
    script = _read(_GAME, "static/picture.js")
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "font-src data:; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"style": Markup(style), "script": Markup(script), "policy": policy}


def _read(package: str, path: str) -> str:
    return (resources.files(package) / path).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
