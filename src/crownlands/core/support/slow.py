"""Marks a call as slow work, which a server does in a worker process and anyone else in place."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
Args = TypeVarTuple("Args")

SECONDS = 60.0


class TooSlow(Exception):
    """Slow work ran out of time, or its process ended. Nothing has changed."""


class SlowCall(NamedTuple):
    """One call of `slow`."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    key: Hashable = None
    keep: bool = True
    small: bool = False
    seconds: float = SECONDS


runner: ContextVar[Callable[[SlowCall], Any] | None] = ContextVar("runner", default=None)
"""The server sets it for each request, and so knows whom to charge."""


def slow(
    function: Callable[[*Args], T],
    *args: *Args,
    key: Hashable = None,
    keep: bool = True,
    small: bool = False,
    seconds: float = SECONDS,
) -> T:
    """Give `function(*args)`, or raise what it raises. It may wait, so hold no lock.

    The function must be pure and at a module's top level, and all else must pickle. Equal calls
    share one result, which nobody may change. They are equal if their arguments are, or their
    `key` if there is one: that spares the pickling. Without `keep`, nothing is shared. `small`
    work costs less than asking a worker would, so it is done in place, and still kept.
    """
    run = runner.get()
    if run is None:
        return function(*args)
    return cast(T, run(SlowCall(function, args, key, keep, small, seconds)))
