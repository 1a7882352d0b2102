"""Who plays each seat at a table that goes on from a moment of another."""

from collections.abc import Collection

from crownlands import catalog
from crownlands.tables.table import Table


def bots_to_go_on(table: Table, present: Collection[str]) -> dict[str, str]:
    """Each seat's bot, or "" for a person. Bots stay, and one stands in for anyone not present."""
    game, bots = table.setup.game, table.options.bots
    rival = "normal" if "normal" in game.bots else "random"
    people = {seat: "" if seat in present else rival for seat in table.setup.seats}
    return people | {seat: catalog.bot_in_play(game, bots[seat]) for seat in people if seat in bots}
