"""Taking moves back for the whole table: the host's rewind, and the Watcher's correction of a die.

What would let someone play again with more knowledge is first put to the other players.
"""

from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.core.errors import IllegalMove
from crownlands.core.game import Game
from crownlands.core.prose import counted, listed
from crownlands.core.seats import DICE, GM
from crownlands.tables.access.grants import Access, Credentials
from crownlands.tables.access.officials import is_impartial
from crownlands.tables.errors import Forbidden, Stale
from crownlands.tables.flow.sealed_cards import is_seal
from crownlands.tables.flow.steward import routine_move
from crownlands.tables.history import LogEntry, RewindRequest
from crownlands.tables.notes import Note
from crownlands.tables.options import going_with
from crownlands.tables.pending import PendingEntries
from crownlands.tables.table import Planner, Table, TableState


class Correction(NamedTuple):
    """The latest roll, which the Watcher typed and may take back."""

    step: int
    warning: str
    asks_all: bool
    """Whether all rivals must agree, as the Watcher holds a seat and has seen a later reveal."""


def rewind(table: Table, credentials: Credentials, step: int, last: int) -> Planner:
    """Take back the public steps from `step` to `last`, or ask to. The dice fall as they did."""

    def plan(now: TableState) -> PendingEntries:
        if now.match.over:
            raise IllegalMove("A finished game cannot be rewound: its dice secret is out.")
        if last != len(now.history.steps()) - 1:
            raise Stale
        if not 0 < step <= last:
            raise IllegalMove("There is no such move to take back.")
        known = any(tells(table.setup.game, entry) for entry in now.history.steps()[step:])
        asked = asked_of(table, now, now.access(credentials) or Access()) if known else []
        return _do_or_ask(table, now, RewindRequest(step, asked))

    return plan


def asked_of(table: Table, now: TableState, access: Access) -> list[str]:
    """The places that must agree before this visitor goes back past a roll or a reveal."""
    return [] if decides(table, now, access) else _rivals(now, access)


def tells(game: Game, entry: LogEntry) -> bool:
    """Whether the players learned something from it: a roll or a reveal."""
    return entry.by == DICE or reveals(game, entry)


def reveals(game: Game, entry: LogEntry) -> bool:
    return any(map(game.discloses, entry.events))


def decides(table: Table, now: TableState, access: Access) -> bool:
    """Whether this visitor's word is enough."""
    return GM in access.places and is_impartial(table, now)


def correction(table: Table, now: TableState, access: Access) -> Correction | None:
    history = now.history
    if DICE not in access.roles or history.options.dice != "watcher" or history.options.sequel:
        return None
    steps = history.steps()
    step = next((n for n in range(len(steps) - 1, 0, -1) if steps[n].by == DICE), None)
    if step is None or steps[step].verified:
        return None
    if now.match.over and not table.match_at(history, steps[step].seq).over:
        return None
    warning = f"The roll of {_faces(steps[step])} will be taken back for you to enter again"
    later, plays = steps[step + 1 :], not {*access.places}.isdisjoint(now.match.seats)
    revealed = any(reveals(table.setup.game, entry) for entry in later)
    asks_all = plays and revealed and bool(_rivals(now, access))
    if later:
        who = "The other players" if asks_all else "Anyone else who moved"
        warning += f", with {counted(len(later), 'later move')}. {who} must agree"
    warning += ". Everyone will be told."
    return Correction(step, warning, asks_all)


def correct(table: Table, credentials: Credentials, step: int) -> Planner:
    """Take back a typed roll, so that the dice are awaited again, or ask to."""

    def plan(now: TableState) -> PendingEntries:
        access = now.access(credentials) or Access()
        if DICE not in access.roles:
            raise Forbidden("Only the Watcher may correct a roll.")
        if (latest := correction(table, now, access)) is None:
            raise IllegalMove("Only the latest roll can be corrected, and only if it was typed.")
        if latest.step != step:
            raise Stale
        asked = _rivals(now, access)
        if not latest.asks_all:
            moved = _chose_after(table, now, now.history.steps()[step])
            asked = [p for p in asked if moved.intersection(going_with(p, now.history.options))]
        return _do_or_ask(table, now, RewindRequest(step, asked, corrects=True))

    return plan


def agree(table: Table, credentials: Credentials, id: int) -> Planner:
    def plan(now: TableState) -> PendingEntries:
        request, access = _pending(now, id), now.access(credentials) or Access()
        own = answering(table, now, access)
        if not own:
            raise Forbidden("That request does not wait for your answer.")
        left = [] if decides(table, now, access) else [p for p in request.asked if p not in own]
        draft, name_of = table.draft(now), now.history.options.name_of
        agreed = [Note("agree", place, name_of(place)) for place in own]
        if not left:
            return _carried_out(table, now, request, agreed)
        for note in agreed:
            draft.note_options(now.history.options, note=note)
            draft.amend(request=replace(request, asked=left))
        return draft

    return plan


def refuse(table: Table, credentials: Credentials, id: int) -> Planner:
    """Whoever made the request withdraws it in the same way."""

    def plan(now: TableState) -> PendingEntries:
        request, access = _pending(now, id), now.access(credentials) or Access()
        if own := answering(table, now, access):
            note = Note("refuse", own[0], now.history.options.name_of(own[0]))
        elif may_withdraw(request, access):
            note = Note("withdraw")
        else:
            raise Forbidden("That request does not wait for your answer.")
        draft = table.draft(now)
        draft.note_options(now.history.options, note=note)
        return draft

    return plan


def answering(table: Table, now: TableState, access: Access) -> list[str]:
    """The visitor's places whose answer to the pending request would count."""
    if (request := now.history.request) is None:
        return []
    own = [place for place in request.asked if place in access.places]
    return own or ([GM] if decides(table, now, access) else [])


def may_withdraw(request: RewindRequest, access: Access) -> bool:
    return DICE in access.roles if request.corrects else access.host


def _pending(now: TableState, id: int) -> RewindRequest:
    request = now.history.request
    if request is None or request.id != id:
        raise IllegalMove("That request has been settled, or has lapsed.")
    return request


def _rivals(now: TableState, access: Access) -> list[str]:
    """The other people playing. Handing one's seat to the computer does not silence them."""
    options = now.history.options
    playing = (*now.match.seats, GM) if options.gm_runs else now.match.seats
    return [p for p in now.places if p in playing and p not in access.places and options.is_held(p)]


def _chose_after(table: Table, now: TableState, roll: LogEntry) -> set[str]:
    """The roles that have moved since, other than by a bot, a skip or the steward."""
    history, moved = now.history, set[str]()
    line = history.line[history.line.index(roll) :]
    for before, entry in pairwise(line):
        if entry.by is None or entry.note or entry.by in (*moved, *history.options.bots):
            continue
        match = table.match_at(history, before.seq)
        routine = entry.by in match.awaiting and routine_move(
            match, table.setup, history.options, entry.by
        )
        if routine != entry.move:
            moved.add(entry.by)
    return moved


def _do_or_ask(table: Table, now: TableState, request: RewindRequest) -> PendingEntries:
    if not request.asked:
        return _carried_out(table, now, request, [])
    draft, pending = table.draft(now), now.history.request
    if pending is None or (pending.step, pending.corrects) != (request.step, request.corrects):
        _, note = _gone_back(table, now, request, [])
        draft.note_options(now.history.options, note=replace(note, kind=f"ask {note.kind}"))
        draft.amend(request=replace(request, id=len(now.history.notes)))
    return draft


def _carried_out(
    table: Table, now: TableState, request: RewindRequest, agreed: list[Note]
) -> PendingEntries:
    draft, note = _gone_back(table, now, request, agreed)
    draft.note_options(now.history.options, note=note)
    if now.match.over:
        draft.note_options(now.history.options, note=Note("reopen"))
    draft.roll_what_is_due(now.history.options)
    return draft


def _gone_back(
    table: Table, now: TableState, request: RewindRequest, agreed: list[Note]
) -> tuple[PendingEntries, Note]:
    """The game with the moves taken back, and the note that says which they were."""
    game, options, line = table.setup.game, now.history.options, now.history.line
    cut = line.index(now.history.steps()[request.step])

    def back_to(index: int) -> PendingEntries:
        draft = table.draft(now, line[index - 1])
        for note in agreed:
            draft.note_options(options, note=note)
        draft.note_options(options, back_to=line[index - 1].seq)
        return draft

    draft, gone = back_to(cut), list(line[cut:])
    afresh = not request.corrects and any(reveals(game, entry) for entry in gone)
    # Rather than play cards that their writer has discarded, have everyone seal again.
    afresh = afresh or not all(_replayed(draft, entry) for entry in _rewrites(game, gone))
    if afresh and (start := _first_seal(table, now, cut)) < cut:
        draft = back_to(start)
        between = takewhile(lambda entry: not tells(game, entry), line[start:cut])
        kept = {e.seq for e in between if not is_seal(game, e) and _replayed(draft, e)}
        gone = [entry for entry in line[start:] if entry.seq not in kept]
    public = [entry for entry in gone if entry.only is None]
    cards = "afresh" if afresh and game.seals else ""
    if not cards and any(is_seal(game, entry) for entry in public):
        cards = "returned"
    if request.corrects:
        later = f" and {_moves(now, public[1:])}" if public[1:] else ""
        return draft, Note("correct", DICE, detail=_faces(public[0]) + later, cards=cards)
    return draft, Note("rewind", detail=_moves(now, public), cards=cards)


def _rewrites(game: Game, gone: list[LogEntry]) -> list[LogEntry]:
    """The last secret move of each seat whose seal is not taken back."""
    unsealed = {entry.by for entry in gone if entry.only is None and is_seal(game, entry)}
    return list({e.by: e for e in gone if e.only is not None and e.by not in unsealed}.values())


def _replayed(draft: PendingEntries, entry: LogEntry) -> bool:
    assert entry.by is not None
    assert entry.move is not None
    try:
        draft.answer(entry.by, entry.move)
    except IllegalMove:
        return False
    return True


def _first_seal(table: Table, now: TableState, cut: int) -> int:
    """Where in the line the secrets began that are in play just before `cut`."""
    history, start = now.history, cut
    seals = (
        index
        for index, entry in reversed(list(enumerate(history.line[:cut])))
        if entry.only is None and is_seal(table.setup.game, entry)
    )
    for index in seals:
        if not table.match_at(history, history.line[start - 1].seq).engine.keeps_secrets():
            break
        start = index
    return start


def _moves(now: TableState, entries: list[LogEntry]) -> str:
    title_of = now.history.options.title_of
    movers = dict.fromkeys(title_of(e.by) for e in entries if e.by and e.by != DICE)
    return f"{counted(len(entries), 'move')} by {listed(movers or ['the dice'])}"


def _faces(roll: LogEntry) -> str:
    assert roll.move is not None
    return " ".join(map(str, roll.move["faces"])).replace("-", "−")
