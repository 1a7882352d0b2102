"""Writing a table's annotations, such as a ruler's name. No undo or rewind takes one back."""

from collections.abc import Mapping

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.records import annotations
from crownlands.core.seats import GM
from crownlands.core.shapes import quote
from crownlands.tables.access.grants import HOST, Access
from crownlands.tables.change import Change
from crownlands.tables.errors import Forbidden
from crownlands.tables.log import capacity
from crownlands.tables.log.history import LogEntry
from crownlands.tables.state import TableState


def writer_of(state: TableState, access: Access, key: str, seat: str | None = None) -> str | None:
    """In what capacity the visitor may write that annotation, or None if they may not.

    A seat writes its own names, and the game master everything. Where there is no game master,
    the host writes the prose, and the names of the seats that no person holds.
    `seat` is whose the name is, if that is not the seat in its key.
    """
    options = state.history.options
    seat = None if annotations.is_prose(key) else seat or annotations.seat_of(key)
    if annotations.is_data(key):
        return None
    if GM in access.roles:
        return GM
    if seat in state.match.seats and seat in (*access.roles, *access.places):
        return seat
    presided = GM in state.places and GM not in options.free
    unheld = seat is None or not options.is_held(seat)
    return HOST if access.host and unheld and not presided else None


def annotate(
    change: Change, texts: Mapping[str, str], seats: Mapping[str, str | None] = {}
) -> None:
    """Write annotations, all or none. An empty text removes one.

    `seats` says whose a name is, where that is not the seat in its key.
    """
    before, writer = change.before, change.by.role
    for key in texts if change.by.credentials else ():
        if (allowed := writer_of(before, change.access, key, seats.get(key))) is None:
            raise Forbidden(f"{quote(key)} is not yours to write.")
        writer = allowed
    standing = before.annotations
    tidied = {key: annotations.tidied(key, text) for key, text in texts.items()}
    if not (new := {key: text for key, text in tidied.items() if text != standing.get(key, "")}):
        return
    try:
        annotations.check_annotations(annotations.overlaid(standing, new), before.match.seats)
    except InvalidRecord as error:
        raise IllegalMove(str(error)) from None
    if writer in before.match.seats:
        capacity.check_names(standing, new, writer, len(before.match.seats))
    # A request to rewind outlasts it, as it is no part of play.
    entry = LogEntry(change.seq, annotations=new, writer=writer, request=before.history.request)
    change.add(entry)
    capacity.check_writing(before.used, entry)
