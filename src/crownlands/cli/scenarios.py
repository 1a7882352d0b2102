"""Reading the file that `--scenario` names."""

from pathlib import Path

from crownlands import files, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.record import Record, read_record


def read_scenario(path: Path) -> Record:
    """A record that has a `scenario`, and whose game can start. Raises InvalidRecord."""
    record = read_record(files.read(path, "record"))
    if record.scenario is None:
        raise InvalidRecord(
            f"The record {str(path)!r} is not a scenario. "
            'Give it the key "scenario": {"title": "...", "briefing": "..."}.'
        )
    setups.reopen(record)
    return record
