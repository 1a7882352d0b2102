"""The study of `saga` at its smallest, and the fixed strategies that it tries."""

import pytest

from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import play
from tests.games.nanoregent.rulesets import SAGA, draw
from tests.lab.quick import script

SCHEMERS = ["friend", "friend", "thief", "saboteur", "skirmisher"]


def test_the_study_has_a_row_for_each_table_and_strategy():
    rows = script("studies/saga.py", "--games", 1, "--seats", 3)
    assert {"3", "`invader`", "`thief`", "`friend`, the pair"} < {row[0] for row in rows}


def test_each_strategy_does_what_it_is_named_for():
    game = play(plan_for("nanoregent", bots=SCHEMERS, rules=SAGA), 0).uncrashed()
    seats = [move["by"] for move in game.record["moves"] if move["do"] == "setup"]
    first = {move["by"]: move for move in reversed(game.record["moves"]) if "edicts" in move}
    theft, sabotage = (first[seat]["edicts"][0] for seat in seats[2:4])
    assert theft["outcome"] == "territory"
    assert not any(pool.startswith(seats[2]) for pool in theft["points"])
    assert {(c["country"], c["amount"]) for c in sabotage["changes"]} == {(sabotage["target"], -1)}
    sealed = [m for m in game.record["moves"] if m["by"] == seats[0] and "edicts" in m]
    gift = {"country": seats[1], "pool": "territory", "amount": 1}
    assert any(gift in edict.get("changes", ()) for m in sealed for edict in m["edicts"])
    assert {pledge["to"] for m in sealed for pledge in m.get("pledges", ())} == {seats[1]}


@pytest.mark.parametrize("seed", range(8))
def test_the_strategies_move_legally_under_any_rules(seed):
    rules = draw(seed) if seed else None
    assert play(plan_for("nanoregent", bots=SCHEMERS, rules=rules), seed).error is None
