"""What becomes of a seat's secret cards when it is skipped, changes hands or is rewound."""

from typing import Literal, NamedTuple

from crownlands.core.game import Game
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.log.history import LogEntry, TakenBack
from crownlands.tables.options import going_with
from crownlands.tables.state import TableState


class Fate(NamedTuple):
    """Why a seat's cards are not as its player left them."""

    kind: Literal["returned", "ready", "skipped", "computer", "inherited"]
    sentence: str
    move: Json | None = None
    """The sealing move that was taken back, or that waits for the deadline."""
    id: int = 0
    """It differs each time that cards are returned."""


def is_seal(game: Game, entry: LogEntry) -> bool:
    return entry.move is not None and entry.move["do"] in game.seals


def stage(state: TableState, place: str) -> str:
    """Whether its cards are "sealed", or it is "writing" them, or neither. That is no secret."""
    stages = {_stage(state, role) for role in going_with(place, state.history.options)}
    return next((each for each in ("sealed", "writing") if each in stages), "")


def _stage(state: TableState, seat: str) -> str:
    match = state.match
    if seat not in match.seats or not match.setup.game.seals or state.history.options.gathering:
        return ""
    if state.is_writing(seat):
        return "writing" if seat in match.awaiting and seat not in state.ready else "sealed"
    # Judged by what a spectator can count, as a seat's own view would also show a pledge.
    imagined = match.engine.imagine(SPECTATOR, 0)
    # Without its past events, which would make the views cost more with every month.
    guess = match.setup.game.restore(match.setup, imagined.snapshot(), ())
    holds = guess.keeps_secrets() and guess.view(seat) != guess.view(SPECTATOR)
    return "sealed" if holds else ""


def taken_back(state: TableState, role: str) -> list[TakenBack]:
    """The moves of the role's present holder that a rewind or an undo removed, oldest first."""
    since = state.history.moved_for_since(role)
    return [t for t in state.history.taken_back if t.entry.by == role and t.entry.seq > since]


def fate(state: TableState, seat: str, up_to: int | None = None) -> Fate | None:
    """What has become of the seat's cards, if anything has. Only its holder may be told.

    A page that shows an earlier entry gives it as `up_to`, and hears nothing of later months.
    """
    game, history = state.match.setup.game, state.history
    if not game.seals:
        return None
    if up_to is None and (kept := state.ready.get(seat)):
        sentence = "Your cards are sealed. Until the deadline, you may change them and seal again."
        return Fate("ready", sentence, kept, history.version(seat))
    cards = _stage(state, seat) if up_to is None else ""
    if cards == "writing":
        for entry, ordinal, id in reversed(taken_back(state, seat)):
            written = entry.move if is_seal(game, entry) and not entry.note else None
            if written and ordinal == history.standing(seat, written["do"]) + 1:
                sentence = "Your seal was taken back, so these cards are a draft again."
                return Fate("returned", sentence, written, id)
    shown = (e for e in reversed(history.line) if up_to is None or e.seq <= up_to)
    seal = next((e for e in shown if e.by == seat and is_seal(game, e)), None)
    if seal is None:
        return None
    if seal.seq < history.moved_for_since(seat):
        sentence = "These cards were sealed before you took this seat."
        return Fate("inherited", sentence) if cards == "sealed" else None
    if seal.note:
        why = "Your time ran out" if seal.note.kind == "timeout" else "The host skipped you"
        return Fate("skipped", f"{why}, so you passed, and no card that you drafted was played.")
    if (options := history.options_at(seal.seq)) and seat in options.bots:
        which = "these cards" if cards == "sealed" else "your last cards"
        return Fate("computer", f"The computer sealed {which} for you, in place of any draft.")
    return None
