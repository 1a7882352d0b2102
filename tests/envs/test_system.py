"""Terrain, garrisons, factions, fast units, upkeep, teams and victories in the environments."""

import json
from contextlib import suppress
from itertools import product
from random import Random

import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env

import crownlands
from crownlands import IllegalMove
from crownlands.envs import gym_env, openspiel_game, policy_bot
from tests.envs.agents import LINE, act, asked, make, offered, play_out, seen
from tests.envs.test_gymnasium import finish, idle
from tests.envs.test_pettingzoo import api_test, conquer, of_field
from tests.games.colonise import rulesets

ON_A_MAP = ("colonise", "regency")
SEEDS = ["frontiers", *range(8), 17, 29]
SEATS = [f"player_{n}" for n in range(4)]


def drawn(game, seed):
    """A number of seats, rules and a map: Frontiers on an island, or all drawn at random."""
    if seed == "frontiers":
        return 3, seed, "gull-rock"
    seats, rules, board = rulesets.draw(seed, 2 + seed % 3, teams=game == "colonise")
    return len(seats), of_field(game, rules), board


def field_rules(match):
    rules = match.seen_by(match.seats[0]).rules
    return rules.get("colonise", rules)


def skirmish(game, seed):
    """The first seat has its fastest units, with open land, garrisons and rivals all around."""
    players, rules, board = drawn(game, seed)
    rng, seats = Random(seed), SEATS[:players]
    opening = crownlands.new_match(game, seats, rules=rules, map=board)
    board, field = opening.seen_by(seats[0]).map, field_rules(opening)
    units = {kind: unit for kind, unit in field["units"].items() if unit}
    fastest = max(units, key=lambda kind: units[kind].get("speed", 1))
    names = sorted({name for border in board["borders"] for name in border})
    guarded, *homes = rng.sample(names, players + 1)
    provinces = {
        home: {"owner": seat, "army": {"units": {"warrior": 1}} if n % 2 else None}
        for n, (seat, home) in enumerate(zip(seats, homes, strict=True))
    }
    provinces[homes[0]] |= {
        "buildings": {"castle": 1, "library": 1},
        "army": {"units": {"warrior": 1, rng.choice(["lord", "settler"]): 1, fastest: 1}},
    }
    position = {
        "phase": "act",
        "provinces": provinces,
        "garrisons": {guarded: {"warrior": 1}},
        "factions": dict(zip(seats, field.get("factions", ()), strict=False)),
        "realms": {seats[0]: dict.fromkeys(field["start"], 6)},
    }
    return crownlands.new_match(game, seats, rules=rules, map=board, position=position)


def moves_by_actions(match):
    """Every move that some run of unmasked actions makes."""
    seat, waiting, taken = match.awaiting[0], [[]], []

    def policy(observation, mask):
        if len(taken) == len(script):
            first, *others = mask.nonzero()[0]
            waiting.extend([*script, other] for other in others)
            script.append(first)
        taken.append(script[len(taken)])
        return taken[-1]

    bot, shown = policy_bot(policy)(seed=0), match.seen_by(seat)
    while waiting:
        script = waiting.pop()
        taken.clear()
        yield bot.choose(shown)


def candidates(match):
    """More than all the legal moves, found without `compose`."""
    seat, rules, state = match.awaiting[0], field_rules(match), match.state()
    borders = [{*border} for border in match.seen_by(seat).map["borders"]]
    names, counts = sorted(set().union(*borders)), range(1, 10)
    for name in names:
        yield {"do": "found", "province": name}
        for faction in rules.get("factions", ()):
            yield {"do": "found", "province": name, "faction": faction}
    yield {"do": "end"}
    for resource, count in product(rules["start"], counts):
        yield {"do": "buy", "resource": resource, "count": count}
    for name, province in state["provinces"].items():
        if province.get("owner") != seat:
            continue
        for verb, kind in product(("build", "upgrade"), rules["buildings"]):
            yield {"do": verb, "province": name, "building": kind}
        for kind, count in product(rules["units"], counts):
            yield {"do": "summon", "province": name, "unit": kind, "count": count}
        units = province.get("army", {}).get("units", {})
        paths = [[name]]
        for _ in range(max((rules["units"][kind].get("speed", 1) for kind in units), default=0)):
            paths = [[*p, on] for p in paths for on in names if {p[-1], on} in borders]
            for path, *going in product(paths, *[(0, 1)] * len(units)):
                party = {kind: 1 for kind, goes in zip(units, going, strict=True) if goes}
                move = {"do": "move", "from": name, "to": path[-1], "units": party}
                move |= {"via": path[1:-1]} if path[1:-1] else {}
                yield from (move, move | {"withdraw": True})


def result(match, move):
    """A move and what it leads to. Where `withdraw` changes nothing, it makes no other move."""
    match.check(move)
    after = match.copy()
    after.play(move)
    return json.dumps([move | {"withdraw": None}, after.state()], sort_keys=True)


def checked_moves(match):
    """The moves that actions make, having checked that they are just the legal ones."""
    legal, moves = set(), list(moves_by_actions(match))
    for move in candidates(match):
        with suppress(IllegalMove):
            legal.add(result(match, {"by": match.awaiting[0], **move}))
    assert {result(match, move) for move in moves} == legal
    return moves


@pytest.mark.parametrize("game", ON_A_MAP)
def test_the_actions_make_every_legal_move_of_a_turn_and_no_other(game):
    moves = [move for seed in SEEDS for move in checked_moves(skirmish(game, seed))]
    assert {len(move.get("via", ())) for move in moves} == {0, 1, 2, 3}
    assert any("via" in move and "withdraw" in move for move in moves)


@pytest.mark.parametrize("game", ON_A_MAP)
def test_the_actions_make_every_legal_founding_and_no_other(game):
    moves, bot = [], crownlands.bot(game, "random", seed=0)
    for seed in SEEDS:
        players, rules, board = drawn(game, seed)
        match = crownlands.new_match(game, SEATS[:players], rules=rules, map=board)
        while (phase := match.state()["phase"]) in ("setup", "found"):
            if phase == "found":
                moves += checked_moves(match)
            match.play(bot.choose(match.seen_by(match.awaiting[0])))
    assert {"faction" in move for move in moves} == {True, False}


@pytest.mark.parametrize("game", ON_A_MAP)
@pytest.mark.parametrize("seed", SEEDS[:5])
def test_an_episode_under_any_rules_keeps_to_its_spaces_and_pays_out_nothing_in_all(game, seed):
    players, rules, board = drawn(game, seed)
    env = make(game, players, rules=rules, map=board, max_steps=250, cut_off_reward=True)
    left = play_out(env)
    assert sum(reward for reward, _, _ in left.values()) == pytest.approx(0)
    assert crownlands.load(env.match.record()).state() == env.match.state()
    assert len(set(env.observation_names)) == len(env.observation_names)


@pytest.mark.parametrize("game", ON_A_MAP)
def test_each_librarys_own_checks_pass_under_frontiers(game):
    options = {"rules": "frontiers", "map": "gull-rock", "max_steps": 60}
    api_test(make(game, **options), num_cycles=100)
    check_env(gym_env(game, "random", **options))
    pyspiel.random_sim_test(openspiel_game(game, **options), 1, serialize=True, verbose=False)


# Observations

EVERYTHING = {
    "terrain": {"ruins": {"garrison": {"warrior": 1}}},
    "factions": {"clans": {}, "guilds": {}},
    "units": {"warrior": {"upkeep": {"food": 2}, "speed": 3}},
    "victory": {
        "crown": {"share": 60, "turns": 3},
        "harvest": {"buildings": {"farm": 2}, "stock": {"food": 2}, "seats": [2]},
    },
}
RUINS = LINE | {"terrain": {"b": "hills", "c": "ruins"}}
PROVINCES = {
    "a": {"owner": "player_0", "army": {"units": {"warrior": 2}}},
    "e": {"owner": "player_1", "buildings": {"farm": 2}},
}


def observed(game, rules=EVERYTHING, board=RUINS, **position):
    """The cells that a policy gets in a position, by name, unless they are 0."""
    options, got = {"rules": of_field(game, rules), "map": board}, []
    position = {"phase": "act", "provinces": PROVINCES, **position}
    match = crownlands.new_match(game, SEATS[:2], position=position, **options)
    bot = policy_bot(lambda cells, mask: got.append(cells) or mask.argmax())
    bot(seed=0).choose(match.seen_by("player_0"))
    names = make(game, **options).observation_names
    return {names[cell]: float(got[0][cell]) for cell in got[0].nonzero()[0]}


@pytest.mark.parametrize("game", ON_A_MAP)
def test_an_observation_adds_just_the_new_parts(game):
    cells = observed(
        game,
        garrisons={"c": {"archer": 4}},
        factions={"player_0": "guilds", "player_1": "clans"},
        claims={"player_1": {"crown": 2}},
    )
    assert cells == observed(game, {}) | {
        **{f"province.{name}.terrain.plains": 1 for name in "ade"},
        "province.b.terrain.hills": 1,
        "province.c.terrain.ruins": 1,
        "province.c.garrison.archer": 4,
        "realm.seat+0.faction.guilds": 1,
        "realm.seat+0.upkeep.food": 4,
        "realm.seat+0.victory.crown.share": 1,
        "realm.seat+0.victory.harvest.stock.food": 2,
        "realm.seat+1.faction.clans": 1,
        "realm.seat+1.victory.crown.share": 1,
        "realm.seat+1.victory.crown.claim": 2,
        "realm.seat+1.victory.harvest.buildings.farm": 2,
        "realm.seat+1.victory.harvest.stock.food": 2,
        "realm.seat+1.victory.harvest.seats": 1,
        "realm.seat+1.victory.harvest.met": 1,
    }


def variations(match):
    """Changes to the position, each to one of the new parts that its ruleset uses."""
    rules, seats = field_rules(match), match.seats[:2]
    [guarded] = match.state()["garrisons"]
    if any(each.get("garrison") for each in rules.get("terrain", {}).values()):
        yield {"garrisons": {}}
        yield from ({"garrisons": {guarded: {"archer": 1, kind: 2}}} for kind in rules["units"])
    for seat, name in product(seats, rules.get("factions", ())):
        yield {"factions": {seat: name}}
    for seat, name, turns in product(seats, rules.get("victory", ()), (1, 2)):
        yield {"claims": {seat: {name: turns}}}


@pytest.mark.parametrize("game", ON_A_MAP)
def test_states_that_differ_only_in_a_new_part_are_observed_differently(game):
    got, varied = [], set()
    bot = policy_bot(lambda cells, mask: got.append(cells.tobytes()) or mask.nonzero()[0][-1])(0)
    for seed in SEEDS[:7]:
        match = skirmish(game, seed)
        record, changes = match.record(), list(variations(match))
        got.clear()
        for change in changes:
            changed = crownlands.load(record | {"position": record["position"] | change})
            assert bot.choose(changed.seen_by("player_0"))["do"] == "end"
        assert len(set(got)) == len(changes)
        varied.update(*changes)
    assert varied == {"garrisons", "factions", "claims"}


@pytest.mark.parametrize("game", ON_A_MAP)
def test_terrain_and_garrisons_change_nothing_under_the_default_rules(game):
    bare, painted = make(game, map=LINE), make(game, map=RUINS)
    assert painted.action_names == bare.action_names
    assert painted.observation_names == bare.observation_names
    assert observed(game, {}, RUINS, garrisons={"c": {"archer": 1}}) == observed(game, {}, LINE)


def test_a_route_is_chosen_a_province_at_a_time_and_a_victory_is_shown_at_the_end():
    square = {"borders": [["a", "b"], ["b", "c"], ["c", "d"], ["d", "a"], ["c", "e"], ["e", "f"]]}
    rules = {
        "units": {"settler": {"speed": 2}},
        "factions": {"clans": {}, "guilds": {}},
        "victory": {"crown": {"holds": ["c"]}},
    }
    env = make("colonise", rules=rules, map=square)
    act(env, "province:f")
    assert (asked(env), offered(env)) == ("faction", ["faction:clans", "faction:guilds"])
    act(env, "faction:guilds", "province:a", "do:summon", "unit:settler", "1", "do:end", "do:end")
    act(env, "do:move", "province:c")
    assert (asked(env), offered(env)) == ("via.0", ["province:b", "province:d"])
    act(env, "province:d")
    assert env.match.record()["moves"][-1]["via"] == ["d"]
    act(env, "do:end", "do:end", "do:settle", "do:end", "do:end")
    assert seen(env, "player_1")["field.victory.crown"] == 1
    assert play_out(env) == {"player_0": (1, True, False), "player_1": (-1, True, False)}


# Teams


def teams(**more):
    return {"game": {"teams": 2, "max_seats": 4}, **more}


def test_allies_are_shown_from_the_observers_place():
    env = make("colonise", 3, rules=teams(), map=LINE)
    allies = [[name for name in seen(env, seat) if name.endswith(".ally")] for seat in SEATS[:3]]
    assert allies == [["realm.seat+2.ally"], [], ["realm.seat+1.ally"]]


@pytest.mark.parametrize(
    ("players", "winner", "rewards"),
    [(4, 3, [1, -1, 1, -1]), (3, 1, [0.5, -1, 0.5]), (3, 2, [-1, 2, -1])],
)
def test_a_teams_win_rewards_all_its_seats_and_the_game_stays_zero_sum(players, winner, rewards):
    options = {"rules": teams(victory={"gift": {"round": 2, "seats": [winner]}}), "map": LINE}
    left = play_out(make("colonise", players, **options))
    assert [left[seat][0] for seat in SEATS[:players]] == rewards

    game = openspiel_game("colonise", players, **options)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    assert state.returns() == rewards
    assert game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM
    assert game.min_utility() <= min(rewards) < max(rewards) <= game.max_utility()


def fall_of_player_1(env):
    if asked(env) == "province" and "field.phase.found" in seen(env):
        return f"province:{'acde'[SEATS.index(env.agent_selection)]}"
    return conquer(env)


RICH = {"start": {"gold": 300, "food": 300}, "setup": {"spacing": 1}}


def test_a_defeated_seat_stays_to_win_with_its_ally():
    rules = teams(victory={"gift": {"round": 9, "seats": [4]}}, **RICH)
    env = make("colonise", 4, rules=rules, map=LINE)
    left = play_out(env, fall_of_player_1)
    assert env.match.state()["realms"]["player_1"]["defeated"]
    assert left == {seat: (n % 2 * 2 - 1, True, False) for n, seat in enumerate(SEATS)}


def test_at_a_cut_off_a_defeated_seat_is_paid_as_its_ally_is():
    env = make("colonise", 4, rules=teams(**RICH), map=LINE, max_steps=80, cut_off_reward=True)
    left = play_out(env, fall_of_player_1)
    assert env.match.state()["realms"]["player_1"]["defeated"]
    assert left["player_1"] == left["player_3"]
    assert left["player_0"][0] == left["player_2"][0] == pytest.approx(-left["player_1"][0])


def test_gymnasium_plays_on_for_a_defeated_agent_whose_ally_may_win():
    class Conqueror:
        """The seat before the agent's takes its Province. The others only end their turns."""

        def __init__(self, seed):
            pass

        def choose(self, shown):
            view, seat = shown.view, shown.seat
            if view["phase"] == "found":
                return {"by": seat, "do": "found", "province": homes[seat]}
            if seat != foe or view["round"] > 2 or done.get(view["round"]):
                return {"by": seat, "do": "end"}
            done[view["round"]] = True
            if view["round"] == 1:
                return {"by": seat, "do": "summon", "province": "b", "unit": "warrior", "count": 20}
            return {"by": seat, "do": "move", "from": "b", "to": "a"}

    rules = teams(**RICH, victory={"gift": {"round": 9, "seats": [1]}})
    gym, done = gym_env("colonise", Conqueror, 4, rules=rules, map=LINE), {}
    foe, homes = "player_1", dict(zip(SEATS, "ebad", strict=True))
    assert any(gym.reset(seed=seed) and gym.seat == "player_2" for seed in range(30))
    assert finish(gym, lambda legal: idle(legal) or "province:a") == (1, True, False)
    assert gym.match.state()["realms"]["player_2"]["defeated"]
