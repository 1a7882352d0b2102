"""Small positions on the map of Colonise's tests, played through the public interface."""

import crownlands
from tests.games.colonise.engine.scenes import MAP, TWO, land

STATS = ("might", "commerce", "science", "diplomacy")
STAT_OF = {
    "levy": "might",
    "ambush": "might",
    "windfall": "commerce",
    "bribe": "commerce",
    "improve": "science",
    "sap": "science",
    "annex": "diplomacy",
    "incite": "diplomacy",
}
SETUP = {"do": "setup", "stats": {"might": 4, "commerce": 4}, "aspects": {"Proud": 3, "Old": 2}}


def load(position, seats=TWO, rules=None):
    record = {"format": 1, "game": "regency", "seats": seats, "map": MAP, "position": position}
    return crownlands.load({**record, "rules": rules or {}})


def scene(*, seats=TWO, rules=None, month=1, phase="declare", stock=None, courts=None, **provinces):
    """Red owns `a` and blue owns `e`, unless those are given. Each Stat is 5."""
    country = {"stats": dict.fromkeys(STATS, 5)}
    position = {
        "month": month,
        "phase": phase,
        "countries": {seat: country | (courts or {}).get(seat, {}) for seat in seats},
        "realms": {"red": stock or {}},
        "provinces": {"a": land("red"), "e": land("blue"), **provinces},
    }
    return load(position, seats, rules)


def new_game(seats=TWO, rules=None):
    return crownlands.new_match("regency", seats, rules=rules, map=MAP)


def play(match, by, verb, **fields):
    match.play({"by": by, "do": verb, **fields})


def decree(outcome, points=None, **fields):
    return {
        "title": outcome,
        "outcome": outcome,
        "points": points or {STAT_OF[outcome]: 3},
        **fields,
    }


def story(**points):
    return {"title": "A tale", "outcome": "story", "points": points or {"might": 1}}


def seal(match, **hands):
    for seat in match.awaiting:
        play(match, seat, "declare", edicts=hands.get(seat, []))


def fate(match, ours=0, theirs=None):
    """Each side's four dice all show the same face."""
    play(match, "dice", "roll", faces=[ours] * 4 + ([] if theirs is None else [theirs] * 4))


def settle(match):
    """Reveal the next edict, allow it and roll blanks. Gives its result."""
    play(match, match.awaiting[0], "reveal")
    if match.state().get("current", {}).get("step") == "oppose":
        play(match, match.awaiting[0], "allow")
    if "current" in match.state():
        fate(match)
    return match.state()["chronicle"][-1]["result"]


def issue(match, outcome, points=None, **fields):
    """Red's only edict of the month. Gives its result."""
    seal(match, red=[decree(outcome, points, **fields)])
    return settle(match)


def finish_round(match):
    while match.state()["phase"] in ("roll", "act"):
        if match.awaiting == ["dice"]:
            play(match, "dice", "roll", faces=[6])
        else:
            play(match, match.awaiting[0], "end")


def country(match, seat="red"):
    return match.state()["countries"][seat]
