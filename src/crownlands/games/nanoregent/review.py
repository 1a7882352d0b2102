"""NanoRegent's turns, as a review names and tells them: a month's cards, or a contest's answer."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from crownlands.core.prose import Sentence, sentence
from crownlands.core.review import Played
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import NanoRegent
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation.words import Voice

HORIZON = 2
TRIALS = 48

_OWN_EVENTS = {"renewed", "shifted", "claimed", "opposed", "allowed", "pressed"}


def called(engine: NanoRegent) -> str | None:
    """`hard` gives no thought to a founding or to the order of its reveals, so nor does this."""
    state = engine.court
    if state.phase == "declare":
        return f"Month {state.month}"
    return f"Month {state.month}, in a contest" if state.current else None


def situation(engine: NanoRegent, reader: str, players: Mapping[str, str]) -> Sentence | None:
    return on_the_table(engine.court, Voice(engine.court.names(), reader, players))


def tell(
    engine: NanoRegent, turn: Sequence[Played], reader: str, players: Mapping[str, str]
) -> Iterator[Sentence]:
    # The mover goes by its player's name, which may be `hard`'s.
    rivals = {
        seat: name for seat, name in engine.court.names().items() if seat != turn[0].move["by"]
    }
    return told(turn, Voice(rivals, reader, players))


def on_the_table(state: State, voice: Voice) -> Sentence | None:
    """The edict that is being contested, if any is."""
    if (contest := state.current) is None:
        return None
    edict = msgspec.to_builtins(contest.edict)
    template = "{Who} had revealed {title:*}, to {aim}, with {points}."
    values = {"Who": voice.subject(contest.by), **_card(edict, contest.by, voice)}
    if contest.defence is not None and contest.defender is not None:
        template += (
            " {Defender} opposed it" + " with {defence}" * bool(contest.defence.points) + "."
        )
        values["Defender"] = voice.subject(contest.defender)
        values["defence"] = voice.points(contest.defence.points, contest.defender)
    return sentence(template, values)


def told(turn: Sequence[Played], voice: Voice) -> Iterator[Sentence]:
    """A turn at court, in that voice."""
    for move, events in turn:
        seat = move["by"]
        if move["do"] == "declare":
            yield from _sealed(move, voice)
        elif move["do"] == "withdraw":
            yield sentence("{Who} withdrew it.", {"Who": voice.subject(seat)})
        for event in events:
            if event.seat == seat and event.kind in _OWN_EVENTS and (line := voice.tell(event)):
                yield line


def _sealed(move: Json, voice: Voice) -> Iterator[Sentence]:
    seat = move["by"]
    who = {"Who": voice.subject(seat)}
    if not move["edicts"]:
        yield sentence("{Who} sealed no Edict.", who)
    for edict in move["edicts"]:
        yield sentence(
            "{Who} sealed {title:*}, to {aim}, with {points}.", who | _card(edict, seat, voice)
        )
    for pledge in move.get("pledges", ()):
        promise = {"points": voice.points(pledge["points"], seat), "to": voice.who(pledge["to"])}
        yield sentence("{Who} pledged {points} to {to}.", who | promise)


def _card(edict: Json, seat: str, voice: Voice) -> Json:
    points = voice.points(edict["points"], seat)
    return {"title": edict["title"], "aim": voice.aim(edict), "points": points}
