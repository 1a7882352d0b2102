"""A new game refuses names that look alike. What was stored with them still opens."""

import pytest

import crownlands
from crownlands import IllegalMove, InvalidRecord, setups
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.maps.board import Board
from crownlands.core.records.dice import DiceSource
from crownlands.core.text import distinct_names

SPLIT = {"borders": [["Ash", "Elm"], ["elm", "Oak"], ["Oak", "Ash"]]}


def twins(seats=("Ann", "Bob"), names=("France", "france")):
    countries = {seat: {"name": name} for seat, name in zip(seats, names, strict=True)}
    return setups.arrange("nanoregent", seats, position={"countries": countries})


@pytest.mark.parametrize("twin", ["elm", "ELM ", "E\u200blm", "\uff25lm", "Elm."])
def test_an_undrawn_maps_look_alike_names_are_named(twin):
    borders = [["Ash", "Elm"], [twin, "Oak"], ["Oak", "Ash"]]
    with pytest.raises(InvalidRecord, match="look alike") as refusal:
        crownlands.new_match("colonise", map={"borders": borders})
    assert "'Elm'" in str(refusal.value)
    assert repr(twin) in str(refusal.value)


def test_a_drawn_map_has_the_provinces_that_it_shows():
    drawn = lay_out(Board.read(SPLIT)).dump()
    assert len(crownlands.new_match("colonise", map=drawn).setup.board.provinces) == 4


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_look_alike_seats_are_named(game):
    with pytest.raises(InvalidRecord, match="Two seats are called 'Ann' and 'ann', which look"):
        crownlands.new_match(game, ["Ann", "ann"])


def test_a_difference_that_print_would_hide_is_spelt_out():
    with pytest.raises(InvalidRecord, match=r"'Zo\\xeb' and 'Zoe\\u0308'"):
        crownlands.new_match("colonise", ["Zo\xeb", "Zoe\u0308"])


def test_a_scenarios_look_alike_countries_are_named():
    with pytest.raises(InvalidRecord, match="Two countries are called 'France' and 'france'"):
        distinct_names.check_setup(twins())
    with pytest.raises(InvalidRecord, match=r"Two countries are called 'France'\."):
        distinct_names.check_setup(twins(names=("France", "France")))


def test_a_campaign_keeps_its_look_alikes_but_a_newcomer_may_not_add_one():
    distinct_names.check_setup(twins(seats=("Ann", "ann")), carried=["Ann", "ann"])
    with pytest.raises(InvalidRecord, match="Two seats"):
        distinct_names.check_setup(twins(seats=("ann", "Ann")), carried=["Ann"])


def test_a_record_with_look_alikes_still_opens():
    colonise = setups.begin(
        setups.arrange("colonise", ["Ann", "ann"], board=SPLIT), DiceSource(None)
    )
    colonise.play({"by": "ann", "do": "found", "province": "elm"})
    assert crownlands.load(colonise.record()).state() == colonise.state()

    court = crownlands.new_match("nanoregent")
    for seat in court.seats:
        before = court.engine.copy()
        move = crownlands.bot("nanoregent", "easy", seed=1).choose(court.seen_by(seat))
        court.play(move | {"name": "France"})
    assert crownlands.load(court.record()).state() == court.state()
    with pytest.raises(IllegalMove, match="Another country is called 'France'"):
        distinct_names.check_founded(court.setup.game, before, court.engine)
