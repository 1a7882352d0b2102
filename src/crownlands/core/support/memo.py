"""A cache, so that a map or ruleset is read only once however many matches start from it."""

import marshal
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

KEPT = 16
MAX_BYTES = 64_000
_WITHOUT_REFERENCES = 2  # The marshal version in which equal data give equal bytes.


def cached_by_value(read: Callable[P, T]) -> Callable[P, T]:
    """Share a pure function's latest results among calls with the same plain data.

    The key is the data's bytes since, unlike `==`, they tell 1 from true and keep the order of
    keys. `check_depth` must have passed the data, and nobody may change a result.
    """

    @lru_cache(maxsize=KEPT)
    def recall(key: bytes) -> T:
        args, kwargs = marshal.loads(key)
        return read(*args, **kwargs)

    @wraps(read)
    def reader(*args: P.args, **kwargs: P.kwargs) -> T:
        key = _key((args, kwargs))
        return read(*args, **kwargs) if key is None else recall(key)

    return reader


def _key(data: Any) -> bytes | None:
    try:
        key = marshal.dumps(data, _WITHOUT_REFERENCES)
    except ValueError:
        return None
    return key if len(key) <= MAX_BYTES else None
