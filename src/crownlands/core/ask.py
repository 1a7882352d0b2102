"""Building a move one field at a time, without ever listing every legal move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json, quote

T = TypeVar("T")


class Pick(Protocol):
    """Chooses the value of one field. Each option that a game offers leads to a legal move."""

    def __call__(self, field: str, options: Sequence[T], /) -> T: ...


class LazyOptions(Sequence[T]):
    """Options that are worked out only as needed: the `candidates` for which `holds` is true."""

    __slots__ = ("_all", "candidates", "holds")

    def __init__(self, candidates: Sequence[T], holds: Callable[[T], bool]) -> None:
        self.candidates = candidates
        self.holds = holds
        self._all: list[T] | None = None

    def _listed(self) -> list[T]:
        if self._all is None:
            self._all = list(filter(self.holds, self.candidates))
        return self._all

    def __len__(self) -> int:
        return len(self._listed())

    def __iter__(self) -> Iterator[T]:
        return iter(self._listed())

    def __getitem__(self, index: Any) -> Any:
        return self._listed()[index]


@dataclass(frozen=True, slots=True)
class Ask:
    """The next open field of a draft and its options; or, once none is open, the `move`."""

    field: str | None = None
    options: Sequence[Any] = ()
    move: Json | None = None


class _Open(Exception):
    def __init__(self, field: str, options: Sequence[Any]) -> None:
        self.ask = Ask(field, list(options) if isinstance(options, LazyOptions) else options)


def ask(compose: Callable[[Pick], Json], draft: Mapping[str, Any]) -> Ask:
    """Run `compose` on the answers in a draft, as far as the first field that it lacks."""

    def from_draft(field: str, options: Sequence[T], /) -> T:
        if field not in draft or not options:
            raise _Open(field, options)
        value: T = draft[field]
        # Comparing types first keeps True apart from 1, and a search of a long range quick.
        if type(value) is not type(options[0]) or value not in options:
            raise IllegalMove(f"The draft's {quote(field)} is not among its options.")
        return value

    try:
        return Ask(move=compose(from_draft))
    except _Open as question:
        return question.ask
