"""Choosing a phrase and filling it in, so that a month reads the same every time."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import gcd
from zlib import crc32

from crownlands.core.prose import Sentence, Span, apart, listed, opening, sentence
from crownlands.games.nanoregent.history.lands import Names, Place
from crownlands.games.nanoregent.history.months import Month
from crownlands.games.nanoregent.presentation.words import Voice

Phrases = Mapping[str, Sequence[str]]
"""Ways of saying each thing, by its key."""

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


@dataclass
class Draft:
    """A passage as it is being written, and the best headline that it could give its month.

    Weights run from 15 for a minor affair, through 42 for a new City and 60 for a conquest, to 90
    for a ruin.
    """

    seat: str | None
    entries: tuple[int, ...] = ()
    threads: set[object] = field(default_factory=set)
    """Passages that share a thread, such as a land, stay together in the order of events."""
    title: Sentence | None = None
    text: str = ""
    sentences: list[Sentence] = field(default_factory=list)
    weight: int = 0
    headline: Sentence | None = None

    def add(self, said: Sentence) -> None:
        self.sentences.append(said)

    def followed_by(self, other: "Draft") -> "Draft":
        entries, sentences = self.entries + other.entries, self.sentences + other.sentences
        return replace(other, entries=entries, sentences=sentences)

    def offer(self, weight: int, headline: Sentence) -> None:
        if weight > self.weight:
            self.weight, self.headline = weight, headline


class Writer:
    """Writes one month's sentences. Each use of a key takes the next of its phrases."""

    def __init__(self, month: Month, names: Names, voice: Voice, phrases: Phrases) -> None:
        self.month, self.names, self.voice, self._phrases = month, names, voice, phrases
        self._uses = Counter[str]()
        self._recalled = 0
        # Our own names for the rulers differ from game to game, and renaming leaves them be.
        self._salt = next((realm.ruler for realm in month.end.lands.realms.values()), "")

    def say(
        self,
        key: str,
        a: str | None = None,
        b: str | None = None,
        nth_use: int | None = None,
        **more: object,
    ) -> Sentence:
        """`a` and `b` are seats, which `{ra}` and `{rb}` name with their rulers.

        Give `nth_use` if it is known how often earlier months said such a thing.
        """
        values = {blank: self._text(value) for blank, value in more.items()}
        for blank, seat in (("a", a), ("b", b)):
            if seat is not None:
                values |= {blank: self.voice.name(seat), f"r{blank}": self._ruled(seat)}
        lines = self._phrases[key]
        if nth_use is None:
            # Months begin some way apart, or a month's second use would be the next one's first.
            stride = next(step for step in itertools.count(2) if gcd(step, len(lines)) == 1)
            nth_use = self.month.number * stride + self._uses[key]
            self._uses[key] += 1
        turn = crc32(f"{self._salt} {key}".encode()) + nth_use
        first, *rest = sentence(lines[turn % len(lines)], values)
        return Sentence((first._replace(text=opening(first.text)), *rest))

    def when(self, month: int) -> str:
        """An earlier month, as seen from this one."""
        ago, repeated = self.month.number - month, month == self._recalled
        self._recalled = 0 if repeated else month
        if ago == 1 and not repeated:
            return "the month before"
        return f"in month {month}" if ago else "earlier that month"

    def places(self, places: Iterable[Place]) -> str:
        return listed(apart(self.names.name(place)) for place in places)

    def countries(self, seats: Iterable[str]) -> str:
        return listed(map(self.voice.who, seats))

    def _text(self, value: object) -> object:
        if isinstance(value, Sentence):
            return flat(value)
        return self.names.name(value) if isinstance(value, Place) else value

    def _ruled(self, seat: str) -> str:
        ruler = self.names.ruler(seat) if self.month.end.scores else ""
        return f"{apart(ruler)} of {self.voice.who(seat)}" if ruler else self.voice.name(seat)


def joined(parts: Iterable[Sentence], between: str = " ", last: str | None = None) -> Sentence:
    """Sentences or clauses as one, with `last` before the final one if that differs."""
    every, spans = list(parts), list[Span]()
    for at, part in enumerate(every):
        if at:
            spans.append(Span(last if last and at == len(every) - 1 else between))
        spans += part
    return Sentence(spans)


def flat(said: Sentence) -> str:
    """A phrase as text, to go inside another."""
    return "".join(apart(span.text) if span.given else span.text for span in said)


def plain(text: str) -> Sentence:
    return Sentence([Span(text)])


def number(count: int, noun: str = "") -> str:
    """Such as "three lands". The noun must have a regular plural."""
    words = _NUMBERS.split()
    said = words[count] if count < len(words) else str(count)
    return f"{said} {noun}{'s' * (count != 1)}" if noun else said


def ordinal(count: int) -> str:
    words = _ORDINALS.split()
    if count <= len(words):
        return words[count - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if count % 100 in (11, 12, 13) else count % 10, "th")
    return f"{count}{ending}"
