"""Colonise in a terminal. Every figure is worked out by the engine."""

from crownlands.games.colonise.terminal import board, orders, reference
from crownlands.terminal.game_ui import InfoCommand, TerminalUi

UI = TerminalUi(
    aim="Settle the island, raise an army and take your rivals’ Provinces. Nothing is hidden, and "
    "you see how each battle ends before you fight it.",
    board=board.show,
    opening=board.opening,
    move=orders.give,
    private=lambda context: False,
    paragraphs=("income",),
    commands={
        "map": InfoCommand("The island, drawn", board.draw),
        "borders": InfoCommand("Each Province’s neighbours", board.borders),
        "rules": InfoCommand("The rules in brief, with this table’s numbers", reference.show),
    },
)
