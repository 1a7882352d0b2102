"""What needs a process of its own, and the samples in the manual."""

import re

import crownlands.envs
from tests.envs.scripts import ROOT, manuals_sample, run


def test_the_public_names():
    assert crownlands.envs.__all__ == ["env", "gym_env", "openspiel_game", "policy_bot"]


def test_it_imports_without_the_extras_and_names_the_one_that_is_missing():
    said = run("""
import sys
sys.modules.update(dict.fromkeys(["numpy", "gymnasium", "pettingzoo", "pyspiel"]))
import crownlands.envs
for name in crownlands.envs.__all__:
    try:
        getattr(crownlands.envs, name)("colonise")
    except ImportError as error:
        print(error)
""")
    assert re.findall(r"pip install 'crownlands\[(\w+)\]'", said) == [
        "pettingzoo",
        "pettingzoo",
        "openspiel",
        "pettingzoo",
    ]


def test_pettingzoo_needs_no_openspiel_and_a_seed_gives_the_same_games_in_any_process():
    code = """
import sys, hashlib
sys.modules["pyspiel"] = None
from tests.envs.agents import GAMES, SHORT, make, play_out
for game in GAMES:
    env, trace = make(game, rules=SHORT[game]), hashlib.sha256()
    play_out(env, lambda env: trace.update(env.last()[0]["observation"].tobytes()))
    trace.update(repr((env.action_names, env.observation_names, env.match.record())).encode())
    print(trace.hexdigest())
"""
    first = run(code, PYTHONHASHSEED="1")
    assert len(set(first.split())) == 3
    assert first == run(code, PYTHONHASHSEED="2")


def test_the_manuals_samples_play():
    assert manuals_sample("env")["env"].match.over
    assert manuals_sample("gym_env")["reward"] != 0
    seen = crownlands.new_match("colonise").seen_by("blue")
    assert manuals_sample("policy_bot")["First"]().choose(seen)["do"] == "found"


def test_the_manual_gives_the_sizes_of_the_spaces():
    text = (ROOT / "docs/bot-authors/research.md").read_text("utf-8")
    for game in ("colonise", "nanoregent", "regency"):
        env = crownlands.envs.env(game)
        assert f"| `{game}` | {len(env.action_names)} | {len(env.observation_names):,} |" in text
