"""The server's default port, and the check of `--public-url`."""

import re

import typer

DEFAULT_PORT = 8765


def origin(url: str) -> str:
    """The scheme and host of a public address. Any other text is a bad parameter."""
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?/?", url, re.IGNORECASE):
        raise typer.BadParameter(
            "give a scheme and a host with no path, as in https://games.example.org.",
            param_hint="--public-url",
        )
    return url.lower().rstrip("/")
