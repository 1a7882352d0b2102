"""Defence orders in a terminal."""

from crownlands.tables.change import SERVER, Actor
from crownlands.tables.flow import host_actions, moves
from tests.terminal.rigs import said, table
from tests.terminal.test_court import LAND, LIFT

SEATS = ("Ann", "Bob")


def test_at_a_timed_table_they_are_given_from_the_menu_and_their_answers_are_told(service):
    position = {"countries": dict.fromkeys(SEATS, LAND)}
    id = table(service, "nanoregent", SEATS, position=position, timer=3600)
    said(service, id, LIFT, "orders", "when you are attacked", "defend with 3 points", "save")
    game = service.open(id)
    assert game.state.history.orders_of("Ann") == {"defence": {"defend": 3}}

    raid = {"title": "Raid", "outcome": "territory", "target": "Ann", "points": {"might": 2}}
    game.write(Actor("Ann"), moves.play, {"do": "declare", "edicts": []})
    game.write(Actor("Bob"), moves.play, {"do": "declare", "edicts": [raid]}, {"do": "reveal"})
    game.write(SERVER, host_actions.skip, "Ann", None)
    game.write(Actor("Bob"), moves.play, {"do": "withdraw"})
    assert "By your orders, you opposed Bob’s “Raid” with" in said(service, id, LIFT)
