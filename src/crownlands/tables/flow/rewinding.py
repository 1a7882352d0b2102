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
from crownlands.tables.access.grants import Access
from crownlands.tables.access.officials import is_impartial
from crownlands.tables.change import Change
from crownlands.tables.errors import Forbidden, Stale
from crownlands.tables.flow import orders
from crownlands.tables.flow.sealed_cards import is_seal
from crownlands.tables.flow.steward import routine_move
from crownlands.tables.log.history import LogEntry, RewindRequest
from crownlands.tables.log.notes import Note
from crownlands.tables.options import going_with
from crownlands.tables.state import TableState
from crownlands.tables.table import Table


class Correction(NamedTuple):
    """The latest roll, which the Watcher typed and may take back."""

    step: int
    warning: str
    asks_all: bool
    """Whether all rivals must agree, as the Watcher holds a seat and has seen a later reveal."""


def rewind(change: Change, step: int, last: int) -> None:
    """Take back the public steps from `step` to `last`, or ask to. The dice fall as they did."""
    table, steps = change.table, change.before.history.steps()
    if change.match.over:
        raise IllegalMove("A finished game cannot be rewound: its dice secret is out.")
    if last != len(steps) - 1:
        raise Stale
    if not 0 < step <= last:
        raise IllegalMove("There is no such move to take back.")
    if steps[step].seq <= change.options.opening:
        raise IllegalMove("That move came with the scenario, so it cannot be taken back.")
    informed = any(tells(table.setup.game, entry) for entry in steps[step:])
    asked = asked_of(table, change.before, change.access) if informed else []
    _do_or_ask(change, RewindRequest(step, asked))


def asked_of(table: Table, state: TableState, access: Access) -> list[str]:
    """The places that must agree before this visitor goes back past a roll or a reveal."""
    return [] if decides(table, state, access) else _rivals(state, access)


def tells(game: Game, entry: LogEntry) -> bool:
    """Whether the players learned something from it: a roll or a reveal."""
    return entry.by == DICE or reveals(game, entry)


def reveals(game: Game, entry: LogEntry) -> bool:
    return any(map(game.discloses, entry.events))


def decides(table: Table, state: TableState, access: Access) -> bool:
    """Whether this visitor's word is enough."""
    return GM in access.places and is_impartial(table, state)


def correction(table: Table, state: TableState, access: Access) -> Correction | None:
    """The roll that this visitor may correct, if any."""
    history = state.history
    if DICE not in access.roles or history.options.dice != "watcher" or history.options.sequel:
        return None
    steps = history.steps()
    step = next((n for n in range(len(steps) - 1, 0, -1) if steps[n].by == DICE), None)
    if step is None or steps[step].verified or steps[step].seq <= history.options.opening:
        return None
    if state.match.over and not table.match_at(history, steps[step].seq).over:
        return None
    warning = f"The roll of {_faces(steps[step])} will be taken back for you to enter again"
    later, plays = steps[step + 1 :], not {*access.places}.isdisjoint(state.match.seats)
    revealed = any(reveals(table.setup.game, entry) for entry in later)
    asks_all = plays and revealed and bool(_rivals(state, access))
    if later:
        who = "The other players" if asks_all else "Anyone else who moved"
        warning += f", with {counted(len(later), 'later move')}. {who} must agree"
    warning += ". Everyone will be told."
    return Correction(step, warning, asks_all)


def correct(change: Change, step: int) -> None:
    """Take back a typed roll, so that the dice are awaited again, or ask to."""
    table, before, access = change.table, change.before, change.access
    if DICE not in access.roles:
        raise Forbidden("Only the Watcher may correct a roll.")
    if (latest := correction(table, before, access)) is None:
        raise IllegalMove("Only the latest roll can be corrected, and only if it was typed.")
    if latest.step != step:
        raise Stale
    asked = _rivals(before, access)
    if not latest.asks_all:
        moved = _chose_after(table, before, before.history.steps()[step])
        asked = [p for p in asked if moved.intersection(going_with(p, change.options))]
    _do_or_ask(change, RewindRequest(step, asked, corrects=True))


def agree(change: Change, id: int) -> None:
    """Agree to the pending request. The last agreement carries it out."""
    table, before, access = change.table, change.before, change.access
    request, own = _pending(before, id), answering(table, before, access)
    if not own:
        raise Forbidden("That request does not wait for your answer.")
    left = [] if decides(table, before, access) else [p for p in request.asked if p not in own]
    agreed = [Note("agree", place, change.options.name_of(place)) for place in own]
    if not left:
        _carry_out(change, request, agreed)
        return
    for note in agreed:
        change.note(note)
        change.amend(request=replace(request, asked=left))


def refuse(change: Change, id: int) -> None:
    """Refuse the pending request, or withdraw one's own."""
    request = _pending(change.before, id)
    if own := answering(change.table, change.before, change.access):
        change.note(Note("refuse", own[0], change.options.name_of(own[0])))
    elif may_withdraw(request, change.access):
        change.note(Note("withdraw"))
    else:
        raise Forbidden("That request does not wait for your answer.")


def answering(table: Table, state: TableState, access: Access) -> list[str]:
    """The visitor's places whose answer to the pending request would count."""
    if (request := state.history.request) is None:
        return []
    own = [place for place in request.asked if place in access.places]
    return own or ([GM] if decides(table, state, access) else [])


def may_withdraw(request: RewindRequest, access: Access) -> bool:
    return DICE in access.roles if request.corrects else access.host


def _pending(state: TableState, id: int) -> RewindRequest:
    request = state.history.request
    if request is None or request.id != id:
        raise IllegalMove("That request has been settled, or has lapsed.")
    return request


def _rivals(state: TableState, access: Access) -> list[str]:
    """The other people playing. Handing one's seat to the computer does not silence them."""
    options = state.history.options
    playing = (*state.match.seats, GM) if options.gm_runs else state.match.seats
    return [
        p for p in state.places if p in playing and p not in access.places and options.is_held(p)
    ]


def _chose_after(table: Table, state: TableState, roll: LogEntry) -> set[str]:
    """The roles that have moved since, other than by a bot, a skip or the steward."""
    history, moved = state.history, set[str]()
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


def _do_or_ask(change: Change, request: RewindRequest) -> None:
    history = change.before.history
    pending = history.request
    if not request.asked:
        _carry_out(change, request, [])
    elif pending is None or (pending.step, pending.corrects) != (request.step, request.corrects):
        # Tried on a change that is thrown away, for the words that say what would be taken back.
        note = _go_back(Change(change.table, change.before, change.by), request, [])
        change.note(replace(note, kind=f"ask {note.kind}"))
        change.amend(request=replace(request, id=len(history.notes)))


def _carry_out(change: Change, request: RewindRequest, agreed: list[Note]) -> None:
    change.note(_go_back(change, request, agreed))
    if change.before.match.over:
        change.note(Note("reopen"))
    change.roll_what_is_due()


def _go_back(change: Change, request: RewindRequest, agreed: list[Note]) -> Note:
    """Take the moves back, and give the note that says which they were."""
    table, before = change.table, change.before
    game, line = table.setup.game, before.history.line
    cut = line.index(before.history.steps()[request.step])

    def back_to(index: int) -> None:
        change.go_back(line[index - 1])
        for note in (*agreed, None):
            change.note(note)
        change.amend(back_to=line[index - 1].seq)

    back_to(cut)
    gone = list(line[cut:])
    afresh = not request.corrects and any(reveals(game, entry) for entry in gone)
    # Rather than play cards that their writer has discarded, have everyone seal again.
    afresh = afresh or not all(_replayed(change, entry) for entry in _rewrites(game, gone))
    if afresh and (start := _first_seal(table, before, cut)) < cut:
        back_to(start)
        between = takewhile(lambda entry: not tells(game, entry), line[start:cut])
        kept = {e.seq for e in between if not is_seal(game, e) and _replayed(change, e)}
        gone = [entry for entry in line[start:] if entry.seq not in kept]
    public = [entry for entry in gone if entry.only is None]
    cards = "afresh" if afresh and game.seals else ""
    if not cards and any(is_seal(game, entry) for entry in public):
        cards = "returned"
    if request.corrects:
        later = f" and {_moves(before, public[1:])}" if public[1:] else ""
        return Note("correct", DICE, detail=_faces(public[0]) + later, cards=cards)
    return Note("rewind", detail=_moves(before, public), cards=cards)


def _rewrites(game: Game, gone: list[LogEntry]) -> list[LogEntry]:
    """The last secret move of each seat whose seal is not taken back."""
    unsealed = {entry.by for entry in gone if entry.only is None and is_seal(game, entry)}
    return list({e.by: e for e in gone if e.only is not None and e.by not in unsealed}.values())


def _replayed(change: Change, entry: LogEntry) -> bool:
    """Make the entry's move again if it is still legal, and say whether it was."""
    assert entry.by is not None
    assert entry.move is not None
    try:
        change.play(entry.by, entry.move)
    except IllegalMove:
        return False
    change.amend(plays=entry.plays)
    orders.sealed_with(change, entry)
    return True


def _first_seal(table: Table, state: TableState, cut: int) -> int:
    """Where in the line the secrets began that are in play just before `cut`."""
    history, start = state.history, cut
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


def _moves(state: TableState, entries: list[LogEntry]) -> str:
    title_of = state.history.options.title_of
    movers = dict.fromkeys(title_of(e.by) for e in entries if e.by and e.by != DICE)
    return f"{counted(len(entries), 'move')} by {listed(movers or ['the dice'])}"


def _faces(roll: LogEntry) -> str:
    assert roll.move is not None
    return " ".join(map(str, roll.move["faces"])).replace("-", "−")
