"""Making a table from a scenario that ships, or a day's challenge. Only these earn progress."""

from msgspec.structs import replace

from crownlands.catalog import challenge, scenarios
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.record import read_record
from crownlands.core.rulesets import differences
from crownlands.core.shapes import Json
from crownlands.tables.lifecycle import creating, importing
from crownlands.tables.lifecycle.creating import PreparedTable
from crownlands.tables.options import TableOrder, options_for
from crownlands.tables.progress import is_for_groups


def check(name: str) -> None:
    """Raise InvalidRecord unless it is the name of a scenario."""
    if challenge.day_of(name) is None:
        scenarios.find(name)


def record_of(name: str) -> Json:
    """The record of the scenario with that name. Raises InvalidRecord."""
    return challenge.record(name) if challenge.day_of(name) else scenarios.record(name)


def prepare(name: str, data: Json, attempt: int, group: TableOrder | None) -> PreparedTable:
    """The scenario as it was written, or a setting with the seats, rules and dice of a `group`.

    `data` is its record. Raises InvalidRecord.
    """
    if group is None:
        return importing.prepare(data, {}, any_size=True, name=name, attempt=attempt)
    record = read_record(data)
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
    options = options_for(order, setup)
    # A group may have a game master. With any other change, it is a game of their own.
    if differences(record.rules, setup.rules).keys() <= {setup.game.gm_rule}:
        options = replace(options, scenario=name, attempt=attempt)
    return creating.begun(setup, options)
