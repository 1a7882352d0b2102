"""The table that `crownlands play --scenario` makes."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import apart, listed
from crownlands.core.records.record import Record, RecordedTable, write_setup
from crownlands.core.records.seating import seated
from crownlands.core.rulesets import read_change, settled, with_values
from crownlands.core.shapes import Json
from crownlands.tables.options import SeatOrder, options_for
from crownlands.terminal import starting
from crownlands.terminal.starting import PlayOptions


class ScenarioTable(NamedTuple):
    """A record to import as a table, and what to tell its players of who plays what."""

    record: Json
    bots: dict[str, str]
    """Each seat's, with "" for a person."""
    told: str


def scenario_table(record: Record, wanted: Game | None, asked: PlayOptions) -> ScenarioTable:
    """The scenario under its own rules, with the players in its seats. Raises InvalidRecord."""
    game = catalog.game(record.game)
    if wanted not in (None, game):
        raise InvalidRecord(f"That scenario is for {game.title}.")
    if asked.rules or asked.map:
        raise InvalidRecord("A scenario has its own rules and map. Change a rule with --set.")
    named = len(starting.split(asked.seats) or ["you"]) + len(starting.split(asked.bots))
    players = asked.players or max(named, len(record.seats))
    order = starting.order_for(game, asked._replace(players=players, changes=()))
    order = replace(order, seats=_in_seats(order.seats, record, asked))
    values = dict(map(read_change, asked.changes))
    if game.gm_rule and (asked.gm or any(seat.gm for seat in order.seats)):
        values = {game.gm_rule: True} | values
    rules = with_values(setups.ruleset(game, record.rules), values)
    rules = settled(rules, catalog.default_rules(game))
    names = [seat.name for seat in order.seats]
    setup = setups.recorded(seated(replace(record, rules=rules), names))
    options = options_for(order, setup)
    written = record.table or RecordedTable()
    table = RecordedTable(
        options.dice,
        bots=options.bots,
        gm_runs=options.gm_runs,
        names=options.names,
        arms={seat: arms for seat, arms in written.arms.items() if seat in names},
        advisor=written.advisor,
        annotations=written.annotations if record.moves else {},
    )
    made = write_setup(setup) | {"table": msgspec.to_builtins(table), "moves": record.moves}
    bots = {seat: options.bots.get(seat, "") for seat in names}
    return ScenarioTable(made, bots, _who_plays_what(record, order.seats))


def _in_seats(players: list[SeatOrder], record: Record, asked: PlayOptions) -> list[SeatOrder]:
    """A player with the name of a seat takes it. The others take those that are left, in order.

    Those that the scenario leaves to people go first. Its own bots keep theirs, unless `--bots`
    names others.
    """
    seats, own = record.seats, record.scenario.bots if record.scenario else {}
    left = [seat for seat in seats if seat not in (player.name for player in players)]
    left.sort(key=own.__contains__)
    named = len(starting.split(asked.seats))
    placed = []
    for number, player in enumerate(players):
        if left and player.name not in seats:
            seat = left.pop(0)
            nameless = bool(own) and number >= named
            player = replace(player, name=seat, player=None if nameless else player.name)
        if player.name in own and not (player.bot or player.gm):
            player = replace(player, player=player.player or player.name)
        if player.bot and number >= named and not asked.bots:
            player = replace(player, bot=own.get(player.name, player.bot))
        placed.append(player)
    return sorted(placed, key=lambda each: [*seats, each.name].index(each.name))


def _who_plays_what(record: Record, players: list[SeatOrder]) -> str:
    match = setups.reopen(record)
    countries = match.setup.game.countries(match.engine)
    called = {seat: apart(countries.get(seat, seat)) for seat in record.seats}
    playing = [f"{apart(p.player)} plays {called[p.name]}" for p in players if p.player]
    absent = [name for seat, name in called.items() if seat not in (p.name for p in players)]
    told = [f"{listed(playing)}."] * bool(playing)
    return " ".join(told + [f"Left out, for want of players: {listed(absent)}."] * bool(absent))
