"""Keeps the game master's and the Watcher's places apart from the seats that play against guests.

One sees every sealed card and the other may enter any dice, so a player has either only by taking
it in the log.
"""

from collections.abc import Sequence
from typing import NamedTuple

from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.tables.access.grants import HOST, Grant, rights_to
from crownlands.tables.flow.steward import dice_are_held
from crownlands.tables.notes import Note
from crownlands.tables.options import Options, seated
from crownlands.tables.pending import PendingEntries
from crownlands.tables.table import Table, TableState

OFFICES = (GM, DICE)


class Person(NamedTuple):
    """The places that one browser holds, or that the host holds on any device."""

    places: tuple[str, ...]
    host: bool = False

    @property
    def seats(self) -> list[str]:
        return [place for place in self.places if place not in OFFICES]


def people(table: Table, now: TableState, unsaved: Sequence[Grant] = ()) -> list[Person]:
    """Everyone at the table, the host first."""
    history = now.history
    browsers: dict[str, set[str]] = {}
    for grant in (*table.grants(), *unsaved):
        if grant.visitor and now.honours(grant):
            browsers.setdefault(grant.visitor, set()).add(HOST if grant.host else grant.role)
    own = {place for place in now.places if history.hosts(place)}
    hosts = [
        held
        for visitor, held in browsers.items()
        if visitor == table.keeper or not held.isdisjoint((HOST, *own))
    ]

    def places(held: set[str]) -> tuple[str, ...]:
        return tuple(place for place in now.places if place in held)

    guests = [Person(places(held)) for held in browsers.values() if held not in hosts]
    return [Person(places(own.union(*hosts)), host=True), *dict.fromkeys(guests)]


def separate(
    table: Table, now: TableState, draft: PendingEntries, taken: str | None = None
) -> Options:
    """Add to the draft what the log must say of each office, and give the options after that.

    `taken` is the place that someone has just taken, by a link or an invitation.
    """
    after = TableState(now.history.after(each.entry for each in draft.log), draft.match)
    options = after.history.options
    if not _may_conflict(after):
        return options
    everyone = people(table, after, draft.grants)
    for office in OFFICES:
        told = after.history.notes_on(office)
        holders = [person for person in everyone if office in person.places]
        silent = [p for p in holders if _has_rivals(after, p) and not _took(p, told)]
        if silent and office != taken:
            options = seated(options, office, free=True)
            revokes = rights_to(office, options)
            draft.note_options(options, note=Note("vacate", office), revokes=revokes)
            continue
        for person in silent:
            seat = person.seats[0]
            name = "The host" if person.host else options.guests.get(seat, seat)
            draft.note_options(options, note=Note("double", office, name, seat))
        said = silent or any(note.kind in ("take", "double", "preside") for note in told)
        if office == GM and everyone[0] in holders and not said:
            draft.note_options(options, note=Note("preside", GM))
        elif office == GM and holders and not (silent or told):
            # A guest has come along from the last game, whose log this table does not have.
            name = options.guests.get(GM, GM)
            draft.note_options(options, note=Note("stay", GM, "A guest" if name == GM else name))
    return options


def review(table: Table, taken: str | None = None) -> None:
    """Put right what no entry of the log has settled: in a table just read, or after a link."""

    def plan(now: TableState) -> PendingEntries:
        draft = table.draft(now)
        if _adopted_unsaid(now):
            draft.note_options(now.history.options, note=Note("adopt"))
        options = separate(table, now, draft, taken)
        if _held_for_ever(now):
            draft.note_options(options)  # Any entry is given the deadlines that are due.
        if draft.log:
            draft.roll_what_is_due(options)
        return draft

    if _may_conflict(table.now) or _adopted_unsaid(table.now) or _held_for_ever(table.now):
        table.change(SPECTATOR, plan)


def is_impartial(table: Table, now: TableState) -> bool:
    """Whether there is a game master who neither holds nor runs a seat."""
    options = now.history.options
    if GM not in now.places or GM in options.free or options.gm_runs:
        return False
    return not any(person.seats for person in people(table, now) if GM in person.places)


def _may_conflict(now: TableState) -> bool:
    options = now.history.options
    held = any(office in now.places and office not in options.free for office in OFFICES)
    return held and options.online and not now.match.over


def _has_rivals(now: TableState, person: Person) -> bool:
    """Whether they hold a seat against another person's, or one that is left for a guest."""
    options = now.history.options
    others = (place for place in now.places if place not in (*person.places, *OFFICES))
    return bool(person.seats) and any(s in options.free or options.is_held(s) for s in others)


def _took(person: Person, told: list[Note]) -> bool:
    return any(
        (note.kind == "take" and person.host)
        or (note.kind == "double" and note.detail in person.seats)
        for note in told
    )


def _adopted_unsaid(now: TableState) -> bool:
    """As at a rematch, which keeps the options but not the log."""
    return now.history.options.adopted and now.history.adopted_at is None


def _held_for_ever(now: TableState) -> bool:
    return dice_are_held(now.match, now.history.options) and DICE not in now.history.due
