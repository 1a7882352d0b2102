"""Sentences that pages and terminals can both show, with players' text kept as text."""

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import NamedTuple, Protocol
from unicodedata import bidirectional

from crownlands.core.events import Event
from crownlands.core.shapes import Json

_ISOLATES = {"LRI": 1, "RLI": 1, "FSI": 1, "PDI": -1}
_REORDERING = {"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", *_ISOLATES}
_UNMARKED = str.maketrans("", "", "\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}")


class Span(NamedTuple):
    text: str
    strong: bool = False
    given: bool = False
    """Whether it was filled in, and so may run from right to left."""


class Sentence(tuple[Span, ...]):
    __slots__ = ()

    def __str__(self) -> str:
        """For a terminal, which would show the marks of `apart` and not obey them."""
        return "".join(span.text for span in self).translate(_UNMARKED)


class Words(Protocol):
    """A game's `words` module."""

    def tell(self, event: Event, reader: str) -> Sentence | None:
        """The event as a sentence, in which the seat `reader` is "you"; None to pass over it."""

    def chapter(self, event: Event) -> str | None:
        """The heading, such as "Round 3", that this event opens."""

    def describe(self, move: Json) -> str:
        """A word or two for a move, to follow "Undo"."""


def sentence(template: str, values: Mapping[str, object]) -> Sentence:
    """Fill in `{name}`, and `{name:*}` for emphasis. Values are never read as templates."""
    spans = []
    for literal, name, style, _ in Formatter().parse(template):
        spans.append(Span(literal))
        if name:
            spans.append(Span(str(values[name]), style == "*", given=True))
    return Sentence(span for span in spans if span.text)


def apart(text: str) -> str:
    """Isolate right-to-left text, which would otherwise change places with a number after it."""
    if text.isascii() or _REORDERING.isdisjoint(map(bidirectional, text)):
        return text
    kept, depth = ["\N{FIRST STRONG ISOLATE}"], 1
    for letter in text:
        # The text's own marks must neither end the isolate early nor leave it open.
        if deeper := depth + _ISOLATES.get(bidirectional(letter), 0):
            kept.append(letter)
            depth = deeper
    return "".join(kept) + "\N{POP DIRECTIONAL ISOLATE}" * depth


def quoted(text: str) -> str:
    """In quotation marks, unless it has its own: players' text is never changed to suit them."""
    return text if any(mark in text for mark in '“”"') else f"“{text}”"


def title(name: str) -> str:
    """A ruleset's key as a name: `war_elephant` is a War Elephant."""
    return " ".join(word[:1].upper() + word[1:] for word in name.replace("_", " ").split())


def plural(noun: str) -> str:
    if noun.endswith("man"):
        return noun[:-3] + "men"
    if noun.endswith(("ss", "x", "ch", "sh")):
        return noun + "es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun if noun.endswith("s") else noun + "s"


def a(noun: str) -> str:
    """The noun with its article. A plural, such as Walls, takes none."""
    if plural(noun) == noun:
        return noun
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final
