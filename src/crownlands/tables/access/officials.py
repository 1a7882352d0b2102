"""Keeps the game master's and the Watcher's places apart from the seats that play against guests.

One sees every sealed card and the other may enter any dice, so a player has either only by taking
it in the log.
"""

from collections.abc import Sequence
from typing import NamedTuple

from crownlands.core.seats import DICE, GM
from crownlands.storage.rows import Grant
from crownlands.tables.access import linked_places
from crownlands.tables.access.grants import HOST, rights_to
from crownlands.tables.change import SERVER, Change
from crownlands.tables.flow.steward import dice_are_held
from crownlands.tables.log.notes import Note
from crownlands.tables.options import seated
from crownlands.tables.state import TableState
from crownlands.tables.table import Table

OFFICES = (GM, DICE)


class Person(NamedTuple):
    """The places that one browser holds, or that the host holds on any device."""

    places: tuple[str, ...]
    host: bool = False

    @property
    def seats(self) -> list[str]:
        return [place for place in self.places if place not in OFFICES]


def people(table: Table, state: TableState, unsaved: Sequence[Grant] = ()) -> list[Person]:
    """Everyone at the table, the host first."""
    history = state.history
    browsers: dict[str, set[str]] = {}
    for grant in (*table.grants(), *unsaved):
        if grant.visitor and state.accepts(grant):
            browsers.setdefault(grant.visitor, set()).add(HOST if grant.host else grant.role)
    own = {place for place in state.places if history.hosts(place)}
    creator = table.linked().get(table.creator or "", table.creator)
    hosts = [
        held
        for visitor, held in browsers.items()
        if visitor == creator or not held.isdisjoint((HOST, *own))
    ]

    def places(held: set[str]) -> tuple[str, ...]:
        return tuple(place for place in state.places if place in held)

    guests = [Person(places(held)) for held in browsers.values() if held not in hosts]
    return [Person(places(own.union(*hosts)), host=True), *dict.fromkeys(guests)]


def separate(change: Change, taken: str | None = None) -> None:
    """Free each office that a player holds unannounced, and announce who holds the others.

    `taken` is the place that someone has just taken, by a link or an invitation.
    """
    after = change.preview()
    if not _may_conflict(after):
        return
    everyone = people(change.table, after, change.grants)
    for office in OFFICES:
        told = after.history.notes_on(office)
        holders = [person for person in everyone if office in person.places]
        silent = [p for p in holders if _has_rivals(after, p) and not _took(p, told)]
        if silent and office != taken:
            options = seated(change.options, office, free=True)
            change.note(Note("vacate", office), options, revokes=rights_to(office, options))
            continue
        for person in silent:
            seat = person.seats[0]
            name = "The host" if person.host else change.options.guests.get(seat, seat)
            change.note(Note("double", office, name, seat))
        said = silent or any(note.kind in ("take", "double", "preside") for note in told)
        if office == GM and everyone[0] in holders and not said:
            change.note(Note("preside", GM))
        elif office == GM and holders and not (silent or told):
            # A guest has come along from the last game, whose log this table does not have.
            name = change.options.guests.get(GM, GM)
            change.note(Note("stay", GM, "A guest" if name == GM else name))


def review(table: Table, taken: str | None = None) -> None:
    """Put right what no entry of the log has settled: in a table just read, or after a link."""

    def plan(change: Change) -> None:
        if _adopted_unsaid(change.before):
            change.note(Note("adopt"))
        linked_places.announce(change)
        separate(change, taken)
        if _held_for_ever(change.before):
            change.note()  # Any entry is given the deadlines that are due.
        if change.entries:
            change.roll_what_is_due()

    state = table.state
    due = _may_conflict(state) or _adopted_unsaid(state) or _held_for_ever(state)
    if due or linked_places.unannounced(table, state):
        table.write(SERVER, plan)


def is_impartial(table: Table, state: TableState) -> bool:
    """Whether there is a game master who neither holds nor runs a seat."""
    options = state.history.options
    if GM not in state.places or GM in options.free or options.gm_runs:
        return False
    return not any(person.seats for person in people(table, state) if GM in person.places)


def _may_conflict(state: TableState) -> bool:
    options = state.history.options
    held = any(office in state.places and office not in options.free for office in OFFICES)
    return held and options.online and not state.match.over


def _has_rivals(state: TableState, person: Person) -> bool:
    """Whether they hold a seat against another person's, or one that is left for a guest."""
    options = state.history.options
    others = (place for place in state.places if place not in (*person.places, *OFFICES))
    return bool(person.seats) and any(s in options.free or options.is_held(s) for s in others)


def _took(person: Person, told: list[Note]) -> bool:
    return any(
        (note.kind == "take" and person.host)
        or (note.kind == "double" and note.detail in person.seats)
        for note in told
    )


def _adopted_unsaid(state: TableState) -> bool:
    """Whether the owner holds the host's places with no note to say so, as after a rematch."""
    return state.history.options.adopted and state.history.adopted_at is None


def _held_for_ever(state: TableState) -> bool:
    """Whether dice are held with no deadline, as the first release stored them."""
    return dice_are_held(state.match, state.history.options) and DICE not in state.history.due
