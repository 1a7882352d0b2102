from dataclasses import replace
from random import Random

import pytest

from crownlands import catalog
from tests.terminal.rigs import moves, sit, table

TYPED = [""] * 14 + [*"1112223456789", "10", "12", "-3", "é\x1b", "all", "yes", "2 1 1", "+-00"]
TYPED += ["back", "undo", "switch", "board", "cards", "seal", "end", "end", "1 might, 1 com"]


@pytest.mark.parametrize("game", catalog.game_names())
def test_careless_typing_plays_on_and_stays_in_80_columns(service, game):
    id, rng = table(service, game, ("Ann", "Bob", "Cy")), Random(1)
    printed = sit(service, id, [rng.choice(TYPED) for _ in range(300)] + ["rules"])
    assert len(moves(service, id)) > 12
    assert max(len(line) for line in printed.splitlines() if "> " not in line) <= 80


@pytest.mark.parametrize(
    ("game", "lines", "last"),
    [
        ("colonise", ["", "found 1", "", "found 1", "", "buy wood 2"], {"do": "buy", "count": 2}),
        ("nanoregent", ["", "setup", "8", "5", "0", "3", "2"], {"do": "setup"}),
    ],
)
def test_a_game_with_no_terminal_of_its_own_is_played_through_ask(
    service, monkeypatch, game, lines, last
):
    bare = replace(catalog.game(game), terminal=None)
    monkeypatch.setattr(catalog, "game", lambda name: bare)
    id = table(service, game)
    assert "your move?" in sit(service, id, lines)
    assert moves(service, id)[-1].items() >= last.items()
