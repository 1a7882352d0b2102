"""A list that only grows, and whose copies share their past."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class ForkableLog(Generic[T]):
    """An append-only sequence whose `copy` costs almost nothing, however long it is."""

    __slots__ = ("_own", "_shared", "append")

    def __init__(self, shared: tuple[tuple[list[T], int], ...] = ()) -> None:
        self._shared = shared
        self._own: list[T] = []
        self.append: Callable[[T], None] = self._own.append

    def copy(self) -> "ForkableLog[T]":
        return ForkableLog(
            (*self._shared, (self._own, len(self._own))) if self._own else self._shared
        )

    def __iter__(self) -> Iterator[T]:
        for items, length in self._shared:
            yield from islice(items, length)
        yield from self._own
