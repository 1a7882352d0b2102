"""What is done to a table rather than in its game. Everyone sees it, and no rewind removes it."""

import time
from datetime import datetime
from zoneinfo import ZoneInfo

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
    "back": "{Who:*} is back, and the computer steps aside.",
    "leave": "{name:*} left the table.",
    "skip": "The host skipped {who:*}.",
    "timeout": "Time ran out for {who:*}.",
    "timer": "The host set a turn timer of {detail}.",
    "no timer": "The turn timer is off.",
    "deserted": "Nobody is moving, so the turn timer is off.",
    "schedule": "The host set deadlines {detail}.",
    "open schedule": "The host set deadlines {detail}. Each month stays open until then.",
    "no schedule": "The deadlines are off.",
    "deserted schedule": "Nobody is moving, so the deadlines are off.",
    "ready": "{Who:*} has sealed too. Cards can be changed until the deadline.",
    "rewind": "The host rewound the game, taking back {detail}.",
    "ask rewind": "The host asked to rewind the game, taking back {detail}.",
    "correct": "To enter it again, the Watcher took back the roll of {detail}.",
    "ask correct": "To enter it again, the Watcher asked to take back the roll of {detail}.",
    "reopen": "The game had ended and shown its dice secret, so no later roll comes from that.",
    "agree": "{Who:*} agreed to go back.",
    "refuse": "{Who:*} refused to go back.",
    "withdraw": "The request to go back was withdrawn.",
    "lapse": "The table has moved on, so the request to go back has lapsed.",
    "vacate": "Its holder also plays against guests, so {place} is now free.",
    "double": "{name:*} plays a seat, and now also holds {place}.",
    "linked": "{detail} are held on linked devices, so one person may see the secrets of each.",
    "preside": "The host is the game master, and sees every sealed card.",
    "stay": "{name:*} is still the game master, and sees every sealed card.",
    "adopt": "The server’s owner now holds the host’s places too, and sees their secrets.",
    "hold": "The game master will hold {detail} until they are ready.",
    "release": "The game master is ready for {detail}.",
    "overrule": "The table stopped waiting for the game master, and went on to {detail}.",
    "accept": "{Who:*} accepted the surrender of {detail}.",
    "play on": "{detail} offered to surrender, and {who:*} chose to play on.",
    "begin": "The game begins.",
    "sequel": "The host has opened the next game.",
}
_PASSED = "They passed, and no card that they drafted is played."
_HANDED_ON = {
    "sealed": "Its sealed cards stay in play, and go with it.",
    "writing": "An unsealed draft does not go with it, and is not played.",
}
_TAKEN_BACK = {
    "afresh": "Everyone declares afresh, with their own cards back as a draft.",
    "returned": "Unsealed cards return to their writer as a draft.",
}
_CARDS = {
    "skip": {"passed": _PASSED, "sealed": "Their sealed cards stay in play."},
    "timeout": {"passed": _PASSED},
    "bot": {
        "sealed": "It plays the cards that are sealed.",
        "writing": "It writes its own cards, and plays no draft.",
    },
    **dict.fromkeys(("offer", "take", "reissue", "leave"), _HANDED_ON),
    **dict.fromkeys(("rewind", "ask rewind", "correct", "ask correct"), _TAKEN_BACK),
}
"""What becomes of secret cards, by a note's kind and its `cards`."""


class Note(msgspec.Struct, frozen=True, omit_defaults=True):
    """A public line in a table's log. Notes are stored, so a `kind` keeps its meaning for ever."""

    kind: str
    role: str = ""
    name: str = ""
    """What the role's holder was called, if not by the role's own name."""
    detail: str = ""
    cards: str = ""
    """How the secret cards stood that it touches."""

    def tell(self) -> Sentence:
        office = self.role in (GM, DICE)
        title = title_of(self.role)
        who = title if office else self.name or title
        if office:
            place = f"the place of {title}"
        else:
            place = f"the seat of {title if self.kind == 'claim' else who}"
        facts = {"who": who, "Who": heading_of(self.role) if office else who, "place": place}
        template = f"{_SENTENCES[self.kind]} {_CARDS.get(self.kind, {}).get(self.cards, '')}"
        return sentence(template.rstrip(), facts | {"name": self.name, "detail": self.detail})


def title_of(role: str) -> str:
    return {GM: "the game master", DICE: "the Watcher"}.get(role, role)


def heading_of(role: str) -> str:
    """Its title at the start of a sentence. A seat's name is left as it was written."""
    return {GM: "The game master", DICE: "The Watcher"}.get(role, role)


def duration(seconds: float) -> str:
    """A length of time in words, in its largest whole unit."""
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return counted(int(seconds // length), unit)
    return counted(int(seconds), "second")


def when(at: float, zone: str | None = None) -> str:
    """A time in words, as "Sunday 3 January at 20:00 GMT". With no `zone`, in this computer's."""
    local = datetime.fromtimestamp(at).astimezone(ZoneInfo(zone) if zone else None)
    return f"{local:%A} {local.day} {local:%B at %H:%M %Z}"


def ago(at: float) -> str:
    """How long ago a time was, in words."""
    seconds = time.time() - at
    return "just now" if seconds < 60 else f"{duration(seconds)} ago"
