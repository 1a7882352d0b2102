"""The prover, against a search by `compose`, `check` and `apply` alone, which prunes nothing."""

import json
from random import Random

import pytest

import crownlands
from crownlands.core.ask import ask
from crownlands.core.errors import InvalidRecord
from crownlands.core.moves import as_dict
from crownlands.games.colonise.puzzles.analysis import analyse
from crownlands.games.colonise.puzzles.miner import dullness
from crownlands.games.colonise.puzzles.options import NotProved, actions
from crownlands.games.colonise.puzzles.prover import Prover
from tests.games.colonise import rulesets

NOTHING = {"wood": 0, "stone": 0, "gold": 0, "food": 0}
QUIET = {"plague": False, "bandits": False, "storm": False}
RING = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "a"]]


def puzzle(provinces, goal, turns=1, *, borders=RING, seats=("red", "blue"), realms=None, **rules):
    place = seats.index("red") + 1
    clock = {"round": turns + place, "seats": [3 - place]}
    victory = {"goal": goal | {"seats": [place]}, "time": clock}
    rules = {"start": NOTHING, "tax": {"gold": 0}, "problems": QUIET, "victory": victory} | rules
    position = {"turn": "red", "provinces": provinces, "realms": realms or {}}
    board = {"borders": borders}
    return crownlands.new_match("colonise", seats, rules=rules, map=board, position=position).engine


def land(owner, **units):
    return {"owner": owner} | ({"army": {"units": units}} if units else {})


def composed(engine, draft=None):
    """Every move that `compose` can build for whoever is awaited."""
    asked = ask(lambda pick: engine.compose(engine.awaiting[0], pick), draft or {})
    if asked.move is not None:
        return [asked.move]
    drafts = [(draft or {}) | {asked.field: option} for option in asked.options]
    return [move for each in drafts for move in composed(engine, each)]


def after(engine, move):
    twin = engine.copy()
    twin.check(typed := twin.read(move))
    twin.apply(typed)
    return twin


def text(engine):
    return json.dumps(engine.state(), sort_keys=True)


def red_wins(engine, known):
    if not engine.awaiting:
        return "red" in engine.winners
    if (key := text(engine)) not in known:
        results = (red_wins(after(engine, move), known) for move in composed(engine))
        known[key] = (any if engine.awaiting == ["red"] else all)(results)
    return known[key]


def tiny_puzzle(seed):
    rng = Random(seed)
    kinds = ["warrior", "warrior", "archer", "rider"]
    provinces = {
        "a": land("red", **{rng.choice(kinds): rng.randint(1, 2)}),
        "b": rng.choice([land("blue"), {"army": {"owner": "red", "units": {"settler": 1}}}, {}]),
        "c": land("blue", **{rng.choice(kinds): 1}),
        "d": rng.choice([land("blue"), land("red"), land("red", warrior=1)]),
    }
    turns = rng.choice([1, 1, 2])
    goals = [{"holds": [name]} for name in "bcd"] + [{"holds": ["a"], "round": turns + 1}]
    goals += [{"share": 50}, {"share": 75}]
    realms = {}
    if turns == 1 and rng.random() < 0.5:
        seat, home = rng.choice([("red", "a"), ("blue", "c")])
        provinces[home]["buildings"] = {"castle": 1, "barracks": 1}
        realms[seat] = {"gold": 1}
    return puzzle(
        provinces,
        rng.choice(goals),
        turns,
        borders=RING if turns == 1 else RING[:3],
        seats=rng.choice([("red", "blue"), ("blue", "red")]),
        realms=realms,
        game={"die": 2},
        problems=QUIET | {"plague": {"faces": [1], "lose_one_in": {"troops": rng.choice([2, 9])}}},
        units={"rider": {"role": "troop", "cost": {"gold": 1}, "attack": 2, "speed": 2}},
    )


@pytest.mark.slow
def test_every_first_turn_is_judged_as_brute_force_judges_it():
    verdicts = []
    for seed in range(30):
        engine, known = tiny_puzzle(seed), {}
        prover = Prover(engine.field, 10**6)
        assert prover.wins(engine.field) == red_wins(engine, known), seed
        for turn in prover.turns(engine.field):
            played = engine
            for move in [*map(as_dict, turn.line), {"by": "red", "do": "end"}]:
                played = after(played, move)
            verdicts.append(prover.wins(turn.after))
            assert verdicts[-1] == red_wins(played, known), (seed, turn.line)
    assert min(verdicts.count(True), verdicts.count(False)) > 20


def test_the_listed_actions_reach_the_same_positions_as_compose():
    verbs = set()
    for seed in range(6):
        match = rulesets.draw(seed, 2).match(seed)
        bot = crownlands.bot("colonise", "normal", seed)
        for step in range(90):
            if match.over:
                break
            engine = match.engine
            if engine.field.phase == "act" and step % 9 == 0:
                listed = [
                    as_dict(m) for m, _ in zip(actions(engine.field), range(150), strict=False)
                ]
                if len(listed) < 150:
                    offered = [m for m in composed(engine) if m["do"] not in ("end", "resign")]
                    ours, theirs = (
                        {text(after(engine, m)) for m in ms} for ms in (listed, offered)
                    )
                    assert ours == theirs, (seed, step)
                    verbs |= {move["do"] for move in listed}
            seat = match.awaiting[0]
            match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))
    assert verbs >= {"move", "summon", "buy", "build", "upgrade"}


def test_two_orders_of_the_same_moves_are_one_way():
    provinces = {"a": land("red", warrior=1), "b": land("blue"), "c": land("red", warrior=1)}
    provinces["e"] = land("blue", warrior=2)
    state = puzzle(provinces, {"holds": ["b"]}, borders=[*RING[:2], ["b", "e"]]).field
    prover = Prover(state, 1000)
    found = analyse(prover, state)
    assert (found.tries, len(found.ways), found.traps) == (4, 1, 2)
    assert dullness(prover, state) is not None


def test_a_defender_who_can_buy_and_recruit_is_reckoned_with():
    def proved(gold):
        keep = land("blue", warrior=1) | {"buildings": {"castle": 1, "barracks": 1}}
        provinces = {"a": land("red", warrior=1), "b": land("blue"), "c": keep}
        realms = {"blue": {"gold": gold, "food": 2}}
        state = puzzle(provinces, {"holds": ["b"]}, borders=RING[:2], realms=realms).field
        return Prover(state, 10_000).wins(state)

    assert proved(gold=5)
    assert not proved(gold=6)


def test_the_die_is_on_the_defenders_side():
    provinces = {"a": land("red", warrior=3), "b": land("blue") | {"buildings": {"castle": 1}}}
    for faces, wins in (([], True), ([6], False)):
        plague = {"faces": faces, "lose_one_in": {"troops": 3}}
        rules = {"problems": QUIET | {"plague": plague}, "siege": {"fortified_turns": 1}}
        state = puzzle(provinces, {"holds": ["b"]}, **rules).field
        assert Prover(state, 1000).wins(state) == wins


def test_a_search_stops_at_its_limit_however_large_the_armies():
    for count, reason in ((30, "limit of 500 positions"), (10**12, "split in over 2,000 ways")):
        provinces = {"a": land("red", warrior=count), "c": land("blue", archer=count)}
        state = puzzle(provinces, {"holds": ["c"]}, 2).field
        with pytest.raises(NotProved, match=reason):
            Prover(state, 500).wins(state)


def test_a_game_without_a_short_clock_is_no_puzzle():
    provinces = {"a": land("red"), "c": land("blue")}
    with pytest.raises(InvalidRecord, match="needs a clock"):
        Prover(puzzle(provinces, {}, victory={}).field, 1)
    with pytest.raises(InvalidRecord, match="at most 6 turns, not 7"):
        Prover(puzzle(provinces, {"holds": ["c"]}, 7).field, 1)
