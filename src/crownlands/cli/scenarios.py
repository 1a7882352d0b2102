"""`crownlands scenarios`, and reading the scenario that `--scenario` names."""

import json
import os
import re
from itertools import groupby

import typer

from crownlands import catalog, files, setups
from crownlands.catalog import challenge, scenarios
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.record import Record, read_record
from crownlands.tables.lifecycle import by_name
from crownlands.tables.options import seatable


def list_scenarios(as_json: bool) -> None:
    shipped = scenarios.shipped()
    if as_json:
        listed = [{"name": each.name, "record": scenarios.record(each.name)} for each in shipped]
        typer.echo(json.dumps(listed))
        return
    width = max((len(each.name) for each in shipped), default=0)
    for (kind, game), group in groupby(shipped, lambda each: (each.kind, each.game)):
        typer.echo(f"{catalog.game(game).title}: {kind}")
        for each in group:
            typer.echo(f"  {each.name:{width}}  {each.title}")
    typer.echo("Play one with `crownlands play --scenario NAME`. `daily` is today’s challenge.")


def shipped_name(source: str) -> str | None:
    """The name that `source` gives, or None if it is a file's. A name comes before a file."""
    name = source.strip().lower()
    if name == "daily":
        return challenge.today()
    if any(name == each.name for each in scenarios.shipped()):
        return name
    return None if re.search(r"[./\\]", source) or os.path.lexists(source) else name


def read_scenario(source: str) -> Record:
    """A record that has a `scenario`, and whose game can start. Raises InvalidRecord."""
    name = shipped_name(source)
    record = read_record(files.read(source, "record") if name is None else by_name.record_of(name))
    if record.scenario is None:
        raise InvalidRecord(
            f"The record {source!r} is not a scenario. "
            'Give it the key "scenario": {"title": "...", "briefing": "..."}.'
        )
    game = setups.reopen(record).setup.game
    for level in record.scenario.bots.values():
        seatable(game, level, "scenario.bots")
    return record
