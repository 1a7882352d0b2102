"""What is done to a table rather than in its game. Everyone sees it, and no rewind removes it."""

import msgspec

from crownlands.core.prose import Sentence, counted, sentence
from crownlands.core.seats import DICE, GM

_SENTENCES = {
    "claim": "{name:*} took {place}.",
    "join": "{name:*} joined the table.",
    "offer": "The host freed {place} for a guest.",
    "take": "The host now holds {place}.",
    "reissue": "The host issued a new link to {place}. The old ones no longer work.",
    "recover": "The server’s owner issued a new host link.",
    "close": "The host withdrew the invitation and the spectators’ link.",
    "bot": "The computer now plays for {who:*}.",
    "back": "{who:*} is back, and the computer steps aside.",
    "leave": "{name:*} left the table.",
    "skip": "The host skipped {who:*}.",
    "timeout": "Time ran out for {who:*}.",
    "timer": "The host set a turn timer of {detail}.",
    "no timer": "The turn timer is off.",
    "deserted": "Nobody is moving, so the turn timer is off.",
    "rewind": "The host rewound the game, taking back {detail}.",
    "begin": "The game begins.",
    "sequel": "The host has opened the next game.",
}


class Note(msgspec.Struct, frozen=True, omit_defaults=True):
    """Tables store notes, so a `kind` keeps its meaning for ever."""

    kind: str
    role: str = ""
    name: str = ""
    detail: str = ""

    def tell(self) -> Sentence:
        who = title_of(self.role)
        place = f"the place of {who}" if self.role in (GM, DICE) else f"the seat of {who}"
        facts = {"who": who, "place": place, "name": self.name, "detail": self.detail}
        return sentence(_SENTENCES[self.kind], facts)


def title_of(role: str) -> str:
    return {GM: "the game master", DICE: "the Watcher"}.get(role, role)


def duration(seconds: float) -> str:
    """In its largest whole unit."""
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return counted(int(seconds // length), unit)
    return counted(int(seconds), "second")
