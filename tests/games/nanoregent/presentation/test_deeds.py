"""A deed that is offered can be declared, and is known again for what it is."""

from random import Random

import pytest

from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.presentation import deeds
from tests.games.nanoregent import rulesets
from tests.games.nanoregent.pages.test_forecasts import SEATS, begun, countries, move


@pytest.mark.parametrize("deed", deeds.DEEDS.values(), ids=deeds.DEEDS)
def test_a_suggested_deed_is_legal_and_recognised(deed):
    offered = 0
    for seed in range(60):
        position = {"countries": countries(Random(seed), 0)}
        match = begun("nanoregent", SEATS, rules=rulesets.draw(seed), position=position)
        state = court_of(match.engine)
        if edict := deeds.suggested(state, deed, "red", {}):
            offered += 1
            match.check(move("red", "declare", edicts=[edict | {"title": "Plan"}]))
            assert deeds.deed_of(edict | {"changes": edict["changes"][::-1]}) is deed
            again = deeds.changes(state, deed, "red", edict.get("target"), deeds.picks(deed, edict))
            assert [each.pool for each in again] == [each["pool"] for each in edict["changes"]]
    assert offered
