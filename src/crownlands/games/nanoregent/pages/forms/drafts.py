"""The drafts that a browser keeps of its forms, and which of them to carry on or to forget."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.entries import Entry
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.presentation.deeds import deed_of
from crownlands.web.views.table.scene import Scene

Draft = Mapping[str, str]
"""One form's fields, as they were typed."""
Patch = dict[str, str]
"""The fields of a draft that a control changes."""

PLEDGE = "pledge"
"""What the fields of a pledge begin with, in the draft of a month's cards."""

_NUMBERED = re.compile(
    r"(declare|orders|renew|shift|defence|dice) (\d{1,16})(?: ([^:]*).*)?", re.DOTALL
)


class Leftover(NamedTuple):
    """Cards that were written in an earlier month, and never played."""

    month: int
    fields: Patch


def whole(draft: Draft, field: str, default: int = 0) -> int:
    """A field as a whole number, or the default if it is not one."""
    text = draft.get(field, "")
    return int(text) if text.isdecimal() and len(text) < 16 else default


def hand_key(scene: Scene, month: int, seat: str) -> str:
    """The key of a month's cards."""
    return secret_key(scene, "declare", month, seat)


def secret_key(scene: Scene, kind: str, month: int, seat: str) -> str:
    """The key of a secret draft. It names a late guest, who must not open an earlier player's."""
    writer = seat if scene.name(seat) == seat else f"{seat}:{scene.name(seat)}"
    return f"{kind} {month} {writer}"


def leftover(scene: Scene, seat: str) -> Leftover | None:
    """The latest cards that the seat wrote in an earlier month and never played, if any."""
    months = {int(found[2]) for key in scene.drafts if (found := _NUMBERED.fullmatch(key))}
    for month in sorted(months, reverse=True):
        if month < court_of(scene.match.engine).month:
            draft = scene.drafts.get(hand_key(scene, month, seat), {})
            if fields := _unplayed(scene, month, seat, draft):
                return Leftover(month, fields)
    return None


def _unplayed(scene: Scene, month: int, seat: str, draft: Draft) -> Patch:
    """The fields of a draft's unplayed cards. A rewrite cut short may have some played ones."""
    state = court_of(scene.match.engine)
    played = [e.edict for e in state.chronicle if (e.month, e.by) == (month, seat)] if draft else []

    def is_unplayed(card: str) -> bool:
        outcome, title, text = (
            draft.get(card + field, "").strip() for field in ("outcome", "title", "text")
        )
        return bool(outcome) and not any(
            outcome in _names(edict) and text == (edict.text or "") and title in ("", edict.title)
            for edict in played
        )

    cards = tuple(filter(is_unplayed, (f"{n}." for n in range(state.rules.edicts.per_month))))
    # A pledge that nobody called leaves no trace, so one that was being rewritten counts as played.
    pledged = any(draft[field] for field in draft if re.fullmatch(rf"{PLEDGE}\d+\.to", field))
    kept = (*cards, PLEDGE) if pledged and (cards or not draft.get("rewriting")) else cards
    return {field: value for field, value in draft.items() if field.startswith(kept)}


def _names(edict: Edict) -> list[str]:
    """What a draft of the edict may have as its outcome."""
    deed = deed_of(msgspec.to_builtins(edict)) if edict.changes else None
    return [edict.outcome, deed.key] if deed else [edict.outcome]


def lost_founding(scene: Scene, seat: str) -> Json | None:
    """The latest `setup` move that a rewind or an undo took back."""
    moves = (each.entry.move for each in reversed(scene.taken_back(seat)))
    return next((move for move in moves if move and move["do"] == "setup"), None)


def lost_story(scene: Scene, number: int, entry: Entry) -> str:
    """The latest story of a chronicle's entry that a rewind or an undo took back."""
    for each in reversed(scene.taken_back(entry.narrator)):
        for facts in (event.facts for event in each.entry.events if event.kind == "narrated"):
            # After a rewind, another edict may have that number.
            if (facts["index"], facts["title"]) == (number, entry.edict.title):
                return str(facts["text"])
    return ""


def spent(scene: Scene) -> list[str]:
    """The drafts to forget: those for a question that is past, and others' secret cards."""
    state, held = court_of(scene.match.engine), {*scene.access.places, *scene.access.roles}

    def is_spent(key: str, kind: str, number: int, seat: str) -> bool:
        if kind not in ("declare", "orders"):
            return number < (state.month if kind in ("renew", "shift") else len(state.chronicle))
        given_away = seat in scene.options.guests and seat not in held
        if state.phase == "over" or given_away or key != secret_key(scene, kind, number, seat):
            return True
        if kind == "orders":
            return number < state.month
        return number < state.month and not _unplayed(scene, number, seat, scene.drafts[key])

    found = filter(None, map(_NUMBERED.fullmatch, scene.drafts))
    return [each[0] for each in found if is_spent(each[0], each[1], int(each[2]), each[3] or "")]
