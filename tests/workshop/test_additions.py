"""A designer's additions to Colonise, made with the editor's own edits."""

import json
import re

import pytest

import crownlands
from crownlands import setups
from crownlands.core.errors import InvalidRecord
from crownlands.games import colonise, regency
from crownlands.lab.rules.outline import Outline, rule_changes
from crownlands.lab.rules.validation import house_rules, in_force
from crownlands.workshop.diagnostics import mark_cautions, mark_errors
from crownlands.workshop.rule_drafts import read_draft
from crownlands.workshop.rule_edits import RuleEdit, edited
from crownlands.workshop.variable_rules import variables
from tests.games.colonise.rulesets import draw
from tests.online import words
from tests.workshop.designer import Tab

COLONISE, REGENCY = colonise.GAME, regency.GAME
SORTS = {"units": "troop", "buildings": "building", "problems": "problem", "bonuses": "bonus"}
SORTS |= {"factions": "faction"}

ADDITIONS = {
    "cavalry": """buildings +Stables; buildings.stables.only.terrain plains; units +Knight
        units.knight.speed 2; units.knight.only.building stables; bonuses +Charge
        bonuses.charge.when.unit knight; bonuses.charge.per unit; bonuses.charge.when.side invader
        bonuses.charge.when.terrain plains""",
    "counters": """units +Pikeman; bonuses +Pikes; bonuses.pikes.when.unit pikeman
        bonuses.pikes.when.against warrior,archer; bonuses.pikes.per unit""",
    "walls that help in battle": """bonuses +Ramparts; bonuses.ramparts.when.building walls
        bonuses.ramparts.when.land own; bonuses.ramparts.per level; bonuses.ramparts.add 3""",
    "siege engines": """units +Catapult; units.catapult.only.owns library; bonuses +Bombard
        bonuses.bombard.to siege; bonuses.bombard.when.unit catapult; bonuses.bombard.add 8""",
    "a trade victory": """victory +Riches; victory.riches.stock.gold 40; victory.riches.share
        victory.riches.turns 2""",
    "a desert": """terrain +Desert; terrain.desert.rough yes; bonuses +Thirst
        bonuses.thirst.to income; bonuses.thirst.resource gold; bonuses.thirst.add -1
        bonuses.thirst.when.terrain desert""",
    "a plague": """problems +Pestilence; problems.pestilence.lose_one_in.troops 2
        problems.pestilence.gain.gold 1""",
    "two against two": "game.max_seats 4; game.min_seats 4; game.teams 2",
    "a dragon's hoard": """units +Dragon; units.dragon.icon dragon; units.dragon.cost.gold 999
        terrain +Lair; terrain.lair.look mountains; terrain.lair.garrison.dragon 4
        bonuses +Hoard; bonuses.hoard.to income; bonuses.hoard.when.terrain lair""",
    "factions": """factions +Elves; factions +Dwarves; factions.dwarves.start.stone 4
        factions.elves.text Swift and <b>fair</b>; units.archer.only.faction elves""",
    "a wonder": """buildings +Wonder; buildings.wonder.limit 1; victory +Glory
        victory.glory.buildings.wonder 1; victory.glory.share; victory.glory.turns 3""",
    "king of the hill": "victory +Throne; victory.throne.holds Penstead; victory.throne.share",
    "a last stand": """victory +Endure; victory.endure.round 6; victory.endure.seats 2
        victory.endure.share""",
    "hungry armies": "units.warrior.upkeep.food 1; game.desertion_percent 50",
    "costly victories": "battle.winner_loss_percent 50; battle.compare attack",
    "iron from the hills": """start +Iron; bonuses +Ore; bonuses.ore.to income
        bonuses.ore.resource iron; bonuses.ore.when.terrain hills; bonuses.ore.when.building mine
        bonuses.ore.per level; units.warrior.cost.iron 1""",
}


def after(script, game=COLONISE, changes=None):
    """Each step is `TABLE +Name`, `PATH -` to remove, `PATH >Name` to rename, or `PATH text`."""
    outline, root = Outline(game, changes or {}), ("colonise",) * (game is REGENCY)
    for step in re.split(r"[;\n]\s*", script):
        dotted, _, text = step.partition(" ")
        do = "remove" if text == "-" else {"+": "add", ">": "rename"}.get(text[:1], "set")
        path = (*root, *dotted.split("."))
        edit = RuleEdit(do, path, text.lstrip("+>"), SORTS.get(dotted, dotted))
        outline = Outline(game, edited(outline, edit))
    return outline


def told(outline):
    return [f"{each.subject}: {each.change}." for each in outline.differences()]


def errors(outline):
    return {".".join(each.node.path): each.text for each in mark_errors(outline)}


@pytest.mark.parametrize("name", ADDITIONS)
def test_an_addition_is_valid_alive_playable_and_can_be_undone(name):
    outline = after(ADDITIONS[name])
    seats = ["red", "blue", "green", "amber"][: outline.rules["game"]["min_seats"]]
    board = setups.arrange("colonise", seats, outline.changes).board
    assert (mark_errors(outline), mark_cautions(outline, board)) == ([], [])
    assert read_draft(COLONISE, outline.changes) == outline.changes
    assert house_rules(COLONISE, outline.changes) == outline.changes
    match = crownlands.new_match("colonise", seats, seed=1, rules=outline.changes)
    bot = crownlands.bot("colonise", "normal", 1)
    while not match.over and match.engine.field.round < 4:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))
    for change in list(outline.differences()):
        outline = Outline(COLONISE, edited(outline, RuleEdit("reset", change.node.path)))
    assert outline.changes == {}


@pytest.mark.parametrize("game", [COLONISE, REGENCY])
def test_new_rules_are_told_in_their_sentences(game):
    outline = after(ADDITIONS["cavalry"] + "; units.archer.only.terrain forest,hills", game)
    assert told(outline) == [
        "Archer: Archers can be summoned only in the forest or hills, instead of "
        "“Archers can be summoned on any terrain, by any realm”.",
        "Knight: new (role: troop; cost: 4 gold and 3 food; attack: 3; speed: 2). "
        "Knights can be summoned only in a Province with Stables.",
        "Stables: new (cost: 2 wood and 2 stone; turns to build: 1; top level: 1). "
        "Stables can be built only on the plains.",
        "Charge: new bonus. Knights gain 1 strength each when invading plains.",
    ]
    assert mark_errors(outline) == []


def test_two_sets_of_house_rules_are_compared_both_ways():
    first = after(ADDITIONS["cavalry"])
    second = after("bonuses.charge.when.unit; units.knight.speed 1", changes=first.changes)
    rich, poor, plain = (in_force(COLONISE, c) for c in (first.changes, second.changes, {}))
    assert [f"{each.subject}: {each.change}" for each in rule_changes(COLONISE, poor, rich)] == [
        "Knight, speed: 1, instead of 2",
        "Charge: Armies gain 1 strength when invading plains, instead of "
        "“Knights gain 1 strength each when invading plains”",
    ]
    assert rule_changes(COLONISE, plain, rich)[-1][1:] == ("Charge", "removed from the bonuses")


def test_a_sentence_offers_only_what_the_rules_allow():
    def offered(script):
        [bonus] = (e for e in after(f"bonuses +It; {script}").entries() if e.name == "It")
        return {blank.key: blank.allowed for blank in bonus.sentence.blanks}

    assert offered("bonuses.it.when.unit lord")["to"] == ["siege", "strength"]
    assert offered("bonuses.it.when.building farm")["per"] == ["", "level"]
    assert {"per", "when.side", "when.unit"}.isdisjoint(offered("bonuses.it.to income"))
    assert after("bonuses +It; bonuses.it.to income; bonuses.it.to siege").changes == {
        "bonuses": {"it": {"to": "siege", "add": 1}}
    }


def test_a_new_name_follows_its_thing_into_every_rule():
    script = ADDITIONS["cavalry"] + "; terrain +Camp; terrain.camp.garrison.knight 2"
    outline = after(script + "; units.knight >Horse Guard; buildings.stables >Paddock")
    renamed = script.replace("+Knight", "+Horse Guard").replace("knight", "horse_guard")
    expected = after(renamed.replace("Stables", "Paddock").replace("stables", "paddock"))
    assert json.dumps(outline.changes, sort_keys=True) == json.dumps(
        expected.changes, sort_keys=True
    )
    for taken in ("units.archer -; units.horse_guard >Archer", "terrain.camp >Forest"):
        with pytest.raises(InvalidRecord, match="already one called"):
            after(taken, changes=outline.changes)


def test_removing_what_a_condition_names_warns_keeps_the_name_and_can_be_mended():
    before = after(ADDITIONS["cavalry"] + "; bonuses +Idle; bonuses.idle.add x")
    [knight] = (entry for entry in before.entries() if entry.name == "Knight")
    assert "Knight is named in “Charge, unit”" in before.warning(knight)
    outline = after("units.knight -", changes=before.changes)
    faults = errors(outline)
    assert faults.keys() == {"bonuses.charge.when.unit", "bonuses.idle.add"}
    assert faults["bonuses.charge.when.unit"].startswith("There is no unit 'knight'.")
    mended = after("units +Knight; bonuses.idle.add 2", changes=outline.changes)
    assert errors(mended) == {}
    assert mended.changes["bonuses"]["charge"] == before.changes["bonuses"]["charge"]


@pytest.mark.parametrize(
    ("script", "place", "message"),
    [
        (
            "terrain +Camp; terrain.camp.garrison.lord 1",
            "terrain.camp.garrison",
            "A garrison needs",
        ),
        ("victory +It; victory.it.share", "victory.it", "It needs one of share, holds"),
        ("victory +It; victory.it.share 101", "victory.it.share", "It must be at most 100."),
        ("victory +It; victory.it.stock.gold -1", "victory.it.stock", "Gold: it must be at least"),
        ("units.warrior.speed 5", "units.warrior.speed", "It must be at most 4."),
        ("game.teams 1", "game.teams", "Give 2 or more"),
    ],
)
def test_the_engines_complaint_stands_at_its_place(script, place, message):
    [(path, text)] = errors(after(script)).items()
    assert path.startswith(place)
    assert text.startswith(message)


def test_the_icons_keep_their_order_whichever_is_chosen():
    def offered(script):
        [icon] = (v for v in after(script).values() if v.path == ("units", "lord", "icon"))
        return list(icon.choices)

    assert offered("units.lord.icon stag") == offered("units.lord.icon")
    assert offered("units.lord.icon cat") == [*offered("units.lord.icon"), "cat"]


def test_the_new_numbers_can_be_varied():
    outline = after(ADDITIONS["cavalry"] + "; " + ADDITIONS["a trade victory"])
    hints = {each.name: each.hint for each in variables(outline)}
    assert (hints["Charge, amount"], hints["Teams"]) == ("1, 2", "0, 2")
    assert (hints["Riches, stock: gold"], hints["Knight, speed"]) == ("40, 41", "2, 3")
    assert {"Riches, first round", "Knight, icon", "Charge, what it changes"}.isdisjoint(hints)


def test_any_ruleset_opens_in_the_editor_and_is_sent_back_unchanged():
    for seed in range(12):
        changes = house_rules(COLONISE, draw(seed).rules)
        assert read_draft(COLONISE, json.loads(json.dumps(changes))) == changes
        assert mark_errors(Outline(COLONISE, changes)) == []


@pytest.mark.parametrize(
    "changes",
    [
        {"bonuses": []},
        {"bonuses": {"it": {"add": 1}}},
        {"bonuses": {"it": {"to": 5, "add": 1}}},
        {"bonuses": {"it": {"to": "siege", "add": 1, "when": {"unit": [3]}}}},
        {"units": {"warrior": {"only": 5}}},
        {"victory": {"it": {"stock": ["gold"]}}},
    ],
)
def test_a_misshapen_draft_is_refused(changes):
    with pytest.raises(InvalidRecord, match="not rules that the editor made"):
        read_draft(COLONISE, changes)


def test_a_victory_may_name_the_provinces_of_the_designers_own_map(designer):
    rules = Tab(designer, "rules")
    rules.insist("import", file=b'victory.throne.holds = ["Old Oak, Upper"]')
    assert "Throne cannot be met: The Narrow Sea has no Province called Old" in words(rules.text)
    assert "cannot be played on The Narrow Sea" in words(rules.text)
    board = {"name": "Ash", "borders": [["a", "b"], ["b", "Old Oak, Upper"]]}
    Tab(designer, "map").insist("import", file=json.dumps(board).encode())
    ticked = {"do": "set", "path": ["victory", "throne", "holds"], "items": ["a", "Old Oak, Upper"]}
    rules.press("edits", edits=[ticked])
    assert "cannot be" not in words(rules.text).replace("cannot be met before", "")
    assert designer.http.post("/api/tables", json=json.loads(rules.data("order"))).is_success
    address = designer.start(map="draft")
    assert "holding a and Old Oak, Upper" in json.dumps(designer.figures(address))
