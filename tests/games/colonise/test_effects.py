"""Each effect that a building can have needs a rule, a wording and a bot's valuation."""

import pytest
from msgspec.structs import asdict

import crownlands
from crownlands.games.colonise.bots.evaluate.effects import VALUATIONS
from crownlands.games.colonise.engine.ruleset import EFFECTS, Building
from crownlands.games.colonise.presentation import effects
from crownlands.games.colonise.presentation.glossary import GLOSSARY
from crownlands.games.colonise.presentation.reference import Reference
from tests.games.colonise.bots.test_bots import normal, play, used
from tests.games.colonise.engine.scenes import RICH, army, land, scene

SAMPLES = {bool: True, int: 3, dict: {"gold": 3}}
"""A value to try, by the type of an effect's default."""


def with_trial(effect=None):
    """House rules with a cheap building, `trial`, that has just this effect."""
    trial = {"cost": {"stone": 1}, "turns": 1, "max_level": 2}
    if effect:
        trial[effect] = SAMPLES[type(asdict(Building({}, 1))[effect])]
    return {"buildings": {"trial": trial}}


def random_play(rules, seed):
    """The states of a short random war, with the trial building in every Province."""
    match = scene(
        rules=rules,
        stock=RICH,
        a=land("red", trial=1, castle=1, library=1, farm=1),
        b=land("red", army("red", warrior=3, lord=1), trial=1),
        c=land("blue", army("blue", archer=2), trial=1),
        f=land("blue", trial=1),
        e=land("blue", trial=1, castle=1),
    )
    bot, states = crownlands.bot("colonise", "random", seed=seed), []
    while not match.over and len(states) < 120:
        seat = match.awaiting[0]
        match.play(bot.choose(match.seen_by(seat)))
        states.append(match.state())
    return states


def changes_play(effect):
    return any(
        random_play(with_trial(effect), seed) != random_play(with_trial(), seed)
        for seed in range(10)
    )


def is_built(effect):
    games = (play([normal(n), normal(n + 1)], n, 15, rules=with_trial(effect)) for n in range(3))
    return any("trial" in used(match, "building") for match in games)


@pytest.mark.parametrize("effect", EFFECTS)
def test_an_effect_has_a_rule(effect):
    assert changes_play(effect), "It changes nothing. Give it a rule in engine/formulas.py."


@pytest.mark.parametrize("effect", EFFECTS)
def test_an_effect_has_a_wording(effect):
    assert effect in effects.WORDINGS, "Give it a wording in presentation/effects.py."
    rules = scene(rules=with_trial(effect)).engine.field.rules
    [buildings] = [chapter for chapter in GLOSSARY.chapters if chapter.kinds == "buildings"]

    assert Reference(rules).building("trial") != "No effect"
    assert buildings.terms[effect].rule, "Its Term must cite a rule, such as C4.6."
    assert effects.reason(rules, "trial", effect, 2).endswith(".")
    assert effect in buildings.terms.keys() & buildings.new["building"].keys()


@pytest.mark.parametrize("effect", EFFECTS)
def test_an_effect_has_a_valuation(effect):
    assert effect in VALUATIONS, "Give it a valuation in bots/evaluate/effects.py."
    assert is_built(effect), "Its valuation never makes `normal` build it, cheap as it is."


def test_every_wording_and_valuation_has_its_key_in_the_ruleset():
    assert effects.WORDINGS.keys() | VALUATIONS.keys() <= set(EFFECTS)


def test_a_building_with_no_effect_is_not_taken_for_one():
    assert not changes_play(None)
    assert not is_built(None)
    assert Reference(scene(rules=with_trial()).engine.field.rules).building("trial") == "No effect"


def test_a_wording_grows_with_the_level():
    book = Reference(scene(rules={"buildings": {"farm": {"upgrades": 1}}}).engine.field.rules)

    assert book.building("farm", 3) == "3 food a turn, 3 upgrades a turn"
    assert book.building("castle", 2) == "10 defence, summons units"


def test_a_reason_speaks_only_of_an_effect_that_the_building_has():
    rules = scene().engine.field.rules

    assert effects.reason(rules, "farm", "defence", 1) == effects.reason(
        rules, "farm", "produces", 1
    )
