import hashlib
import hmac
from collections import Counter

import pytest

import crownlands
from crownlands import InvalidRecord, setups
from crownlands.core.records import dice
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import verify
from tests.core.samples import record

SIX = range(1, 7)


def tally(data):
    parsed = read_record(data)
    return verify(setups.reopen(parsed), parsed)


def founded(seed=None, rounds=3):
    rules = {"game": {"round_limit": rounds}}
    board = {"borders": [["a", "b"], ["b", "c"]]}
    match = crownlands.new_match("colonise", seed=seed, rules=rules, map=board)
    match.play({"by": "blue", "do": "found", "province": "c"})
    match.play({"by": "red", "do": "found", "province": "a"})
    return match


def play_turns(match, turns=99):
    faces = []
    while not match.over and len(faces) < turns:
        match.roll()
        faces.append(match.state()["roll"])
        match.play({"by": match.awaiting[0], "do": "end"})
    return faces


def test_the_method_gives_the_faces_and_the_hash_that_openssl_gives():
    assert [dice.die(bytes(32), n, SIX) for n in range(8)] == [1, 3, 5, 3, 2, 3, 6, 2]
    assert dice.commitment(bytes(32)).startswith("66687aadf862bd776c8fc18b8e9f8e20")


def test_a_seed_always_stands_for_the_same_secret():
    match = founded(seed=1634)
    play_turns(match)

    assert match.record()["dice"]["secret"] == record()["dice"]["secret"]


def test_a_value_that_would_favour_low_faces_is_drawn_again():
    sides = 2**62 + 1  # So that a quarter of all values would.
    redrawn = 0
    for number in range(40):
        texts = (b"%d:%d" % (number, attempt) for attempt in range(50))
        values = [int.from_bytes(hmac.digest(b"key", text, "sha256")[:8]) for text in texts]
        fair = [value for value in values if value < 3 * sides]
        redrawn += fair[0] != values[0]

        assert dice.die(b"key", number, range(sides)) == fair[0] % sides
    assert redrawn > 3


def test_faces_and_pairs_of_faces_come_up_evenly():
    faces = [dice.die(dice.new_secret(1), n, SIX) for n in range(36_000)]
    pairs = Counter(zip(faces[::2], faces[1::2], strict=True))

    chi_squared = sum((pairs[one, other] - 500) ** 2 / 500 for one in SIX for other in SIX)

    assert chi_squared < 66.6, "over the 99.9th percentile for 35 degrees of freedom"


def test_the_hash_is_there_from_the_start_and_the_secret_only_at_the_end():
    match = founded()
    play_turns(match, 5)
    published = match.record()["dice"]

    play_turns(match)

    assert published.keys() == {"hash"}
    secret = bytes.fromhex(match.record()["dice"]["secret"])
    assert hashlib.sha256(secret).hexdigest() == published["hash"]
    assert tally(match.record()) == (6, 0)


def test_unseeded_games_have_secrets_of_their_own():
    assert founded().record()["dice"] != founded().record()["dice"]


def test_a_typed_die_is_marked_and_leaves_later_dice_as_they_were():
    match = founded(seed=1)
    match.play({"by": "dice", "do": "roll", "faces": [4]})
    match.play({"by": "red", "do": "end"})

    assert play_turns(match) == play_turns(founded(seed=1))[1:]
    assert match.record()["dice"]["unverified"] == [3]
    assert tally(match.record()) == (5, 1)


def test_the_sample_record_verifies():
    assert tally(record()) == (19, 1)


def test_an_altered_die_is_named():
    forged = record()
    forged["moves"][2]["faces"] = [6]

    with pytest.raises(InvalidRecord, match=r"move 3: the dice show \[6\], but .* gives \[5\]"):
        tally(forged)


def test_a_typed_die_cannot_be_passed_off_as_proved():
    match = founded(seed=1, rounds=1)
    other_face = play_turns(match.copy())[0] % 6 + 1
    match.play({"by": "dice", "do": "roll", "faces": [other_face]})
    match.play({"by": "red", "do": "end"})
    play_turns(match)
    forged = match.record()
    del forged["dice"]["unverified"]

    with pytest.raises(InvalidRecord, match="move 3: the dice show"):
        tally(forged)


@pytest.mark.parametrize(
    ("proof", "cause"),
    [
        (None, "no dice proof"),
        ({"hash": "0" * 64}, "revealed when the game ends"),
        (record()["dice"] | {"secret": "0" * 64}, "does not match the hash"),
    ],
)
def test_a_missing_or_false_proof_is_refused(proof, cause):
    with pytest.raises(InvalidRecord, match=cause):
        tally(record() | {"dice": proof})


def test_a_game_resumed_without_its_secret_proves_only_its_later_rolls():
    first = founded()
    play_turns(first, 2)

    resumed = crownlands.load(first.record())
    play_turns(resumed)

    assert tally(resumed.record()) == (4, 2)


def test_a_bot_that_shares_the_matchs_seed_does_not_foresee_its_dice():
    match = founded(seed=1, rounds=10)

    assert play_turns(match.seen_by("red").imagine(1)) != play_turns(match)


def test_the_dice_are_not_rolled_out_of_turn():
    with pytest.raises(crownlands.IllegalMove, match="No roll is due"):
        crownlands.new_match("colonise").roll()
