"""The allocator, the preview, the defences and the words that pages and terminals share."""

import pytest

from crownlands.games.nanoregent.engine import contesting, declaring
from crownlands.games.nanoregent.engine.odds import Odds
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.defence import Defences
from crownlands.games.nanoregent.presentation.preview import Preview
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.games.nanoregent.presentation.words import percent
from tests.games.nanoregent.engine.scenes import do, edict, land, scene, table


def allocation(match, outcome, points=None):
    state = match.engine.court
    free = declaring.free_points(state, "red", None, outcome, {})
    return Allocation(state, "red", free, points or {})


def defences(match, card):
    table(match, card, blue=[])
    state = match.engine.court
    return Defences(Allocation(state, "blue", contesting.spare(state, "blue"), {}))


@pytest.mark.parametrize("outcome", ["might", "territory", "cities", "story"])
def test_the_suggested_points_are_legal_and_risk_no_holding_that_the_price_spares(outcome):
    red = land(might=3, science=1, territory=2, resources=3, aspects={"Proud": 1})
    match = scene(red=red, blue=land(aspects={"Meek": 3}))

    points = allocation(match, outcome).suggested(match.engine.court.outcomes[outcome].price, 5)

    do(match, "red", "declare", edicts=[edict(outcome, points)])
    assert sum(points.values()) == 5
    assert points.keys() - {"might", "science", "red:Proud"} <= {"resources"}
    assert points.get("resources", 0) == 2 * (outcome == "cities")


def test_nothing_more_is_free_once_a_card_has_the_most_points():
    match = scene({"edicts": {"max_points": 3}})

    assert allocation(match, "story", {"might": 2}).free == {"might": 3}
    assert allocation(match, "story", {"might": 3}).free == {}


def test_a_preview_warns_that_a_city_waits_for_the_land_of_an_earlier_card():
    book = Reference.of(scene(red=land(might=3, science=1, resources=2)).engine)
    first = Preview(book, "red", edict("territory", {"might": 2}), book.state)
    city = edict("cities", {"might": 1, "science": 1, "resources": 2})
    voice = book.voice("red", {})

    alone, second = (Preview(book, "red", city, ahead) for ahead in (book.state, first.after))

    assert alone.warning(voice).startswith("As things stand it would lapse")
    assert second.warning(voice).startswith("It lapses unless your earlier Edict succeeds first")
    assert second.intended.effect(voice) == "You would gain 1 City"


def test_a_target_is_advised_the_smaller_defence_that_is_likely_to_hold():
    match = scene(blue=land(might=5, resources=3))
    offered = defences(match, edict(points={"might": 1}, target="blue"))

    assert offered.recommended(offered.all_stats(), offered.all_own()).points == {"might": 5}


def test_no_defence_that_burns_land_is_advised():
    offered = defences(scene(blue=land(territory=6)), edict(target="blue"))

    assert offered.enough().burns == {"territory": 1}
    assert offered.recommended(offered.enough()) is None


@pytest.mark.parametrize(
    ("wins", "rounded", "finer"),
    [
        (0, "0%", "0%"),
        (1, "<1%", "<0.1%"),
        (6170, "62%", "61.7%"),
        (9999, ">99%", ">99.9%"),
        (10_000, "100%", "100%"),
    ],
)
def test_only_a_certainty_reads_as_one(wins, rounded, finer):
    assert (percent(Odds(wins, 10_000)), percent(Odds(wins, 10_000), 1)) == (rounded, finer)
