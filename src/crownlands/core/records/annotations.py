"""Annotations: public text that is kept beside a game, by key, and that changes no rule.

A key is a subject, such as `opening`, and then perhaps a colon and a seat, as in `ruler:Ann`.
The subjects `opening` and `epilogue` hold prose. Any other holds a name, which a game explains,
unless it begins with `data.`.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping

from crownlands.core.errors import InvalidRecord
from crownlands.core.records.scenario import MAX_ANNOTATIONS, MAX_BRIEFING, MAX_TEXT, Scenario
from crownlands.core.shapes import check_name, plain_copy, quote

OPENING, EPILOGUE = "opening", "epilogue"

_SUBJECT = re.compile(r"[a-z][a-z0-9_.-]{0,39}")


def key_of(subject: str, seat: str) -> str:
    return f"{subject}:{seat}"


def subject_of(key: str) -> str:
    return key.partition(":")[0]


def seat_of(key: str) -> str | None:
    """The seat that the annotation belongs to, or None if it is the whole table's."""
    _, colon, seat = key.partition(":")
    return seat if colon else None


def is_data(key: str) -> bool:
    """Whether a game wrote it for itself as an episode began. No person may write it."""
    return key.startswith("data.")


def is_prose(key: str) -> bool:
    return subject_of(key) in (OPENING, EPILOGUE)


def handed_on(annotations: Mapping[str, str], old: str, new: str) -> dict[str, str]:
    """What to write so that a seat's annotations follow it to its new name."""
    own = {key: text for key, text in annotations.items() if seat_of(key) == old}
    return dict.fromkeys(own, "") | {key_of(subject_of(key), new): own[key] for key in own}


def of_scenario(scenario: Scenario | None) -> dict[str, str]:
    """Those with which a scenario begins. Its briefing is the opening."""
    return overlaid({OPENING: scenario.briefing}, scenario.annotations) if scenario else {}


def overlaid(earlier: Mapping[str, str], later: Mapping[str, str]) -> dict[str, str]:
    """The annotations once the `later` are written. An empty text removes its key."""
    return {key: text for key, text in {**earlier, **later}.items() if text}


def written_over(scenario: Scenario | None, written: Mapping[str, str]) -> dict[str, str]:
    """What was `written`, without the removals of keys that the scenario never had."""
    begun = of_scenario(scenario)
    return {key: text for key, text in written.items() if text or key in begun}


def tidied(key: str, text: str) -> str:
    """What was typed, without stray spaces. Only prose keeps its line breaks."""
    return "\n".join(text.splitlines()).strip() if is_prose(key) else " ".join(text.split())


def check_annotations(annotations: Mapping[str, str], seats: Collection[str]) -> None:
    """Raise InvalidRecord unless each key is well formed, and all is within the limits."""
    if len(annotations) > MAX_ANNOTATIONS:
        raise InvalidRecord(f"A table keeps {MAX_ANNOTATIONS:,} names and texts at most.")
    if sum(map(len, annotations.values())) > MAX_TEXT:
        raise InvalidRecord(f"A table keeps {MAX_TEXT:,} characters of names and texts at most.")
    plain_copy(dict(annotations), "annotations")
    for key, text in annotations.items():
        if not _SUBJECT.fullmatch(subject_of(key)):
            raise InvalidRecord(
                f"The annotation {quote(key)} needs a subject of up to 40 small letters, digits, "
                'dots, hyphens and underscores, as in "ruler:Ann".'
            )
        if (seat := seat_of(key)) is not None and seat not in seats:
            raise InvalidRecord(f"The annotation {quote(key)} names {quote(seat)}, who is no seat.")
        if is_prose(key):
            _check_prose(text, subject_of(key))
        elif text and not is_data(key):
            check_name(text, f"The {subject_of(key).partition('.')[0]}")


def _check_prose(text: str, subject: str) -> None:
    if len(text) > MAX_BRIEFING:
        raise InvalidRecord(
            f"The {subject} has {len(text):,} characters; the limit is {MAX_BRIEFING:,}."
        )
    if any(unicodedata.category(c) == "Cc" and c not in "\r\n\t" for c in text):
        raise InvalidRecord(f"The {subject} has a control character in it.")
