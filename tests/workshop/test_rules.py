import pytest

from crownlands.web.game_pages import games
from tests.workshop.designer import words

SHOUTED = "[UNITS.knight]\r\nRole = 'troop'\r\n\r\nCOST = { Gold = 2 }\r\n[Tax]\r\nGOLD = 2\r\n"
KNIGHT = {"role": "troop", "cost": {"gold": 2}, "attack": 0, "defence": 0, "limit": 0}


@pytest.fixture
def designer(designer):
    designer.post("rules/open", name="preset:default").raise_for_status()
    return designer


def upload(designer, content):
    return designer.http.post(f"{designer.home}/rules/import", content=content)


@pytest.mark.parametrize("game", [game.name for game in games()])
def test_every_game_has_its_pages(arrive, game):
    designer = arrive(game)
    assert "Standard rules" in words(designer.http.get(f"{designer.home}/rules").text)
    assert "Run the playtest" in words(designer.http.get(f"{designer.home}/playtests").text)


def test_a_preset_is_its_browsers_alone_and_is_offered_for_new_tables(designer, arrive):
    designer.edit("set", "tax.gold", "2")
    designer.post("rules/save", name="<b>Rich</b>").raise_for_status()
    designer.post("rules/open", name="preset:literal")
    assert designer.draft()["siege"] == {"cuts_off": False}
    offered = "<b>Rich</b>From your Workshop. It changes Tax."
    assert offered in words(designer.http.get("/games/colonise/new").text)

    stranger = arrive()
    assert "Rich" not in stranger.http.get("/games/colonise/new").text
    assert stranger.post("rules/open", name="saved:<b>Rich</b>").status_code == 404
    assert "tax" not in stranger.draft()

    designer.post("rules/open", name="saved:<b>Rich</b>")
    designer.agree("rules/delete", json={"name": "<b>Rich</b>"})
    assert designer.draft() == {"tax": {"gold": 2}}
    assert "Rich" not in designer.http.get("/games/colonise/new").text


def test_unsound_rules_are_kept_but_neither_saved_nor_offered(designer):
    designer.edit("set", "tax.gold", "-2").raise_for_status()
    assert designer.draft() == {"tax": {"gold": -2}}
    refusal = designer.post("rules/save", name="Poor").json()["detail"]
    assert (
        refusal
        == designer.submit_playtest().json()["detail"]
        == "rules.tax.gold: it must be at least 0."
    )
    assert "Work in progress" not in designer.http.get("/games/colonise/new").text


def test_a_file_is_read_as_people_save_it_and_exported_clean(designer):
    upload(designer, SHOUTED.encode("utf-16")).raise_for_status()
    expected = {"units": {"knight": KNIGHT}, "tax": {"gold": 2}}
    assert designer.draft() == expected
    designer.edit("remove", "units.archer")
    exported = designer.http.get(f"{designer.home}/rules/export").content
    designer.agree("rules/open", json={"name": "preset:default"})
    assert designer.draft() == {}
    upload(designer, exported).raise_for_status()
    assert designer.draft() == expected | {"units": {"knight": KNIGHT, "archer": False}}


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("[units.warrior]\natack = 3", "rules.units.warrior: unknown key 'atack'. Did you mean"),
        ("[units.warrior.cost]\ngold = -1", "rules.units.warrior.cost.gold: it must be at least 0"),
        ("[buildings.farm]\nrequires = 'mill'", "farm.requires: there is no building 'mill'"),
        ("[renew]\ninterval = 3", "unknown key 'renew'"),
        ('{"format": 2}', "Upgrade Crownlands"),
        ("[start]\n" + "".join(f"ore{n} = 1\n" for n in range(17)), "room for 20 resources"),
        ("[tax", "not valid TOML"),
    ],
)
def test_a_bad_file_is_explained_and_the_draft_is_kept(designer, content, named):
    designer.edit("set", "tax.gold", "2")
    answer = upload(designer, content)
    assert answer.status_code == 400
    assert named in answer.json()["detail"]
    assert designer.draft() == {"tax": {"gold": 2}}


def test_bad_edits_and_names_are_refused(designer):
    for answer, named in [
        (designer.edit("add", "units", "WARRIOR", "troop"), "already one called 'Warrior'"),
        (designer.edit("add", "units", " _ ", "troop"), "not blank"),
        (designer.edit("set", "units.ghost.attack", "1"), "no longer in these rules"),
        (designer.edit("remove", "start.gold"), "no longer in these rules"),
        (designer.post("rules/save", name=" "), "not blank"),
        (designer.post("rules/save", name="a\0"), "control character"),
        (designer.post("rules/delete", name="a" * 41), "over 40 characters"),
        (designer.post("rules/edits", edits=[{"do": "set", "path": []}]), "no longer"),
    ]:
        assert answer.status_code == 400
        assert named in answer.json()["detail"]
    assert designer.draft() == {}


def test_a_tables_rulebook_tells_its_house_rules_in_words(workshop):
    table = workshop.table(rules={"Units": {"archer": False}, "tax": {"GOLD": 2}})
    text = words(workshop.http.get(f"/tables/{table.id}/rulebook", headers=table.auth("red")).text)
    assert "Archer: removed from the units and heroes.Tax: 2 gold, instead of 1 gold." in text


def test_a_file_that_changes_a_value_with_no_effect_is_told_so(arrive):
    regions = upload(arrive("regency"), "nanoregent.end.months = 2").json()["regions"]
    assert "nanoregent.end.months has no effect in Regency" in words(regions[1])


def test_the_editor_says_where_play_departs_from_the_rules_on_screen(arrive):
    designer = arrive("nanoregent")
    assert "Months in a game: 12, instead of no limit" in words(
        designer.http.get(f"{designer.home}/rules").text
    )
    designer.edit("set", "end.months", "5")
    sidebar = designer.edit("set", "aspects.foreign", "opponent").json()["regions"][1]
    assert "also sets" not in sidebar
