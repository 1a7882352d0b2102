r"""Small positions on one map, played through the public interface.

a - b - c - d - e
     \ /
      f
"""

import pytest

import crownlands

BORDERS = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"], ["b", "f"], ["c", "f"]]
MAP = {"borders": BORDERS}
TWO, THREE = ["red", "blue"], ["red", "blue", "green"]
RICH = {"wood": 99, "stone": 99, "gold": 99, "food": 99}


def land(owner, army=None, *, siege=None, construction=None, **buildings):
    province = {"owner": owner, "buildings": buildings, "army": army}
    if siege is not None:
        province["siege"] = {"turns": siege[0], "from": siege[1]}
    if construction is not None:
        province["construction"] = {"building": construction[0], "turns": construction[1]}
    return {key: value for key, value in province.items() if value}


def army(owner, *, spent=None, routed=None, **units):
    """An army as the state shows it."""
    parts = {"owner": owner, "units": units, "spent": spent, "routed": routed}
    return {key: value for key, value in parts.items() if value}


def spent(owner, **units):
    return army(owner, spent=units, **units)


def scene(
    *,
    seats=TWO,
    rules=None,
    phase="act",
    turn="red",
    round=1,
    stock=None,
    terrain=None,
    more=None,
    **provinces,
):
    """Red owns `a` and blue owns `e`, unless those are given. `more` has the keys of C21.2."""
    position = {
        "phase": phase,
        "turn": turn,
        "round": round,
        "realms": {"red": stock or {}},
        "provinces": {"a": land("red"), "e": land("blue"), **provinces},
        **(more or {}),
    }
    board = MAP | {"terrain": terrain} if terrain else MAP
    record = {"format": 1, "game": "colonise", "seats": seats, "map": board, "position": position}
    return crownlands.load({**record, "rules": rules or {}})


def new_game(seats=TWO, rules=None):
    return crownlands.new_match("colonise", seats, rules=rules, map=MAP)


def do(match, verb, **fields):
    match.play({"by": match.state().get("turn", "red"), "do": verb, **fields})


def found(match, *provinces):
    for province in provinces:
        do(match, "found", province=province)


def march(match, origin, to, *, withdraw=False, via=None, **units):
    party = ({"units": units} if units else {}) | ({"via": list(via)} if via else {})
    do(match, "move", **{"from": origin, "to": to, "withdraw": withdraw}, **party)


def roll(match, face=6):
    match.play({"by": "dice", "do": "roll", "faces": [face]})


def next_turn(match):
    """Play on to the same seat's next actions, with no problem for anyone."""
    seat = match.awaiting
    while True:
        do(match, "end")
        roll(match)
        if match.over or match.awaiting == seat:
            return


def at(match, province, key=None):
    shown = match.state()["provinces"].get(province, {})
    return shown if key is None else shown.get(key)


def stock(match, seat="red"):
    return match.state()["realms"][seat]


def refused(reason):
    return pytest.raises(crownlands.IllegalMove, match=reason)


def invalid(reason):
    return pytest.raises(crownlands.InvalidRecord, match=reason)
