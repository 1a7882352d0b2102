import dataclasses
import random

import pytest

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.games import colonise, nanoregent, regency
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.paths import look_up
from crownlands.lab.rules.validation import house_rules, in_force
from crownlands.web.game_pages import games
from crownlands.workshop.diagnostics import mark_cautions, mark_errors
from crownlands.workshop.rule_edits import RuleEdit, edited

COLONISE, NANOREGENT, REGENCY = colonise.GAME, nanoregent.GAME, regency.GAME
every_game = pytest.mark.parametrize("game", [catalog.game(n) for n in catalog.game_names()])


def after(game, *edits):
    outline = Outline(game, {})
    for do, path, *rest in edits:
        outline = Outline(game, edited(outline, RuleEdit(do, tuple(path.split(".")), *rest)))
    return outline


def found(faults):
    return {".".join(diagnostic.node.path): diagnostic.text for diagnostic in faults}


def told(outline):
    return [f"{each.subject}: {each.change}" for each in outline.differences()]


@every_game
def test_every_value_has_a_meaning_a_rule_and_a_source(game):
    outline = Outline(game, {})
    ruled = [value for value in outline.values() if value.form != "icon"]
    assert [v.path for v in ruled if not (v.term.meaning and v.rule)] == []
    given = [
        v for v in outline.values() if look_up(catalog.default_rules(game), v.path) is not None
    ]
    assert len(given) > 50
    assert [value.path for value in given if not value.origin] == []
    assert (told(outline), mark_errors(outline), mark_cautions(outline)) == ([], [], [])


def test_a_value_with_no_description_is_still_shown():
    outline = Outline(dataclasses.replace(NANOREGENT, glossary=None), {"renew": {"interval": 3}})
    assert {value.term.meaning for value in outline.values()} == {""}
    assert told(outline) == ["Renew Interval: 3, instead of 2"]


def test_every_link_leads_to_its_rule(workshop):
    books = {g.name: workshop.http.get(f"/games/{g.name}/rulebook?whole=1").text for g in games()}
    cited = {(value.rulebook, value.rule) for g in games() for value in Outline(g, {}).values()}
    assert [
        (book, rule) for book, rule in cited if rule and f'id="{rule}"' not in books[book]
    ] == []


def test_a_source_is_that_of_the_game_that_sets_the_value():
    sources = {
        ".".join(v.path): (v.origin, v.rulebook, v.rule) for v in Outline(REGENCY, {}).values()
    }
    assert sources["colonise.game.die"] == ("written", "colonise", "C2.1")
    assert sources["colonise.start"] == ("partly written", "colonise", "C1.4")
    assert sources["colonise.game.round_limit"] == ("our ruling", "regency", "R5.2")
    assert sources["nanoregent.renew.interval"] == ("written", "nanoregent", "N8.1")
    assert "nanoregent.score.stat" not in sources


def test_what_is_added_begins_with_every_key_that_the_engine_reads():
    for chapter in catalog.glossary(COLONISE).chapters:
        for sort, model in chapter.new.items():
            outline = after(COLONISE, ("add", chapter.kinds, "Gold", sort))
            assert in_force(COLONISE, outline.changes)[chapter.kinds]["gold"] == model


def test_a_new_name_keeps_its_capitals():
    outline = after(
        COLONISE,
        ("add", "units", "UFO", "troop"),
        ("add", "start", "TNT"),
        ("add", "prices", "tnt", "resource for sale"),
        ("remove", "units.archer"),
        ("add", "units", "ARCHER", "troop"),
    )
    assert [each.subject for each in outline.differences()] == ["UFO", "Starting stock", "TNT"]
    assert house_rules(COLONISE, outline.changes) == outline.changes
    with pytest.raises(InvalidRecord, match="already one called 'UFO'"):
        edited(outline, RuleEdit("add", ("units",), "Ufo", "hero"))


def test_differences_are_told_in_words():
    outline = after(
        COLONISE,
        ("set", "units.warrior.cost.gold", "2"),
        ("set", "units.warrior.cost.food", ""),
        ("remove", "units.archer"),
        ("add", "units", " War  Elephant", "hero"),
        ("add", "start", "Iron"),
        ("set", "battle.compare", "attack"),
        ("set", "siege.cuts_off", "false"),
        ("set", "game.round_limit", "20"),
    )
    assert told(outline) == [
        "Warrior, cost: 2 gold, instead of 3 gold and 3 food",
        "Archer: removed from the units and heroes",
        "War Elephant: new (role: hero; cost: 3 gold and 1 food; attack: 2; limit: 1)",
        "Starting stock: 5 wood, 5 stone, 10 gold and 2 food (iron is new), "
        "instead of 5 wood, 5 stone, 10 gold and 2 food",
        "Battles compare: attack, instead of numbers of troops",
        "Sieges cut off: no, instead of yes",
        "Round limit: 20, instead of no limit",
    ]
    assert house_rules(COLONISE, outline.changes) == outline.changes
    for difference in list(outline.differences()):
        outline = Outline(COLONISE, edited(outline, RuleEdit("reset", difference.node.path)))
    assert outline.changes == {}


@pytest.mark.parametrize(
    ("game", "edits", "expected"),
    [
        (
            COLONISE,
            [("set", "units.warrior.cost.gold", "-1"), ("set", "game.die", "1.5")],
            {
                "units.warrior.cost": "Gold: it must be at least 0.",
                "game.die": "Expected a whole number, got '1.5'.",
            },
        ),
        (
            COLONISE,
            [("set", "buildings.farm.requires", "library"), ("remove", "buildings.library")],
            {"buildings.farm.requires": "There is no building 'library'."},
        ),
        (
            COLONISE,
            [("set", "game.min_seats", "4")],
            {"game.min_seats": "“Fewest players” is more than “Most players”."},
        ),
        (
            COLONISE,
            [("add", "problems", "St. Vitus’ dance", "problem"), ("set", "game.die", "3")],
            {"problems.st._vitus’_dance.faces": "The die has 3 faces, so it never shows 4."},
        ),
        (
            NANOREGENT,
            [("set", "roll.consolation", "4, 1"), ("set", "setup.stats", "")],
            {"roll.consolation": "Give the smaller margin first.", "setup.stats": ""},
        ),
        (
            REGENCY,
            [("remove", "colonise.units.warrior"), ("set", "colonise.tax.gold", "-2")],
            {
                "colonise.tax": "Gold: it must be at least 0.",
                "decrees.levy.unit": "There is no troop 'warrior'.",
            },
        ),
    ],
)
def test_each_error_is_named_at_its_value(game, edits, expected):
    faults = found(mark_errors(after(game, *edits)))
    assert faults.keys() == expected.keys()
    assert {path: text[: len(expected[path])] for path, text in faults.items()} == expected


@pytest.mark.parametrize("root", ["", "colonise."])
def test_a_free_endless_loop_is_named_at_its_value(root):
    outline = after(
        REGENCY if root else COLONISE,
        *[
            ("set", f"{root}units.{kind}.cost.{r}", "0")
            for kind in ("warrior", "lord")
            for r in ("gold", "food")
        ],
        ("set", f"{root}prices.food.gold", "0"),
        ("set", f"{root}prices.wood.gold", "1"),
        ("add", f"{root}prices", "gold", "resource for sale"),
        ("set", f"{root}prices.gold.gold", ""),
        ("set", f"{root}prices.gold.wood", "1"),
    )
    loops = {path.removeprefix(root): text for path, text in found(mark_cautions(outline)).items()}
    assert loops.keys() == {"units.warrior.cost", "prices.food", "prices.wood", "prices.gold"}
    assert "summon Warriors for ever" in loops["units.warrior.cost"]
    assert "wood and gold can be traded in a circle" in loops["prices.wood"]


@every_game
def test_whatever_is_typed_the_outline_agrees_with_the_game_and_can_be_mended(game):
    rng = random.Random(1)
    texts = ["", "0", "3", "-1", "9" * 30, "1, 2", "a, a", "yes", "gold", "castle", "a.b: c", "א"]
    outline = Outline(game, {})
    for step in range(150):
        node = rng.choice(list(outline.nodes()))
        path = (*node.path, *rng.choice([(), (), ("gold",)]))
        do = rng.choice(["set", "set", "set", "reset", "remove", "add"])
        sort = rng.choice(["troop", "building", "problem", "resource for sale"])
        try:
            changes = edited(outline, RuleEdit(do, path, rng.choice(texts), sort))
        except InvalidRecord:
            continue
        outline = Outline(game, changes)
        if faults := mark_errors(outline):
            assert all(diagnostic.node for diagnostic in faults), faults
            assert told(outline)
            with pytest.raises(InvalidRecord):
                in_force(game, changes)
        else:
            in_force(game, changes)
        outline = outline if step % 8 else Outline(game, {})
