"""Making a table from a scenario that ships. Only such a table earns progress."""

from msgspec.structs import replace

from crownlands.catalog import scenarios
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.record import read_record
from crownlands.core.shapes import Json
from crownlands.tables.lifecycle import creating, importing
from crownlands.tables.lifecycle.creating import PreparedTable
from crownlands.tables.options import TableOrder, options_for
from crownlands.tables.progress import is_for_groups


def check(name: str) -> None:
    """Raise InvalidRecord unless it is the name of a scenario."""
    scenarios.find(name)


def record_of(name: str) -> Json:
    """The record of the scenario with that name. Raises InvalidRecord."""
    return scenarios.record(name)


def prepare(name: str, attempt: int, group: TableOrder | None = None) -> PreparedTable:
    """The scenario as it was written, or a setting with the seats, rules and dice of a `group`.

    Raises InvalidRecord.
    """
    if group is None:
        return importing.prepare(record_of(name), {}, any_size=True, name=name, attempt=attempt)
    record = read_record(record_of(name))
    if record.moves or not is_for_groups(name):
        raise InvalidRecord("This scenario is played as it was written, so it takes no seats.")
    order = replace(
        group,
        game=record.game,
        rules=group.rules or record.rules,
        map=record.map,
        position=record.position,
        scenario=record.scenario,
    )
    setup = creating.ordered(order)
    return creating.begun(setup, replace(options_for(order, setup), scenario=name, attempt=attempt))
