"""Reads a history's plain text as English, and checks each thing that it says against the record.

A sentence that no claim can read is a failure too, so a new phrase needs its meaning in `claims`.
"""

import re
from functools import cache

from crownlands.games.nanoregent.history.lands import Names
from tests.games.nanoregent.history.telling import claims
from tests.games.nanoregent.history.telling.record import Record

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
ORDINALS = "_ first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
COUNTS = {word: n for words in (NUMBERS, ORDINALS) for n, word in enumerate(words.split())}
COUNTS |= {"once": 1, "twice": 2}
COUNTRY, PLACE, QUOTE = r"@\w+", r"#\d+", r"\$\d+"
POOL = rf"(?:{QUOTE}|[A-Z][a-z]+)"
NUMBER = rf"(?:\d+(?:st|nd|rd|th)?|{'|'.join(COUNTS)})"
GOAL = "(?:" + "|".join(re.sub(r"\b[BLQS]\b", r"[^ ,]+", each) for each in claims.GOALS) + ")"


def several(one):
    return rf"{one}(?:(?:, | and ){one})*"


BLANKS = {"A": COUNTRY, "B": COUNTRY, "L": PLACE, "T": PLACE, "Q": QUOTE, "S": POOL}
BLANKS |= {"N": NUMBER, "K": NUMBER, "M": r"\d+", "V": r"[A-Z]\w+(?: [A-Z]\w+)*"}
BLANKS |= {"W": r"earlier that month|the month before|in month \d+", "GS": several(GOAL)}
BLANKS |= {"R": r"%\w+", "CS": several(COUNTRY), "LS": several(PLACE), "SS": several(POOL)}


@cache
def compiled(pattern):
    """Capital letters are blanks. The article "A" is written "a", as a first letter has no case."""
    filled = re.sub(r"\b([A-Z]S?)\b", lambda m: f"(?P<{m[1]}>{BLANKS[m[1]]})", pattern)
    return re.compile(re.sub(r"^([a-z])", lambda m: f"[{m[1]}{m[1].upper()}]", filled))


class UntrueError(AssertionError):
    """Something that the history says, and the record does not bear out."""


class Reader:
    """Checks one game's history. While it reads, it is what a claim's blanks are asked of."""

    def __init__(self, game, annotations=None):
        self.record, self.state = Record(game.months), game.state
        names, lands = Names(game.annals.lands, annotations or {}), game.annals.lands
        provinces = {fact.province for fact in self.record.facts if fact.province}
        places = {(annotations or {}).get(key, name): key for key, name in lands.named.items()}
        places = {name: key for name, key in places.items() if not key.startswith("ruler")}
        self._places = [*places.values(), *provinces]
        self.marks = {name: f"#{n}" for n, name in enumerate([*places, *provinces])}
        for seat in game.match.seats:
            country = game.voice.name(seat)
            self.marks[names.ruler(seat)] = f"%{seat}"
            for name in (country, f"{names.ruler(seat)} of {country}"):
                self.marks[name] = f"@{seat}"
        self.marks |= {re.sub("^the ", "The ", name): mark for name, mark in self.marks.items()}
        longest_first = "|".join(map(re.escape, sorted(self.marks, key=len, reverse=True)))
        self.named = re.compile(rf"“[^”]*”|(?<!\w)(?:{longest_first})(?!\w)")
        self._quotes, self.seats, self.used = [], game.match.seats, set()

    def check_chapter(self, month, chapter):
        for passage in chapter.passages:
            for said in filter(None, (passage.title, passage.sentence)):
                self.check_passage(month, passage, str(said))
        self.check_headline(month, str(chapter.headline))

    def check_passage(self, month, passage, text):
        self._begin(month)
        edicts = [f for f in self.facts if f.entry and f.facts["index"] in passage.entries]
        others = [f for f in self.facts if not f.entry]
        self.facts = edicts + others if passage.routine or not edicts else edicts
        self.fact = edicts[0] if edicts else None
        for said in self._sentences(text):
            if not (self._read(claims.SENTENCES, said) or self._read_clauses(said)):
                raise UntrueError(f"Month {month.number}: {said!r}, in {text!r}")

    def check_headline(self, month, text):
        self._begin(month)
        titles = [fact.facts["event"]["title"] for fact in self.facts if fact.kind == "happened"]
        if text not in titles and not self._read(claims.HEADLINES, self._marked(text)):
            raise UntrueError(f"Month {month.number}: the headline {text!r}")

    def check_epilogue(self, seat, text):
        self._begin(self.record.last)
        self.facts, self.seat = self.record.facts, seat
        for said in self._sentences(text):
            if not self._read(claims.EPILOGUES, said):
                raise UntrueError(f"The epilogue of {seat}: {said!r}, in {text!r}")

    def find(self, test):
        """Whether one of the facts in hand passes the test. Later sentences are about that one."""
        found = next(filter(test, self.facts), None)
        self.fact = found or self.fact
        return found is not None

    def did(self, test):
        """The same, of something that A did, to B if the sentence has one."""
        return self.find(lambda f: f.by == self.A and self.B in (None, f.target) and test(f))

    def _begin(self, month):
        self.month, self.now, self.fact = month, month.number, None
        self.facts = [fact for fact in self.record.facts if fact.month == month.number]

    def _marked(self, text):
        def mark(found):
            if found[0] in self.marks:
                return self.marks[found[0]]
            self._quotes.append(found[0][1:-1])
            return f"${len(self._quotes) - 1}"

        return self.named.sub(mark, text)

    def _sentences(self, text):
        assert text.endswith("."), text
        return self._marked(text)[:-1].split(". ")

    def _read(self, table, said, **known):
        for patterns, holds in table.items():
            for pattern in patterns.split(" / "):
                if (found := compiled(pattern).fullmatch(said)) and self._holds(
                    holds, found, known
                ):
                    self.used.add(holds)
                    return True
        return False

    def _read_clauses(self, said):
        """A sentence such as "Elsewhere, A did this and that; B did the other"."""
        lead = re.match(r"(Elsewhere,|Meanwhile|In quieter news,|For the rest,) ", said)
        contest = re.match(rf"In a contest with ({COUNTRY}), ", said)
        if contest and not (self.fact and self.fact.target == contest[1][1:]):
            return False
        for part in said[(lead or contest).end() if lead or contest else 0 :].split("; "):
            country, _, rest = part.partition(" ")
            if not (re.fullmatch(COUNTRY, country) and self._read_predicate(country[1:], rest)):
                return False
        return True

    def _read_predicate(self, seat, rest):
        for patterns, holds in claims.CLAUSES.items():
            for pattern in patterns.split(" / "):
                found = compiled(f"(?:{pattern})(?=$|, | )").match(rest)
                if found and self._holds(holds, found, {"A": seat}):
                    self.used.add(holds)
                    rest = re.sub(r"^(, and |, | and | )", "", rest[found.end() :])
                    return not rest or self._read_predicate(seat, rest)
        return False

    def goals_hold(self, result):
        """Whether A had an edict for each of the goals, and with this result."""
        goals, seat = re.findall(GOAL, self.GS), self.A
        table = {
            pattern: lambda r, test=test: r.did(lambda f: f.result == result and test(r, f))
            for pattern, test in claims.GOALS.items()
        }
        return all(self._read(table, goal, A=seat) for goal in goals)

    def _holds(self, holds, found, known):
        vars(self).update(dict.fromkeys(BLANKS) | known)
        for blank, text in found.groupdict().items():
            if text is not None:
                setattr(self, blank, self._value(blank, text))
        return holds(self)

    def _value(self, blank, text):
        if blank in ("CS", "LS", "SS"):
            one = {"CS": "A", "LS": "L", "SS": "S"}[blank]
            return [self._value(one, each) for each in re.split(", | and ", text)]
        if blank == "W":
            ago = {"earlier that month": 0, "the month before": 1}.get(text)
            return int(text.split()[-1]) if ago is None else self.now - ago
        if blank in "NKM":
            return COUNTS[text] if text in COUNTS else int(re.match(r"\d+", text)[0])
        if blank == "GS":
            return text
        if text[0] in "#$":
            return (self._places if text[0] == "#" else self._quotes)[int(text[1:])]
        return text[1:] if text[0] in "@%" else text.lower()
