"""The seats in a simulated month must answer much as `normal` does."""

from random import Random

import pytest

from crownlands.core.moves import as_dict
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import STAT, PlannedEdict, rule_model
from crownlands.games.nanoregent.bots.plan.drafting import draft
from crownlands.games.nanoregent.bots.plan.funding import fund
from crownlands.games.nanoregent.bots.search.simulation import MonthSimulation
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine.moves import Declare
from tests.games.nanoregent.strategies import HOUSE_RULES, bot, comparable, declare, position

RED = {
    "stats": {"might": 9, "commerce": 9},
    "aspects": {"Proud": 2},
    "territory": 3,
    "cities": [2, 2],
    "resources": 2,
}
BLUE = {"stats": {"might": 4}, "aspects": {"Rich": 3}, "territory": 2, "cities": [2, 2]}
MONTHS = {
    "peace": (
        [PlannedEdict("cities", "", 5), PlannedEdict("increase", "", 5)],
        [PlannedEdict("resources", "", 5)],
    ),
    "intrigue": ([PlannedEdict(STAT, "blue", 20), PlannedEdict("create", "", 5)], []),
    "conquest": ([PlannedEdict("territory", "blue", 25)], [PlannedEdict("territory", "", 4)]),
    "repulse": ([PlannedEdict("resources", "", 4)], [PlannedEdict("territory", "red", 6)]),
}


@pytest.mark.parametrize("house", ["", "nothing taken", "other prices", "dear land"])
@pytest.mark.parametrize("month", MONTHS)
def test_a_simulated_month_ends_as_the_real_month_does(month, house):
    match = position(red=RED, blue=BLUE, rules=HOUSE_RULES.get(house))
    evaluators = {seat: Evaluator(match.engine.court.copy(), seat, Style()) for seat in match.seats}
    planned = dict(zip(match.seats, MONTHS[month], strict=True))
    funded = {seat: fund(evaluators[seat], seat, planned[seat]) for seat in planned}
    foreseen = MonthSimulation(evaluators["red"]).play(funded, dict.fromkeys(planned, [(0, 0)] * 2))
    for seat in planned:
        match.play(as_dict(Declare(seat, draft(evaluators[seat], planned[seat], Random(0)))))
    while match.engine.court.phase == "resolve":
        if (seat := match.awaiting[0]) == "dice":
            match.play({"by": seat, "do": "roll", "faces": [0] * match.engine.throw().dice})
        else:
            match.play(bot().choose(match.seen_by(seat)))
    court = match.engine.court
    real = {
        seat: rule_model(court.rules).country(country) for seat, country in court.countries.items()
    }
    assert comparable(foreseen) == comparable(real) != comparable(evaluators["red"].countries)


def test_a_rival_is_expected_to_bank_an_aspect_point_only_until_it_has_declared():
    match = position(red=RED, blue=BLUE | {"shifts": 1})
    before = Evaluator(match.engine.court, "red", Style()).countries["blue"]
    match.play(declare("blue"))
    after = Evaluator(match.engine.court, "red", Style()).countries["blue"]
    assert (before.stats, before.aspects, after.stats, after.aspects) == (5, 2, 4, 3)
