"""Renders the Jinja templates of the shared pages and of every game, with values escaped."""

import json
from contextlib import suppress
from functools import cache
from importlib import resources
from importlib.metadata import version
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from markupsafe import Markup

from crownlands.core import prose
from crownlands.core.game import Game
from crownlands.web.game_pages import packages_with, pages_of, prefix_of
from crownlands.web.views import time_limits
from crownlands.web.views.challenge import challenge_line
from crownlands.web.views.heraldry import ARMS
from crownlands.web.views.icons import icon
from crownlands.web.views.table.standings import standings


class _Compiled(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _compiled() -> _Compiled | None:
    """A cache of compiled templates, which saves each start most of a second."""
    try:
        return _Compiled(pattern=f"crownlands-{version('jinja2')}-%s")
    except (OSError, RuntimeError):
        return None


@cache
def templates() -> Environment:
    packages = packages_with("templates")
    of_games = PrefixLoader({prefix: PackageLoader(each) for prefix, each in packages.items()})
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("crownlands.web"), of_games]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_compiled(),
    )
    environment.globals |= {
        "icon": icon,
        "ARMS": ARMS,
        "counted": prose.counted,
        "macros_of": macros_of,
        "challenge_line": challenge_line,
    }
    environment.globals |= {"pages_of": pages_of, "prefix_of": prefix_of}
    environment.globals |= {"style_sheets": _style_sheets, "standings": standings}
    environment.globals |= time_limits.GLOBALS
    environment.filters |= {
        "name": prose.title,
        "a": prose.a,
        "plural": prose.plural,
        "listed": prose.listed,
        "json": json.dumps,
    }
    return environment


@cache
def _style_sheets(game: Game) -> Markup:
    """The links to a game's style sheets, after those of the games that it joins."""
    prefix = prefix_of(game)
    folder = resources.files(packages_with("static")[prefix]) / "static"
    names = sorted(file.name for file in folder.iterdir())
    link = Markup('<link rel="stylesheet" href="/static/{}/{}">')
    own = [link.format(prefix, name) for name in names if name.endswith(".css")]
    joined = (_style_sheets(base) for base in game.bases if game.pages and base.pages)
    return Markup().join([*joined, *own])


def macros_of(template: str, /, **context: object) -> Any:
    """A template's macros, as attributes that can be called."""
    found = templates().get_template(template)
    return found.make_module(context) if context else found.module


def page(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(templates().get_template(template).render(context), status)
