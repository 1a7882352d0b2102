import copy
import pickle

import numpy
import pytest

import crownlands
from tests.core.samples import record


def under_way():
    return crownlands.load(record() | {"moves": record()["moves"][:3]})


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))],
    ids=["copy", "deepcopy", "pickle"],
)
def test_pythons_own_ways_to_copy_give_an_independent_match(duplicate):
    match = under_way()
    seen = match.seen_by("red")
    twin = duplicate(match)
    assert twin.record() == match.record()

    twin.play({"by": "red", "do": "end"})

    assert (match.awaiting, seen.view["awaiting"], twin.awaiting) == (["red"], ["red"], ["dice"])


def test_a_match_is_not_changed_by_editing_what_it_was_loaded_from():
    source = record()
    match = crownlands.load(source)

    source["rules"]["problems"]["flood"]["faces"].clear()
    source["moves"][2]["faces"].clear()
    source["seats"].clear()

    assert match.record() == crownlands.load(record()).record()


def test_a_record_repeats_each_move_as_it_was_given():
    match = under_way()
    moves = [
        {"by": "red", "do": "buy", "resource": "wood"},
        {"by": "red", "do": "buy", "resource": "wood", "count": 1},
    ]

    for move in moves:
        match.play(move)

    assert match.record()["moves"][3:] == moves


def test_ask_walks_from_an_empty_draft_to_a_move():
    seen = under_way().seen_by("red")

    assert seen.ask({"do": "buy"}).field == "resource"
    assert seen.ask({"do": "buy", "resource": "food"}).options == range(1, 8)
    draft = {"do": "buy", "resource": "food", "count": 7}
    assert seen.ask(draft).move == {"by": "red", **draft}


@pytest.mark.parametrize("count", [8, True, "1"])
def test_ask_refuses_a_draft_that_strays_from_its_options(count):
    with pytest.raises(crownlands.IllegalMove, match="'count' is not among its options"):
        under_way().seen_by("red").ask({"do": "buy", "resource": "food", "count": count})


def test_an_imagined_match_has_no_record():
    with pytest.raises(ValueError, match="has no record"):
        under_way().seen_by("red").imagine(1).record()


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_a_seed_may_be_a_numpy_integer_or_text(game):
    def played(seed, bots_seed):
        match = crownlands.new_match(game, seed=seed)
        bot = crownlands.bot(game, "random", seed=bots_seed)
        imagined = []
        for _ in range(30):
            if (seat := match.awaiting[0]) == "dice":
                match.roll()
            else:
                imagined.append(match.seen_by(seat).imagine(seed).state())
                match.play(bot.choose(match.seen_by(seat)))
        return match.record(), imagined

    assert played(numpy.int64(3), 3) == played(3, 3)
    assert played("three", "three") == played("three", "three") != played(3, 3)
