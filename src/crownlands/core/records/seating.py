"""Fitting a scenario to more or fewer players than it was written for."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from crownlands.core.errors import InvalidRecord
from crownlands.core.records.annotations import seat_of
from crownlands.core.records.record import Record
from crownlands.core.records.scenario import Scenario


def for_seats(scenario: Scenario, seats: Collection[str]) -> Scenario:
    """The scenario without the annotations, bots and briefings of those who are left out."""
    kept = {k: text for k, text in scenario.annotations.items() if seat_of(k) in (None, *seats)}
    bots = {seat: level for seat, level in scenario.bots.items() if seat in seats}
    briefings = {seat: text for seat, text in scenario.briefings.items() if seat in seats}
    return replace(scenario, annotations=kept, bots=bots, briefings=briefings)


def seated(record: Record, seats: Sequence[str]) -> Record:
    """The record with these seats. Its game decides what becomes of a position's other seats."""
    if record.moves and list(seats) != record.seats:
        count = len(record.seats)
        raise InvalidRecord(f"This scenario begins with moves, so it needs its {count} players.")
    scenario = record.scenario and for_seats(record.scenario, seats)
    return replace(record, seats=list(seats), scenario=scenario)
