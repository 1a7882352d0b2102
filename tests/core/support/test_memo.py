"""What matches share for speed never shows in how they play."""

import copy
import pickle
from collections import Counter

import pytest

import crownlands
from crownlands.core.support.memo import MAX_BYTES, cached_by_value
from tests.core.samples import FOUND, begun


def test_data_that_python_calls_equal_are_still_told_apart():
    read = cached_by_value(repr)
    alike = [{"a": 1, "b": 2}, {"a": True, "b": 2}, {"a": 1.0, "b": 2}, {"b": 2, "a": 1}]
    assert [read(data) for data in alike] == [repr(data) for data in alike]


def test_only_small_plain_data_are_remembered():
    read = cached_by_value(lambda data: [data])
    assert read({"a": 1}) is read({"a": 1})
    for data in ("x" * MAX_BYTES, Counter(a=1)):
        assert read(data) == [data]
        assert read(data) is not read(data)


def test_house_rules_that_change_after_a_start_are_read_again():
    rules = {"start": {"wood": 7}}
    first = begun(rules=rules)
    rules["start"]["wood"] = 1
    assert begun(rules=rules).state()["realms"]["red"]["wood"] == 1
    assert first.record()["rules"]["start"]["wood"] == 7
    rules["start"]["wood"] = True
    with pytest.raises(crownlands.InvalidRecord, match="whole number"):
        begun(rules=rules)


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_twin_keeps_its_own_moves(twin):
    match = begun()
    other = twin(match)
    other.play({"by": "red", "do": "end"})
    assert match.record()["moves"] == FOUND
    assert other.record()["moves"] == [*FOUND, {"by": "red", "do": "end"}]
