"""Running a game's rule cases: a record each, with what must come of it."""

import json

import pytest

import crownlands


def read_cases(path):
    cases = json.loads(path.read_text("utf-8"))
    return [pytest.param(case, id=f"{case['rule']} {case['name']}") for case in cases]


def at(data, path):
    for key in path.split("."):
        if isinstance(data, list):
            data = data[int(key)] if int(key) < len(data) else None
        elif data is not None:
            data = data.get(key)
    return data


def run_case(case):
    assert {"illegal", "invalid", "expect", "hidden"} & case.keys()
    if "invalid" in case:
        with pytest.raises(crownlands.InvalidRecord, match=r"^(?!move \d+: )"):
            crownlands.load(case["record"])
        return
    if "illegal" in case:
        with pytest.raises(crownlands.InvalidRecord, match=f"^move {case['illegal']}: "):
            crownlands.load(case["record"])
        return
    match = crownlands.load(case["record"])
    shown = match.view(case["as"]) if "as" in case else match.state()
    expected = case.get("expect", {})
    assert {path: at(shown, path) for path in expected} == expected
    for secret in case.get("hidden", []):
        assert secret not in json.dumps(shown, ensure_ascii=False)
