import re
import tomllib

import pytest

from crownlands import setups
from crownlands.core.blanks import Blank
from crownlands.core.icon_files import has_icon
from crownlands.games.colonise import GAME
from crownlands.games.colonise.engine.references import BONUS_KEYS
from crownlands.games.colonise.engine.ruleset import dump_rules, read_rules
from crownlands.games.colonise.pages.icons import icons_of
from crownlands.games.colonise.presentation import icons, sentences
from tests.games.colonise.rulesets import draw

TROOP = {"role": "troop", "cost": {"gold": 1}}
WORLD = {
    "units": {"knight": TROOP, "pikeman": TROOP, "man_at_arms": TROOP},
    "buildings": {"wonder": {"cost": {}, "turns": 1}},
    "terrain": {"ice_floe": {"rough": True, "garrison": {"pikeman": 2, "lord": 1}}},
    "factions": {"horse_lords": {"start": {"food": 2}}, "rome": {"start": {"gold": 1}}},
}


def ruleset(**changes):
    return read_rules(setups.ruleset(GAME, WORLD | changes))


def table(text):
    return tomllib.loads(f"entry = {{ {text} }}")["entry"]


@pytest.mark.parametrize(
    ("bonus", "when", "told"),
    [
        (
            "to='strength', add=1, per='unit'",
            "unit='knight', terrain='plains', side='invader'",
            "Knights gain 1 strength each when invading plains.",
        ),
        ("to='strength', add=-2", "", "Armies lose 2 strength."),
        (
            "to='strength', add=2",
            "unit=['archer', 'lord'], against='man_at_arms', land='own', owns='walls'",
            "Armies with an Archer or a Lord gain 2 strength against Men At Arms in their own "
            "land, if their realm has Walls.",
        ),
        (
            "to='strength', add=1, per='level'",
            "building=['castle', 'walls'], side='defender', faction='rome'",
            "Armies of the Rome faction gain 1 strength for each level of the Province’s Castle "
            "and Walls when defending.",
        ),
        ("to='siege', add=8, per='unit'", "unit='lord'", "Lords gain 8 attack each in a siege."),
        (
            "to='siege', add=-1",
            "building='castle'",
            "Armies lose 1 attack when besieging a Province with a Castle.",
        ),
        (
            "to='income', add=-1, resource='food'",
            "terrain=['hills', 'ice_floe'], building='farm', faction='horse_lords'",
            "Each Province of the Horse Lords in the hills or ice floe with a Farm gives 1 less "
            "food a turn.",
        ),
        (
            "to='defence', add=3, per='level'",
            "terrain='plains', building='castle'",
            "Each Province on the plains gains 3 defence for each level of its Castle.",
        ),
    ],
)
def test_a_bonus_reads_as_a_sentence(bonus, when, told):
    rules = ruleset(bonuses={"it": table(bonus) | {"when": table(when)}})
    assert sentences.bonus(rules, "it") == told


@pytest.mark.parametrize(
    ("victory", "told"),
    [
        ("share=60, turns=2", "A realm wins by holding 60% of the Provinces for 2 turns in a row."),
        ("holds=['Ash', 'Elm']", "A realm wins by holding Ash and Elm."),
        ("round=9, seats=[1, 3]", "The first or third player wins by surviving until round 9."),
        (
            "buildings={wonder=1, library=2, farm=5}, stock={gold=30}, round=4",
            "A realm wins by having a Wonder, 2 Libraries and 5 levels of Farms, plus 30 gold, "
            "from round 4 on.",
        ),
    ],
)
def test_a_victory_reads_as_a_sentence(victory, told):
    assert sentences.victory(ruleset(victory={"it": table(victory)}), "it") == told


def test_allies_are_said_to_count_for_land_but_not_for_stock():
    rules = ruleset(game={"teams": 2}, victory={"a": {"share": 50}, "b": {"stock": {"gold": 9}}})
    assert ["allies" in sentences.victory(rules, name) for name in "ab"] == [True, False]


def test_terrain_factions_and_restrictions_are_told():
    only = {"terrain": "ice_floe", "faction": "horse_lords", "owns": "library"}
    rules = ruleset(units=WORLD["units"] | {"knight": TROOP | {"only": only}})
    assert sentences.terrain(rules, "ice_floe").endswith("a garrison of 2 Pikemen and 1 Lord.")
    assert sentences.terrain(rules, "plains") == sentences.unit_only(rules, "archer") == ""
    assert sentences.faction(rules, "horse_lords") == "The Horse Lords start with 2 more food."
    assert sentences.faction(rules, "rome") == "The Rome faction starts with 1 more gold."
    assert sentences.mentions(rules, "terrain", "ice_floe") == [
        "Knights can be summoned only in the ice floe, by the Horse Lords, "
        "once they have a Library."
    ]


def test_random_rules_read_cleanly_and_no_two_that_differ_read_alike():
    meant = {}
    for seed in range(120):
        rules = dump_rules(read_rules(setups.ruleset(GAME, draw(seed).rules)))
        for name, bonus in rules.get("bonuses", {}).items():
            sentence = sentences.bonus_sentence(rules, name, bonus)
            filled = {blank.key for blank in sentence.blanks if blank.text}
            given = {*bonus, *(f"when.{key}" for key in bonus.get("when", ()))} - {"when"}
            assert filled == given
            offered = {blank.key for blank in sentence.blanks if blank.key.startswith("when.")}
            assert offered == {f"when.{key}" for key in BONUS_KEYS[bonus["to"]]}
            assert meant.setdefault(str(sentence), bonus) == bonus
        for name, victory in rules.get("victory", {}).items():
            sentence = sentences.victory_sentence(rules, name, victory)
            assert {blank.key for blank in sentence.blanks if blank.text} == set(victory)
            assert meant.setdefault(str(sentence), victory) == victory
            shown = (
                (part.text if isinstance(part, Blank) else part) + mark
                for part, mark in sentence.punctuated()
            )
            assert "".join(shown) == str(sentence)
    assert len(meant) > 500
    assert [text for text in meant if re.search(r"^[^A-Z]|  | [,.]|,[,.]|_|[^.]$", text)] == []


def test_every_icon_on_offer_is_drawn():
    sets = [each for each in vars(icons).values() if isinstance(each, icons.IconSet)]
    assert len(sets) >= 4
    assert [name for each in sets for name in each.all if not has_icon(name)] == []


def test_a_thing_has_its_chosen_icon_or_one_that_suits_its_name_or_a_spare_of_its_own():
    chosen = {"knight": "wolf", "war_elephants": "", "zorb": "", "<b>": "../missing"}
    rules = ruleset(
        units={name: TROOP | {"icon": icon} for name, icon in chosen.items()}, terrain={}
    )
    found = icons_of(rules, "units")
    assert (found["warrior"], found["knight"], found["war_elephants"]) == (
        "sword",
        "wolf",
        "elephant",
    )
    assert len(set(found.values())) == len(found)
    assert all(map(has_icon, found.values()))
