"""How bots choose a faction and the ground for it."""

from collections import Counter

import crownlands
from crownlands.games.colonise.bots.plan.founding import site_for
from tests.games.colonise.bots.test_bots import normal

RING = [[f"{n:02}", f"{(n + 1) % 16:02}"] for n in range(16)]
WOODS, HILLS = ["00", "01", "02", "03"], ["08", "09", "10", "11"]
MAP = {"borders": RING, "terrain": dict.fromkeys(WOODS, "forest") | dict.fromkeys(HILLS, "hills")}


def gold(add, **when):
    return {"to": "income", "resource": "gold", "add": add, "when": when}


NATIVES = {
    "factions": {"elves": {}, "dwarves": {}},
    "bonuses": {
        "groves": gold(4, faction="elves", terrain="forest"),
        "halls": gold(4, faction="dwarves", terrain="hills"),
    },
}


def foundings(match, count=30):
    seen = match.seen_by(match.awaiting[0])
    return [normal(seed).choose(seen) for seed in range(count)]


def test_each_faction_founds_on_the_ground_that_suits_it():
    match = crownlands.new_match("colonise", map=MAP, rules=NATIVES)

    moves = foundings(match)

    assert {move["faction"] for move in moves} == {"elves", "dwarves"}
    for move in moves:
        home = WOODS if move["faction"] == "elves" else HILLS
        assert match.engine.field.board.distances_from(home)[move["province"]] <= 1


def test_a_site_is_suggested_for_the_faction_that_a_player_chose():
    state = crownlands.new_match("colonise", map=MAP, rules=NATIVES).engine.field

    assert site_for(state, "elves") in WOODS
    assert site_for(state, "dwarves") in HILLS


def test_it_passes_over_a_faction_whose_ground_the_map_lacks():
    woods = {"borders": RING, "terrain": dict.fromkeys(WOODS, "forest")}

    moves = foundings(crownlands.new_match("colonise", map=woods, rules=NATIVES))

    assert {move["faction"] for move in moves} == {"elves"}


def test_it_plays_every_faction_of_frontiers():
    match = crownlands.new_match("colonise", rules="frontiers")

    chosen = Counter(move["faction"] for move in foundings(match, 100))

    assert chosen.keys() == match.engine.field.rules.factions.keys()
    assert min(chosen.values()) >= 10


def test_it_founds_where_it_can_raise_troops():
    rules = {"units": {"warrior": {"only": {"terrain": "hills"}}, "archer": False}}

    moves = foundings(crownlands.new_match("colonise", map=MAP, rules=rules))

    assert {move["province"] for move in moves} <= set(HILLS)


def test_it_founds_nearer_to_its_ally_than_to_its_enemy():
    ring = {"borders": [[f"{n:02}", f"{(n + 1) % 24:02}"] for n in range(24)]}
    rules = {"game": {"max_seats": 4, "teams": 2}}
    match = crownlands.new_match("colonise", ["a", "b", "c", "d"], map=ring, rules=rules)
    match.play({"by": "d", "do": "found", "province": "00"})
    match.play({"by": "c", "do": "found", "province": "12"})
    from_ally = match.engine.field.board.distances("00")

    assert all(from_ally[move["province"]] <= 5 for move in foundings(match))
