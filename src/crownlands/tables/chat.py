"""Table talk and private messages. They are no part of a game's log or record."""

import unicodedata

import msgspec

from crownlands.core.errors import IllegalMove
from crownlands.core.seats import SPECTATOR
from crownlands.storage.store import Store
from crownlands.tables.access.grants import Access
from crownlands.tables.log.history import History
from crownlands.tables.state import TableState

MAX_LETTERS = 1000
MAX_MESSAGES = 5000
MAX_EACH = 2000
"""From one place, or from all the spectators, so that nobody can silence the table."""


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    """One chat message, to everyone or to one place."""

    text: str
    seq: int
    """The table's last entry when it was sent."""
    by: str = SPECTATOR
    host: bool = False
    to: str | None = None
    names: dict[str, str] = {}
    """What its two places were called when it was sent, so that no later holder is credited."""


def holder_of(history: History, place: str) -> int | None:
    """A number that changes whenever the place goes to someone else. None while nobody has it."""
    return len(history.changes_of(place)) if history.options.is_held(place) else None


def compose(
    state: TableState,
    access: Access,
    text: str,
    by: str | None,
    to: str | None,
    holder: int | None = None,
) -> Message:
    """Check and tidy a message. `holder` is whom its writer took to be at `to`: see `holder_of`."""
    text = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    if not text:
        raise IllegalMove("Write something first.")
    if len(text) > MAX_LETTERS:
        raise IllegalMove(f"A message holds {MAX_LETTERS} characters; this has {len(text)}.")
    by = by or next(iter(access.places), SPECTATOR)
    if by not in (*access.places, SPECTATOR):
        raise IllegalMove("You can speak only for your own seat.")
    if to is not None and (by == SPECTATOR or to not in state.places):
        raise IllegalMove("A private message goes from one place at the table to another.")
    if to is not None and (
        (there := holder_of(state.history, to)) is None or holder not in (None, there)
    ):
        raise IllegalMove("Whoever that was for has left the place, so it was not sent.")
    names = {seat: name for seat, name in state.history.options.players.items() if seat in (by, to)}
    return Message(text, state.history.last, by, access.host and by == SPECTATOR, to, names)


def send(store: Store, id: str, message: Message, request: str) -> None:
    """Save a message, or raise IllegalMove if there is no room. A repeated request adds nothing."""
    text = msgspec.json.encode(message).decode()
    while not store.messages.add(id, request, text, _count_if_room(store, id, message)):
        continue  # Another message came first, and may have taken the room.


def _count_if_room(store: Store, id: str, message: Message) -> int:
    count, sender = store.messages.count(id), (message.by, message.host)
    if count >= MAX_MESSAGES:
        raise IllegalMove(f"This table has its limit of {MAX_MESSAGES} messages.")
    if count >= MAX_EACH and sum((m.by, m.host) == sender for m in _all(store, id)) >= MAX_EACH:
        raise IllegalMove(
            f"One place, or the spectators together, may send {MAX_EACH} messages "
            "at a table, and that limit is reached."
        )
    return count


def heard_by(store: Store, id: str, history: History, access: Access) -> list[Message]:
    """The messages that a visitor may read, oldest first.

    No new holder of a place or of its link gets its earlier private messages.
    """
    # The server's owner is one more holder of the places that they take up.
    adopted = (history.adopted_at or 0) if access.owner else 0
    since = {place: max(history.held_since(place), adopted) for place in access.places}
    return [
        message
        for message in _all(store, id)
        if message.to is None
        or any(role in since and message.seq >= since[role] for role in (message.by, message.to))
    ]


def _all(store: Store, id: str) -> list[Message]:
    return [msgspec.json.decode(text, type=Message) for text in store.messages.at(id)]
