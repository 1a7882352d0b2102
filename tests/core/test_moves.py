"""Letter case is forgiven in a record's keys, but not in players' names or in a program's moves."""

import json

import pytest

import crownlands
from crownlands import IllegalMove
from crownlands.core.moves import Move, MoveFromFile, MoveReader
from tests.core.samples import SAMPLES, begun


def shouted(value, key=None):
    """With every key in capitals, but for Aspects, whose names are the players' own."""
    if isinstance(value, list):
        return [shouted(item) for item in value]
    if isinstance(value, dict) and key != "aspects":
        return {k if ":" in k else k.upper(): shouted(v, k) for k, v in value.items()}
    return value


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_moves_with_every_known_key_in_capitals_are_the_same_moves(game):
    record = json.loads((SAMPLES.parent / game / "record.json").read_text("utf-8"))

    loud = crownlands.load(record | {"moves": shouted(record["moves"])})

    assert loud.record()["moves"] == crownlands.load(record).record()["moves"]


def test_an_aspect_that_is_named_like_a_key_keeps_its_letter_case():
    aspects = {"MIGHT": 2, "Cities": 2, "Name": 1}
    setup = {
        "By": "red",
        "Do": "setup",
        "Stats": {"MIGHT": 8},
        "Holdings": {"Territory": 5},
        "Aspects": aspects,
    }
    record = {"format": 1, "game": "nanoregent", "seats": ["red", "blue"], "moves": [setup]}

    [move] = crownlands.load(record).record()["moves"]

    assert (move["stats"], move["holdings"]) == ({"might": 8}, {"territory": 5})
    assert move["aspects"] == aspects


def test_a_key_given_twice_in_different_case_is_refused_with_its_move():
    record = begun().record()
    record["moves"].append({"by": "red", "do": "end", "BY": "blue"})

    with pytest.raises(IllegalMove, match="move 4: the move: 'by' is given twice"):
        crownlands.load(record)


def test_a_move_that_is_not_from_a_file_must_be_exact():
    with pytest.raises(IllegalMove, match=r"no field 'BY'\. Did you mean 'by'"):
        begun().play({"BY": "red", "do": "end"})


def test_any_game_that_reads_with_a_move_reader_is_forgiven_too():
    class Bid(Move, tag="bid", frozen=True, rename="camel"):
        gold_coins: int

    written = MoveFromFile({"BY": "red", "Do": "bid", "goldcoins": 3}, [])

    assert MoveReader([Bid]).read(written) == Bid("red", 3)
