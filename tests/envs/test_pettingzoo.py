import copy
import hashlib
import json
import pickle
import warnings
import weakref
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

import crownlands
from crownlands import IllegalMove, InvalidRecord
from tests.envs.agents import GAMES, LINE, SHORT, act, asked, make, offered, play_out, seen

with warnings.catch_warnings():
    # PettingZoo's own checks import Connect Four in a way that PettingZoo has deprecated.
    warnings.filterwarnings("ignore", "The old environment creation API", DeprecationWarning)
    from pettingzoo.test import api_test, seed_test

LEFT_OUT = {"resign", "finish", "narrate", "object"}


def of_field(game, rules):
    return {"colonise": rules} if game == "regency" else rules


@pytest.mark.parametrize("game", GAMES)
def test_the_librarys_own_checks_pass(game):
    api_test(make(game), num_cycles=100)
    api_test(make(game, 3, rules=SHORT[game]), num_cycles=1000)
    seed_test(lambda: make(game), num_cycles=100)


@pytest.mark.parametrize("game", GAMES)
def test_an_episode_is_a_real_game_with_the_dice_of_its_seed(game):
    env = make(game, 3, rules=SHORT[game])
    env.reset(seed=7)
    left = play_out(env)
    match = crownlands.new_match(game, env.possible_agents, seed=7, rules=SHORT[game])
    for move in env.match.record()["moves"]:
        match.roll() if move["by"] == "dice" else match.play(move)
    assert match.over
    assert match.record() == env.match.record()
    share = 3 / len(match.winners) - 1
    assert left == {s: (share if s in match.winners else -1, True, False) for s in match.seats}


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        ("colonise", "029861579f7059e6"),
        ("nanoregent", "170c17c4cae07a71"),
        ("regency", "ae3ccb455f6ee6c2"),
    ],
)
def test_the_numbers_that_trained_models_count_on_never_change(game, digest):
    env = make(game, 3, max_steps=700)
    trace = hashlib.sha256(repr((env.action_names, env.observation_names)).encode())
    play_out(env, lambda env: trace.update(repr((seen(env), offered(env))).encode()))
    assert trace.hexdigest()[:16] == digest


def test_nanoregent_lasts_twelve_months_unless_told_otherwise():
    def months(**options):
        env = make("nanoregent", **options)
        play_out(env, lambda env: "no" if "no" in offered(env) else None)
        assert env.match.over
        return env.match.state()["last_month"]

    assert (months(), months(rules={"end": {"months": 14}})) == (12, 14)


@pytest.mark.parametrize("game", GAMES)
def test_the_mask_is_what_ask_offers(game):
    """The test keeps its own draft, and so finds the skipped fields for itself."""
    env, rng, draft, moves = make(game, rules=SHORT[game]), Random(1), {}, None
    env.reset(seed=1)
    while not (match := env.match).over:
        if moves != (moves := len(match.record()["moves"])):
            draft = {}
        agent = env.agent_selection
        assert agent == match.awaiting[0]
        while True:
            ask = match.seen_by(agent).ask(draft)
            options = [o for o in ask.options if ask.field != "do" or o not in LEFT_OUT]
            if len(options) > 1:
                break
            draft[ask.field] = options[0]
        names = {name_of(match, agent, draft, ask.field, option): option for option in options}
        assert sorted(offered(env)) == sorted(names)
        assert [offered(env, other) for other in env.agents if other != agent] == [[]]
        name = rng.choice(sorted(names))
        draft[ask.field] = names[name]
        act(env, name)
    assert moves > 20


def name_of(match, agent, draft, field, option):
    """An action's name, as docs/bot-authors/research.md gives it, for two seats."""
    at, _, kind = field.rpartition(".")
    if isinstance(option, int):
        return {"True": "yes", "False": "no"}.get(str(option), str(option))
    if kind in ("target", "on"):
        return "seat+0" if option in ("", agent) else "seat+1"
    if kind == "aspect":
        option = f"{draft[at + '.target'] or agent}:{option}"
    if ":" in option:
        holder, name = option.split(":")
        age = list(match.state()["countries"][holder]["aspects"]).index(name)
        return f"aspect:seat+{int(holder != agent)}:{age}"
    if kind.isdigit() or draft.get("do") == "shift":
        return f"pool:{option}" if option else "no"
    return f"{'province' if kind in ('from', 'to') else kind}:{option}"


def stock(seat, **goods):
    return {f"realm.{seat}.stock.{name}": count for name, count in goods.items()}


def test_an_observation_shows_the_board_from_the_agents_seat():
    env = make("colonise", map=LINE, rules={"problems": {"bandits": False, "storm": False}})
    act(env, "province:e", "province:a", "do:build", "building:farm", "do:summon", "unit:settler")
    mine = seen(env)
    assert 1 <= mine.pop("field.roll") <= 6
    assert mine == {
        "field.phase.act": 1,
        "field.round": 1,
        "realm.seat+0.turn": 1,
        **stock("seat+0", wood=4, stone=5, gold=11, food=2),
        **stock("seat+1", wood=5, stone=5, gold=10, food=4),
        "province.a.owner.seat+0": 1,
        "province.a.buildings.castle": 1,
        "province.a.construction.farm": 1,
        "province.e.owner.seat+1": 1,
        "province.e.buildings.castle": 1,
        "me.player_0": 1,
        "asked.count": 1,
        "draft.do.do:summon": 1,
        "draft.province.province:a": 1,
        "draft.unit.unit:settler": 1,
    }
    act(env, "2")
    theirs = seen(env, "player_1")
    assert theirs["province.a.army.seat+1"] == theirs["province.e.owner.seat+0"] == 1
    assert theirs["province.a.spent.settler"] == 2


@pytest.mark.parametrize("game", GAMES)
def test_every_step_changes_what_the_mover_sees(game):
    env, rng, before = make(game, rules=SHORT[game]), Random(2), None
    env.reset(seed=2)
    while not env.terminations[env.agent_selection]:
        assert before != (before := seen(env))
        act(env, rng.choice(offered(env)))


@pytest.mark.parametrize("game", GAMES)
def test_a_step_limit_truncates(game):
    env, steps = make(game, max_steps=30), []
    left = play_out(env, lambda _: steps.append(1))
    assert len(steps) == 30
    assert left == dict.fromkeys(env.possible_agents, (0, False, True))
    assert not env.match.over


def test_colonise_is_truncated_after_sixty_rounds():
    env = make("colonise")
    left = play_out(env, lambda env: "do:end" if "do:end" in offered(env) else None)
    assert set(left.values()) == {(0, False, True)}
    assert env.match.state()["round"] == 61


def test_rules_that_leave_no_choice_for_ever_are_truncated(monkeypatch):
    monkeypatch.setattr("crownlands.envs.episode.MAX_FORCED", 200)
    bare = {"start": dict.fromkeys(("wood", "stone", "gold", "food"), 0), "tax": {"gold": 0}}
    env = make("colonise", rules=bare | {"game": {"round_limit": 10**9}})
    assert set(play_out(env).values()) == {(0, False, True)}


def conquer(env):
    """player_0 marches from a to c and stays there. The others do nothing."""
    names, mine = offered(env), seen(env)
    if asked(env) == "province" and "field.phase.found" in mine:
        return {"player_2": "province:e", "player_1": "province:c"}[env.agent_selection]
    wishes = ["do:end", "do:declare", "no"]
    if env.agent_selection == "player_0":
        if "province.a.ready.warrior" in mine or "province.b.ready.warrior" in mine:
            wishes[:0] = ["do:move", "province:c", "province:b", "most"]
        elif not any(name.endswith("army.seat+0") for name in mine):
            wishes[:0] = ["do:summon", "unit:warrior", "most"]
    return next((wish for wish in wishes if wish in names), None)


@pytest.mark.parametrize("game", ["colonise", "regency"])
@pytest.mark.parametrize("limit", [8, 0])
def test_a_defeated_seat_leaves_at_once_and_the_rest_play_on(game, limit):
    rules = {"start": {"gold": 300, "food": 300}, "game": {"round_limit": limit}}
    env = make(game, 3, map=LINE, rules=of_field(game, rules), max_steps=150)
    env.reset(seed=1)
    played_on = []

    def choose(env):
        if "player_1" not in env.agents:
            played_on.append(seen(env, "player_0")["realm.seat+1.defeated"])
        return conquer(env)

    left = play_out(env, choose)
    assert played_on
    assert next(iter(left.items())) == ("player_1", (-1, True, False))
    ends = [(2, True, False), (-1, True, False)] if limit else [(0, False, True)] * 2
    assert [left["player_0"], left["player_2"]] == ends


def test_counts_above_twenty_are_offered_only_at_their_ends():
    env = make("colonise", map=LINE, rules={"units": {"warrior": {"cost": {"gold": 0, "food": 0}}}})
    act(env, "province:e", "province:a", "do:summon", "unit:warrior")
    assert offered(env) == [*map(str, range(1, 21)), "most"]
    act(env, "most")
    assert env.match.record()["moves"][-1]["count"] == 10**15

    dear = {"setup": {"stats": ["might"], "stat_points": 90}, "price": {"stat": 50}}
    env = make("nanoregent", rules=dear | {"edicts": {"holdings": []}})
    while asked(env) != "edicts.0":
        act(env, "do:declare" if asked(env) == "do" else offered(env)[0])
    act(env, "yes", "seat+0", "outcome:might")
    assert offered(env) == ["fewest", "most"]
    act(env, "fewest")
    assert seen(env)["draft.edicts.0.points.pool:might"] == 40  # Aspects can pay the other 10.


def test_aspects_beyond_the_slots_are_left_alone(monkeypatch):
    monkeypatch.setattr("crownlands.games.nanoregent.encoding.ASPECTS", 1)
    env, held = make("nanoregent", rules={"setup": {"aspect_points": 1}}), []
    env.reset(seed=3)

    def choose(env):
        held.extend(len(each["aspects"]) for each in env.match.state()["countries"].values())
        return next((name for name in offered(env) if name in ("outcome:create", "do:claim")), None)

    play_out(env, choose)
    assert max(held) > 1
    assert crownlands.load(env.match.record()).over


ODD_FIELD = {
    "game": {"die": 20, "round_limit": 4},
    "start": {"to": 9},
    "buildings": {"farm": False, "a.b": {"cost": {"to": 1}, "turns": 1}},
    "units": {"archer": False, "do": {"role": "troop", "cost": {"to": 1}, "attack": 1}},
}
ODD_COURT = {
    "setup": {"stats": ["might", "commerce", "science", "diplomacy", "0", "burn.0"]},
    "edicts": {"per_month": 3},
    "aspects": {"foreign": "opponent"},
    "roll": {"dice": 0},
    "end": {"months": 2},
}


@pytest.mark.parametrize(
    ("game", "players", "rules", "board"),
    [
        ("colonise", 3, ODD_FIELD, {"borders": [["do", "a.b"], ["a.b", "x:y"], ["x:y", "no"]]}),
        ("colonise", 2, SHORT["colonise"], "random:12:1"),
        ("nanoregent", 8, ODD_COURT, None),
        ("nanoregent", 2, "literal", None),
        ("regency", 2, {"colonise": ODD_FIELD, "nanoregent": ODD_COURT}, "gull-rock"),
    ],
)
def test_any_rules_and_map_can_be_played(game, players, rules, board):
    env = make(game, players, rules=rules, map=board)
    env.reset(seed=4)
    left = play_out(env)
    assert crownlands.load(env.match.record()).over
    assert sum(reward for reward, _, _ in left.values()) == pytest.approx(0)
    assert len(set(env.observation_names)) == len(env.observation_names)


@pytest.mark.parametrize("action", [0, -1, 10**6, None, 1.5, "do:end"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    env = make("colonise", map=LINE)
    before = seen(env)
    with pytest.raises(IllegalMove, match=r"may choose \d+ \(province:a\)|is a whole number"):
        env.step(action)
    assert seen(env) == before


def test_a_step_after_the_end_asks_for_a_reset():
    env = make("colonise", max_steps=1)
    play_out(env)
    with pytest.raises(IllegalMove, match=r"Call reset\(\)"):
        env.step(None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "colonize"}, "no game 'colonize'"),
        ({"players": 4}, "seats 2 to 3 players, not 4"),
        ({"players": "2"}, "players must be a whole number"),
        ({"players": 10**12}, "players must be a whole number"),
        ({"max_steps": 0}, "max_steps must be a whole number"),
        ({"map": "atlantis"}, "no map 'atlantis'"),
        ({"render_mode": "human"}, "only render_mode is 'ansi'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InvalidRecord, match=message):
        make(**{"game": "colonise"} | options)


@pytest.mark.parametrize("game", GAMES)
def test_copies_play_on_alike_and_apart(game):
    env, rng = make(game, rules=SHORT[game]), Random(5)
    for _ in range(15):
        act(env, rng.choice(offered(env)))
    twins, before = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))], seen(env)
    for twin in twins:
        play_out(twin)
    assert seen(env) == before
    play_out(env)
    assert [twin.match.record() for twin in twins] == [env.match.record()] * 2


def test_a_seed_fixes_later_episodes_too():
    def hashes(seed):
        env = make("colonise")
        env.reset(seed=seed)
        return [env.reset() or env.match.record()["dice"]["hash"] for _ in range(2)]

    assert hashes(1) == hashes(np.int64(1))
    assert len({*hashes(1), *hashes(2)}) == 4


def test_it_renders_a_spectators_view():
    env = make("nanoregent", render_mode="ansi")
    assert json.loads(env.render()) == env.match.view("spectator")


@pytest.mark.slow
def test_each_step_may_come_from_another_thread():
    here, there = make("regency", max_steps=60), make("regency", max_steps=60)
    rng = Random(0)
    for _ in range(60):
        act(here, name := rng.choice(offered(here)))
        with ThreadPoolExecutor(1) as thread:
            thread.submit(act, there, name).result()
        assert seen(there) == seen(here)


def test_a_move_that_is_left_half_built_is_freed():
    env = make("nanoregent")
    act(env, "1")
    composer = weakref.ref(env._episode.draft._composer)
    env.reset()
    assert composer() is None
