"""What needs a process of its own, and the samples in the manual."""

import re

import crownlands.envs
from tests.envs.scripts import ROOT, manuals_sample, run


def test_the_public_names():
    assert crownlands.envs.__all__ == ["env", "openspiel_game"]


def test_it_imports_without_the_extras_and_names_the_one_that_is_missing():
    said = run("""
import sys
sys.modules.update(dict.fromkeys(["numpy", "gymnasium", "pettingzoo", "pyspiel"]))
import crownlands.envs
for make in (crownlands.envs.env, crownlands.envs.openspiel_game):
    try:
        make("colonise")
    except ImportError as error:
        print(error)
""")
    assert re.findall(r"pip install 'crownlands\[(\w+)\]'", said) == ["pettingzoo", "openspiel"]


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


def test_the_manuals_sample_plays_a_game():
    assert manuals_sample(0)["env"].match.over


def test_the_manual_gives_the_sizes_of_the_spaces():
    text = (ROOT / "docs/bot-authors/research.md").read_text("utf-8")
    for game in ("colonise", "nanoregent", "regency"):
        env = crownlands.envs.env(game)
        assert f"| `{game}` | {len(env.action_names)} | {len(env.observation_names):,} |" in text
