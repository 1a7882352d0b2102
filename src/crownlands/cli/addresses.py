"""Where a server is, as commands are told it."""

import re

import typer

DEFAULT_PORT = 8765


def origin(url: str) -> str:
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?/?", url, re.IGNORECASE):
        raise typer.BadParameter(
            "give a scheme and a host with no path, as in https://games.example.org.",
            param_hint="--public-url",
        )
    return url.lower().rstrip("/")
