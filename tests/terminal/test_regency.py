"""Regency in the terminal, under Colonise's optional mechanics."""

from tests.terminal.rigs import moves, said, table
from tests.terminal.test_court import LIFT


def test_regency_asks_for_a_faction_and_shows_the_race_at_court(service):
    field = {"factions": {"clans": {}, "guilds": {}}, "victory": {"shrine": {"holds": ["Crag"]}}}
    board = {"borders": [["Ashby", "Brook"], ["Brook", "Crag"]]}
    id = table(service, "regency", map=board, rules={"colonise": field})
    told = said(service, id, "envoys", "envoys", "crag", "guilds", "ashby", "", LIFT, "rules")
    assert [move.get("faction") for move in moves(service, id)[2:]] == ["guilds", "clans"]
    assert "Bob wins by holding Crag next turn." in told
    assert "or the largest after 36 months. You can also win by Shrine." in told
