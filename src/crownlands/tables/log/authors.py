"""Tells the moves that people made from those that a bot, a timer or a scenario made for them."""

from collections.abc import Iterator

from crownlands.tables.log.history import History, LogEntry

_SKIPS = {"skip", "timeout"}
_FROM_A_BOT = {"back", "take", "offer", "claim"}


def movers(history: History) -> Iterator[tuple[str | None, bool]]:
    """For each move that stands, in the order of a record: its role, and if a person made it."""
    changes = [entry for entry in history.notes if entry.options]
    bots = _first_bots(history, changes)
    for entry in history.line:
        while changes and changes[0].seq < entry.seq:
            bots = {*(changes.pop(0).options or history.options).bots}
        if entry.move:
            skipped = entry.note is not None and entry.note.kind in _SKIPS
            given = entry.seq <= history.options.opening
            yield entry.by, not (skipped or given or entry.by in bots)


def _first_bots(history: History, changes: list[LogEntry]) -> set[str]:
    """A table stores only its latest options, so its first are read back from the first change."""
    if not changes:
        return {*history.options.bots}
    bots, note = {*(changes[0].options or history.options).bots}, changes[0].note
    if note and note.kind == "bot":
        return bots - {note.role}
    return bots | {note.role} if note and note.kind in _FROM_A_BOT else bots
