import pytest

import crownlands
from crownlands import IllegalMove, InvalidRecord
from crownlands.core import shapes
from tests.core.samples import opened, record

LINE = {"borders": [["a", "b"], ["b", "c"]]}
BARE = {"format": 1, "game": "colonise", "seats": ["red", "blue"], "map": LINE}
OWNERS = {"provinces": {"a": {"owner": "red"}, "c": {"owner": "blue"}}}


def refusal(what, source):
    with pytest.raises(InvalidRecord) as refused:
        opened(what, source)
    assert len(str(refused.value)) < 400
    return str(refused.value)


def short(value):
    return value[:40] if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moevs": []}, "unknown key 'moevs'. Did you mean 'moves'?"),
        ({"game": "colonize"}, "no game 'colonize'. Did you mean 'colonise'?"),
        ({"seats": "red"}, "expected a list"),
        ({"seats": ["red", "red"]}, "Two seats are called 'red'"),
        ({"seats": ["red", "dice"]}, "that name is reserved"),
        ({"seats": ["red", " "]}, "not blank"),
        ({"seats": ["red", "x" * 10**6]}, "over 40 characters"),
        ({"seats": ["red", "a\u2028b"]}, "control character"),
        ({"seats": ["red", "\ud800"]}, "control character"),
        ({"map": None}, "has no map"),
        ({"moves": [7]}, "move 1: A move is a table"),
        ({"moves": [{}] * 200_001}, "200001 moves; the limit is 200000"),
        ({"moves": [0] * 2_000_001}, "too large: the limit is 2,000,000 values"),
        ({"dice": {"hash": "abc"}}, "record.dice"),
        ({"revision": 10**5000}, "<= 2147483648 at revision"),
        ({"position": OWNERS | {"over": float("inf")}}, "position.over: the number is out of"),
        ({"position": OWNERS | {"winners": ["\ud800"]}}, "is not valid Unicode"),
        ({"position": {"k" * 10**6: [[]] * 1000}}, "position: unknown key 'kkk"),
    ],
    ids=short,
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    assert cause in refusal("record", BARE | change)


def test_a_record_must_say_its_format():
    unmarked = {key: value for key, value in BARE.items() if key != "format"}

    assert 'Add "format": 1' in refusal("record", unmarked)


def test_an_illegal_move_in_a_record_is_numbered_from_one_and_is_both_kinds_of_error():
    with pytest.raises(IllegalMove, match=r"^move 1: Found your realm first\.$") as refused:
        crownlands.load(BARE | {"moves": [{"by": "blue", "do": "end"}]})

    assert isinstance(refused.value, InvalidRecord)


def test_an_illegal_move_under_another_revision_of_the_rules_says_so():
    old = record() | {"revision": 999, "moves": [{"by": "blue", "do": "end"}]}

    assert "played under revision 999 of the rules" in refusal("record", old)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("litteral", "no preset 'litteral'. Did you mean 'literal'?"),
        ([], "must be a table"),
        ({"seige": {}}, "rules: unknown key 'seige'. Did you mean 'siege'?"),
        ({"units": {"lord": {"atack": 1}}}, "lord: unknown key 'atack'. Did you mean 'attack'?"),
        ({"tax": {"glod": 1}}, "rules.tax: unknown resource 'glod'. Did you mean 'gold'?"),
        ({"buildings": {"fram": False}}, "no 'fram' to remove. Did you mean 'farm'?"),
        ({"battle": {"compare": "atack"}}, "Did you mean 'attack'?"),
        ({"battle": {"loss_percent": 101}}, "loss_percent: it must be at most 100"),
        ({"start": {"gold": "10"}}, "rules.start.gold: expected a whole number, got '10'"),
        ({"start": {"gold": True}}, "expected a whole number, got true"),
        ({"start": {"troops": 1}}, "cannot be called 'troops'"),
        ({"start": {1: 1}}, "a key must be text"),
        ({"start": {"gold": iter([])}}, "rules.start.gold: a list_iterator is not allowed"),
        ({"start": {f"r{n}": 0 for n in range(100)}}, "104 entries; the limit is 100"),
        ({"units": False}, "rules.units: expected a table, got false"),
        ({"units": {"giant": {"cost": {}}}}, "rules.units.giant: missing the key role"),
        ({"buildings": {"farm": {"turns": 0}}}, "turns: it must be at least 1"),
        ({"buildings": {"castle": False}}, "rules.setup.building: there is no building 'castle'"),
        ({"buildings": {"farm": {"requires": "farm"}}}, "can never be built"),
        ({"problems": {"storm": {"faces": [7]}}}, "never shows 7"),
        ({"problems": {"storm": {"faces": [3] * 101}}}, "length <= 100"),
        ({"game": {"min_seats": 4}}, "min_seats is more than max_seats"),
    ],
    ids=short,
)
def test_a_bad_ruleset_is_refused_with_its_cause(rules, cause):
    assert cause in refusal("ruleset", rules)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("narow-sea", "no map 'narow-sea'. Did you mean 'narrow-sea'?"),
        ({"boarders": []}, "unknown key 'boarders'. Did you mean 'borders'?"),
        ({"borders": []}, "no borders"),
        ({"borders": [["a", "b", "c"]]}, "length 2"),
        ({"borders": [["a", 1]]}, "expected text"),
        ({"borders": [["a", "a"]]}, "makes 'a' border itself"),
        ({"borders": [["a", "b"], ["c", "d"]]}, "no path leads from 'a' to 'c'"),
        ({"borders": [["a", "b"], ["a", "b "]]}, "both 'b' and 'b ', which look alike"),
        ({"borders": [["a", "\xe9"], ["a", "e\u0301"]]}, r"'\xe9' and 'e\u0301', which look alike"),
        ({"borders": [["a", "b"]] * 20_001}, "20001 borders; the limit is 20000"),
        ({"borders": [["a", f"p{n}"] for n in range(2000)]}, "2001 Provinces; the limit is 2000"),
    ],
    ids=short,
)
def test_a_bad_map_is_refused_with_its_cause(board, cause):
    assert cause in refusal("map", board)


@pytest.mark.parametrize("what", ["record", "ruleset", "map"])
def test_a_value_that_contains_itself_is_refused(what):
    once, twice = {}, {}
    once["self"] = once
    twice["self"] = twice["again"] = twice

    assert "nested more than 32" in refusal(what, once)
    assert "too large" in refusal(what, twice)


def test_a_mistake_among_thousands_of_provinces_is_named_with_the_nearest():
    board = {"borders": [[f"shire {n}", f"shire {n + 1}"] for n in range(1999)]}
    position = {"provinces": {f"shyre {n}": {} for n in range(20_000)}}

    message = refusal("record", BARE | {"map": board, "position": position})

    assert "unknown Province 'shyre 0'. Did you mean 'shire 0'?" in message


def test_an_unknown_bot_or_seat_is_named_with_the_nearest():
    with pytest.raises(InvalidRecord, match=r"no bot 'randum'\. Did you mean 'random'"):
        crownlands.bot("colonise", "randum")
    with pytest.raises(ValueError, match=r"no seat 'bleu'\. Did you mean 'blue'"):
        crownlands.load(BARE).view("bleu")


@pytest.mark.parametrize("bottom", [1, "text", [], {}])
def test_the_limits_of_depth_and_size_are_exact(bottom):
    def nested(levels):
        return bottom if not levels else [{"in": nested(levels - 2)}] if levels > 1 else [bottom]

    shapes.check_depth(nested(shapes.MAX_DEPTH - 1), "It")
    with pytest.raises(InvalidRecord, match="nested more than 32"):
        shapes.check_depth(nested(shapes.MAX_DEPTH), "It")
    shapes.check_depth([[bottom] * 9], "It", 10)
    with pytest.raises(InvalidRecord, match="too large"):
        shapes.check_depth([[bottom] * 10], "It", 10)
