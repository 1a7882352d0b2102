"""A computer rival's offer to surrender. If it is accepted, the rival resigns on its next turn."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen, refusal
from crownlands.core.prose import apart, listed
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.change import Change
from crownlands.tables.errors import Stale
from crownlands.tables.log.history import LogEntry
from crownlands.tables.log.notes import Note
from crownlands.tables.state import TableState

PATIENCE = 5
"""The rival's turns before it offers again, for each time that it has been refused."""

_ACCEPT, _REFUSE = "accept", "play on"


class Offer(NamedTuple):
    """Rivals' surrender, as it is put to one player."""

    seat: str
    sentence: str
    rivals: list[str]
    """Those that wait for the player's answer. With none, the sentence says what happens next."""


def offer_to(state: TableState, seat: str) -> Offer | None:
    """What the seat's player is offered, or has accepted. It is only put on their own turn."""
    match, options = state.match, state.history.options
    game = match.setup.game
    # A scenario's goals and stars must be earned.
    if not (game.hopeless and options.bots) or match.setup.scenario or not _has_turn(state, seat):
        return None
    hopeless: Callable[[Seen], bool] = catalog.part(game.hopeless)
    beaten = [
        rival
        for rival in match.seats
        if _may_surrender(state, rival)
        and hopeless(match.seen_by(rival))
        and not _was_just_refused(state, rival)
    ]
    if not beaten:
        return None
    rivals = [rival for rival in beaten if seat not in _acceptors(state, rival)]
    if rivals:
        does = "offers to surrender" if len(rivals) == 1 else "offer to surrender"
    elif all(_is_accepted(state, rival) for rival in beaten):
        does = "will resign after your turn"
    else:
        does = "will resign if the other players accept too"
    names = listed(apart(options.name_of(rival)) for rival in rivals or beaten)
    return Offer(seat, f"{names} {does}.", rivals)


def answer(change: Change, accepts: bool) -> None:
    """Accept the offer to the actor's seat, or play on. Accepting ends a turn that has no use."""
    seat = change.by.role
    if (offer := offer_to(change.before, seat)) is None or not offer.rivals:
        raise Stale
    name_of = change.options.name_of
    for rival in offer.rivals:
        change.note(Note(_ACCEPT if accepts else _REFUSE, seat, name_of(seat), detail=rival))
    if accepts and _ends_with_turn(change.preview(), seat):
        change.play(seat, change.table.setup.game.passes[0])
        change.roll_what_is_due()


def resignation(state: TableState, rival: str) -> Json | None:
    """The awaited bot's move, if its surrender has been accepted and it can resign."""
    move = {"by": rival, "do": "resign"}
    return move if _is_accepted(state, rival) and not refusal(state.match, move) else None


def _has_turn(state: TableState, seat: str) -> bool:
    match = state.match
    return state.awaited == [seat] and not refusal(match, match.setup.game.passes[0] | {"by": seat})


def _may_surrender(state: TableState, rival: str) -> bool:
    """A bot does not give up a seat that it plays for someone, or leave a person's team."""
    options, teams = state.history.options, state.match.setup.game.teams(state.match.engine)
    team = next((team for team in teams if rival in team), (rival,))
    return all(seat in options.bots and not options.is_held(seat) for seat in team)


def _answers(state: TableState, rival: str) -> list[tuple[int, Note]]:
    """The answers to the rival since any rewind or change of its player, latest first."""
    found = []
    for entry in reversed(state.history.notes):
        note = entry.note
        if note is None or note.role == rival or note.kind in ("rewind", "correct"):
            break
        if note.kind in (_ACCEPT, _REFUSE) and note.detail == rival:
            found.append((entry.seq, note))
    return found


def _acceptors(state: TableState, rival: str) -> set[str]:
    """Those who accept. One player's refusal undoes it for all."""
    said = (note for _, note in _answers(state, rival))
    return {note.role for note in takewhile(lambda note: note.kind == _ACCEPT, said)}


def _is_accepted(state: TableState, rival: str) -> bool:
    acceptors = _acceptors(state, rival)
    return bool(acceptors) and acceptors >= _people_in_play(state, rival)


def _was_just_refused(state: TableState, rival: str) -> bool:
    refusals = [seq for seq, note in _answers(state, rival) if note.kind == _REFUSE]
    if not refusals:
        return False
    since = takewhile(lambda entry: entry.seq > refusals[0], _turns(state))
    return sum(entry.by == rival for entry in since) < PATIENCE * len(refusals)


def _people_in_play(state: TableState, rival: str) -> set[str]:
    """The people who have ended a turn since the rival's last but one. The rest are defeated."""
    playing, turns = set[str | None](), 0
    for entry in _turns(state):
        turns += entry.by == rival
        if turns == 2:
            break
        playing.add(entry.by)
    people = {seat for seat in state.match.seats if seat not in state.history.options.bots}
    return people if turns < 2 else {seat for seat in people if seat in playing}


def _turns(state: TableState) -> Iterator[LogEntry]:
    """The moves that ended a turn, latest first."""
    verb = state.match.setup.game.passes[0]["do"]
    return (e for e in reversed(state.history.line) if e.move and e.move["do"] == verb)


def _ends_with_turn(state: TableState, seat: str) -> bool:
    """Whether nothing but resignations lies between the end of the seat's turn and its win."""
    match = state.match.seen_by(seat).imagine(0)
    with suppress(IllegalMove):
        match.play(match.setup.game.passes[0] | {"by": seat})
        while not match.over:
            if (role := match.awaiting[0]) == DICE:
                match.roll()
            elif _is_accepted(state, role):
                match.play({"by": role, "do": "resign"})
            else:
                break
    return seat in match.winners
