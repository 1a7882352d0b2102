"""Pledges, and how secret they are."""

import pytest

import crownlands
from crownlands.games.nanoregent import steward
from crownlands.games.nanoregent.engine import court_of, unrevealed
from tests.games.nanoregent.engine.scenes import THREE, do, edict, land, of, roll, scene
from tests.games.nanoregent.rulesets import SAGA

TO_BLUE = {"to": "blue", "points": {"might": 3}}
INVASION = edict("territory", {"might": 4}, target="blue")


def invaded(pledges, **countries):
    """Red's invasion of blue is on the table. Green has made these pledges."""
    match = scene(SAGA, seats=THREE, **countries)
    do(match, "green", "declare", edicts=[], pledges=pledges)
    do(match, "blue", "declare", edicts=[], pledges=[{"to": "red", "points": {"might": 1}}])
    do(match, "red", "declare", edicts=[INVASION])
    do(match, "red", "reveal")
    return match


def known_to(match, role):
    seen = match.seen_by(role)
    peeked = court_of(seen.peek()).pledges
    return seen.view, peeked, seen.imagine(1).state(), match.engine.keeps_secrets()


@pytest.mark.parametrize("role", ["red", "spectator"])
def test_nothing_shows_others_whether_a_pledge_was_made(role):
    assert known_to(invaded([TO_BLUE]), role) == known_to(invaded([]), role)


def test_a_table_does_not_answer_for_a_defender_who_might_have_a_pledge_to_call():
    match = invaded([], blue=land(might=1))

    assert match.seen_by("blue").ask().options == ["allow", "finish"]
    assert steward.routine(match.seen_by("blue"), freely=True) is None


def test_a_defender_with_no_point_of_its_own_is_offered_the_call_alone():
    seen = invaded([TO_BLUE], blue=land(might=1)).seen_by("blue")

    assert seen.ask({"do": "oppose"}).options == ["green"]
    assert seen.ask({"do": "oppose", "call.0": "green"}).move == {
        "by": "blue",
        "do": "oppose",
        "points": {},
        "call": ["green"],
    }


def test_an_aider_burns_even_if_the_invader_withdraws_and_is_remembered():
    match = invaded([TO_BLUE])

    do(match, "blue", "oppose", points={}, call=["green"])
    do(match, "red", "withdraw")

    assert (of(match, "green", "might"), of(match, "blue", "might")) == (4, 5)
    assert court_of(match.engine).aiders == {0: ("green",)}


def test_a_shared_record_keeps_the_called_pledge_alone_and_opens_to_the_same_game():
    match = invaded([TO_BLUE])
    do(match, "blue", "oppose", points={}, call=["green"])
    do(match, "red", "press")
    roll(match, dice=8)
    record, again = match.record(), scene(SAGA, seats=THREE)
    played = [(move, again.advance(again.engine.read(move))) for move in record["moves"]]

    shown = unrevealed.stand_ins(played)

    assert shown == {1: {"by": "blue", "do": "declare", "edicts": []}}
    moves = [shown.get(at, move) for at, move in enumerate(record["moves"])]
    assert crownlands.load(record | {"moves": moves}).state() == match.state()


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_an_imagined_edict_spends_no_point_that_is_known_to_be_pledged(game):
    position = {"countries": dict.fromkeys(THREE, land(commerce=3, might=1))}
    options = {"rules": SAGA}
    if game == "regency":
        position["provinces"] = {seat: {"owner": seat} for seat in THREE}
        options = {"rules": {"nanoregent": SAGA}, "map": {"borders": [THREE[:2], THREE[1:]]}}
    match = crownlands.new_match(game, THREE, position=position, **options)
    pledge = {"to": "blue", "points": {"commerce": 3}}
    do(match, "green", "declare", edicts=[edict()], pledges=[pledge])
    for seat in ("red", "blue"):
        do(match, seat, "declare", edicts=[])

    for seed in range(8):
        [guess] = match.seen_by("blue").imagine(seed).state()["edicts"]["green"]
        assert guess["points"] == {"might": 1}
