"""Sentences that pages and terminals can both show, with players' text kept as text."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import Formatter
from typing import NamedTuple, Protocol
from unicodedata import bidirectional

from crownlands.core.events import Event
from crownlands.core.shapes import Json

_ISOLATES = {"LRI": 1, "RLI": 1, "FSI": 1, "PDI": -1}
_REORDERING = {"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", *_ISOLATES}
UNMARKED = str.maketrans("", "", "\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}")
"""For `str.translate`: removes the marks that `apart` adds."""

_UNCHANGING = "sheep|deer|fish|moose|bison|swine|craft|samurai"
_PLURALS = (
    (rf"({_UNCHANGING}|folk|people|children|(?<!\bo)men|\b(?:cavalry|infantry|artillery))", r"\1"),
    (r"(\b(?:hu|sha|talis|ro|ger|nor|otto|cai)man|monarch|patriarch|loch|mech|tech)", r"\1s"),
    (r"(m)an", r"\1en"),
    (r"(wol|el|dwar|hal|cal|lea|loa|thie|whar|scar|hoo|shea)f", r"\1ves"),
    (r"(kni|wi|li)fe", r"\1ves"),
    (r"(\box)", r"\1en"),
    (r"(child)", r"\1ren"),
    (r"(p)erson", r"\1eople"),
    (r"\b([ml])ouse", r"\1ice"),
    (r"\b(g)oose", r"\1eese"),
    (r"(t)ooth", r"\1eeth"),
    (r"\b(d)ie", r"\1ice"),
    (r"(her|volcan|torped|tornad|potat|ech)o", r"\1oes"),
    (r"(oas|cris|nemes)is", r"\1es"),
    (r"(ss|us|x|z|ch|sh)", r"\1es"),
    (r"([^aeiou]|qu)y", r"\1ies"),
    (r"(s)", r"\1"),
)
"""Endings, and what they become. The first that matches is used."""
_VOWEL_SOUND = r"(?!uni[^dmn]|u[rst][aeiou]|eu|ewe|one\b)[aeiou]|hon(?:o|est)|hour|heir"


class Span(NamedTuple):
    """A piece of a sentence, in one style."""

    text: str
    strong: bool = False
    given: bool = False
    """Whether it was filled in, and so may run from right to left."""


class Sentence(tuple[Span, ...]):
    """A sentence in pieces, so that a page or a terminal can style and escape each of them."""

    __slots__ = ()

    def __str__(self) -> str:
        """The plain text, without the marks of `apart`, which a terminal would show."""
        return "".join(span.text for span in self).translate(UNMARKED)


class Words(Protocol):
    """What a game's `words` module provides: its events and moves in words."""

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
    """The text in quotation marks, unless it has its own. Players' text is never altered."""
    return text if any(mark in text for mark in '“”"') else f"“{text}”"


def opening(name: str) -> str:
    """A name as a sentence begins with it. Only an article is given a capital."""
    return f"T{name[1:]}" if name.startswith("the ") else name


def possessive(name: str) -> str:
    """Poland’s, but the Netherlands’."""
    return f"{name}’" if name.endswith("s") else f"{name}’s"


def title(name: str) -> str:
    """A ruleset's key as a name: `war_elephant` is a War Elephant."""
    return " ".join(word[:1].upper() + word[1:] for word in name.replace("_", " ").split())


def field_label(field: str) -> str:
    """A field of `compose` in words. Lists count from 1: `edicts.0.target` is Edicts 1 Target."""
    parts = field.split(".")
    return title(" ".join(str(int(part) + 1) if part.isdecimal() else part for part in parts))


def option_label(option: object) -> str:
    """One of the options that `compose` offers, in words."""
    if isinstance(option, bool):
        return "Yes" if option else "No"
    return title(str(option)) or "None"


@lru_cache(maxsize=1024)
def plural(noun: str) -> str:
    """The plural of any name that a designer may give: Wolves, UFOs, Men-at-arms."""
    if phrase := re.fullmatch(r"(.+?)([ -](?:of|at|in)[ -].+)", noun, re.IGNORECASE):
        return plural(phrase[1]) + phrase[2]
    if noun[-1:].isupper():
        return noun if noun.endswith("S") else noun + "s"
    for ending, replacement in _PLURALS:
        changed, count = re.subn(f"(?:{ending})$", replacement, noun, count=1, flags=re.IGNORECASE)
        if count:
            return changed
    return noun + "s"


@lru_cache(maxsize=1024)
def a(noun: str) -> str:
    """The noun with its article. A plural, such as Walls, takes none."""
    if plural(noun) == noun and not re.search(f"(?:{_UNCHANGING})$", noun, re.IGNORECASE):
        return noun
    spelt_out = re.match(r"[A-Z]{1,3}\b", noun)
    vowel = noun[0] in "AEFHILMNORSX" if spelt_out else re.match(_VOWEL_SOUND, noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 Farm", "2 Farms"."""
    return f"{count} {noun if count == 1 else plural(noun)}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Items in a sentence: "red, blue and green"."""
    *most, final = [*items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final
