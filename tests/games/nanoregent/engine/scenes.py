"""Small positions, played through the public interface."""

import pytest

import crownlands

TWO, THREE = ["red", "blue"], ["red", "blue", "green"]
STATS = ("might", "commerce", "science", "diplomacy")
WITH_GM = {"table": {"gm": True}}
LEGAL_SETUP = {
    "stats": {"might": 8},
    "holdings": {"territory": 3, "cities": 2},
    "aspects": {"Proud": 3, "Wary": 2},
}


def land(**fields):
    """A country, with its Stats given beside its other fields."""
    stats = {stat: fields.pop(stat) for stat in STATS if stat in fields}
    return {"stats": stats, **fields}


def opened(position, seats=TWO, rules=None):
    record = {"format": 1, "game": "nanoregent", "seats": seats, "position": position}
    return crownlands.load({**record, "rules": rules or {}})


def scene(rules=None, *, seats=TWO, month=1, **countries):
    """A country that is not given has 5 Might and nothing else."""
    countries = {seat: land(might=5) for seat in seats} | countries
    return opened({"month": month, "countries": countries}, seats, rules)


def new_game(rules=None, seats=TWO):
    return crownlands.new_match("nanoregent", seats, rules=rules)


def preset(name):
    return new_game(name).record()["rules"]


def do(match, seat, verb, **fields):
    match.play({"by": seat, "do": verb, **fields})


def edict(outcome="story", points=None, **fields):
    return {"title": "A deed", "outcome": outcome, "points": points or {"might": 1}, **fields}


def declare(match, **hands):
    """Seats that are not named pass."""
    for seat in match.seats:
        do(match, seat, "declare", edicts=hands.get(seat, []))


def table(match, card, **hands):
    """Red reveals the card. Unless given a hand, blue holds one that keeps the month open."""
    declare(match, **{"red": [card], "blue": [edict()], **hands})
    do(match, "red", "reveal")


def resist(match, points, **fields):
    do(match, "blue", "oppose", points=points, **fields)
    do(match, "red", "press")


def roll(match, luck=0, dice=4):
    """A roll in which the declarer's dice make `luck` and any others 0."""
    faces = [1 if luck > 0 else -1] * abs(luck)
    do(match, "dice", "roll", faces=faces + [0] * (dice - len(faces)))


def enact(match, card, luck=0):
    """Red plays the card unopposed."""
    table(match, card)
    if match.awaiting != ["dice"]:
        do(match, match.awaiting[0], "allow")
    roll(match, luck)


def shift(match, source, to):
    do(match, "red", "shift", **{"from": source, "to": to})


def of(match, seat, key):
    country = match.state()["countries"][seat]
    return country["stats"][key] if key in country["stats"] else country.get(key)


def current(match, key):
    return match.state()["current"].get(key)


def last(match, key):
    return match.state()["chronicle"][-1].get(key)


def refused(reason):
    return pytest.raises(crownlands.IllegalMove, match=reason)


def invalid(reason):
    return pytest.raises(crownlands.InvalidRecord, match=reason)
