"""Reads and changes the weights of any game's bot.

A bot's `style` is a frozen dataclass, which may hold others. Each float in it is a weight, named
by its dotted path. Any of those classes may have `FIXED`, the names of fields that are tuned only
when asked for, and `RANGES`, the least and the most that some of its weights may be.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple


class BotWeight(NamedTuple):
    """One number in a bot's style."""

    name: str
    value: float
    fixed_by: str
    """The path, with a dot after it, of the innermost field or group that fixes it, if any."""
    limits: tuple[float, float] | None


def weights_of(bot: object) -> dict[str, BotWeight]:
    """The bot's weights by name. A bot with no `style` has none."""
    return {weight.name: weight for weight in _walk(getattr(bot, "style", None), "", "")}


def _walk(style: Any, prefix: str, fixed_by: str) -> Iterator[BotWeight]:
    for field in fields(style) if is_dataclass(style) else ():
        name, value = field.name, getattr(style, field.name)
        fixed = f"{prefix}{name}." if name in getattr(style, "FIXED", ()) else fixed_by
        if isinstance(value, float):
            yield BotWeight(prefix + name, value, fixed, getattr(style, "RANGES", {}).get(name))
        else:
            yield from _walk(value, f"{prefix}{name}.", fixed)


def with_weights(style: Any, values: Mapping[str, float]) -> Any:
    """A copy of the style in which the named weights have these values."""
    for path, value in values.items():
        name, _, rest = path.partition(".")
        changed = with_weights(getattr(style, name), {rest: value}) if rest else value
        style = replace(style, **{name: changed})
    return style
