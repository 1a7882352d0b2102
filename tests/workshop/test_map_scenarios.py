"""Scenarios of Colonise and Regency, as a designer sets them out on a map."""

import json

import pytest

import crownlands
from crownlands import catalog
from crownlands.catalog import scenarios
from crownlands.core.records.record import read_record
from crownlands.lab.run.plan import SEATS
from crownlands.workshop import scenario_drafts, scenario_review, scenario_starts
from tests.online import words
from tests.servers import eventually
from tests.workshop.designer import Tab, edit, exported


def begun(author):
    """A tab with a titled scenario, its two first Provinces, and an empty one."""
    tab = Tab(author, "scenarios")
    edit(tab, ("set", "title", "The <b>Pass"))
    owned = list(tab.design["position"]["provinces"])
    return tab, *owned, next(name for name in catalog.board().provinces if name not in owned)


def state_of(author, tab):
    return crownlands.load(exported(author, tab).raise_for_status().json()).state()


@pytest.mark.parametrize("game", ["colonise", "regency"])
def test_what_is_set_out_is_what_the_file_begins_with(arrive, game):
    tab, home, theirs, wild = begun(author := arrive(game))
    edit(
        tab,
        ("add", "seats", "gm"),
        ("set", f"provinces/{home}/buildings/farm", "2"),
        ("set", f"provinces/{home}/construction", "mine"),
        ("set", f"provinces/{theirs}/commander", "0"),
        ("set", f"provinces/{theirs}/units/archer", "4"),
        ("set", f"provinces/{wild}/units/warrior", "3"),
        ("set", "seats/0/stock/gold", "77"),
        ("set", "briefings/1", "Hold."),
        ("set", "bots/1", "easy"),
        ("set", "turn", "1"),
        ("add", f"goals/hold_the_land/{wild}"),
        ("set", "seats/0/name", "אן: <i>"),
        ("set", "seats/1/name", "Bo"),
    )
    file, state = exported(author, tab), state_of(author, tab)
    assert file.json()["seats"] == ["אן <i>", "Bo", "gm 2"]
    assert file.json()["scenario"]["bots"] == {"Bo": "easy", "gm 2": "normal"}
    assert file.json()["scenario"]["briefings"] == {"Bo": "Hold."}
    assert state["provinces"][home]["buildings"] == {"castle": 1, "farm": 2}
    assert state["provinces"][home]["construction"]["building"] == "mine"
    assert state["provinces"][theirs]["army"] == {"owner": "אן <i>", "units": {"archer": 4}}
    assert state["garrisons"] == {wild: {"warrior": 3}}
    assert (state["realms"]["אן <i>"]["gold"], state["turn"]) == (77, "Bo")
    assert f"The first player wins by holding {wild}" in words(tab.text)
    assert "<i>" not in tab.text

    other = Tab(author, "scenarios")
    other.insist("import", file=file.content)
    assert state_of(author, other) == state
    assert other.design["map"] == tab.design["map"]


def test_a_removed_seat_takes_its_land_and_its_goals_with_it(designer):
    tab, home, _, _ = begun(designer)
    edit(tab, ("add", "seats", "Cy"), ("add", "goals/hold_out"), ("set", "bots/0", "easy"))
    edit(tab, ("set", "bots/2", ""), ("add", "goals/great_works"), ("remove", "seats/0"))
    assert tab.design["rules"]["victory"] == {
        "great_works": {"buildings": {"castle": 3}, "seats": [2]}
    }
    assert home not in state_of(designer, tab)["provinces"]


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        ("provinces/{home}/buildings/castle", "99", "The level of its Castle must be a whole"),
        ("provinces/{home}/units/warrior", "lots", "The number of Warrior units must be"),
        ("provinces/{wild}/units/settler", "1", "A garrison needs at least one troop"),
        ("provinces/{home}/owner", "", "At least two seats must own a Province"),
        ("seats/1/stock/gold", "-1", "Halcyon’s Gold must be a whole number"),
        ("round", "999", "before it begins"),
        ("par", "soon", "Par must be a whole number"),
    ],
)
def test_a_faulty_position_is_kept_and_explained(designer, path, text, reason):
    tab, home, _, wild = begun(designer)
    edit(tab, ("set", "game/round_limit", "30"), ("set", path.format(home=home, wild=wild), text))
    assert reason in words(tab.text)
    assert reason in exported(designer, tab).json()["detail"]


def test_another_map_or_other_rules_lose_nothing(designer):
    tab, home, _, wild = begun(designer)
    edit(tab, ("set", "rules", "preset:frontiers"), ("add", f"goals/hold_the_land/{wild}"))
    faction = next(iter(tab.design["rules"]["factions"]))
    edit(tab, ("set", f"provinces/{home}/units/knight", "2"), ("set", "seats/0/faction", faction))
    before, first_map = state_of(designer, tab), tab.design["map"]

    edit(tab, ("set", "rules", "preset:balanced"))
    assert "These rules have no Knight" in words(tab.text)
    assert list(tab.design["rules"]["victory"]) == ["hold_the_land"]
    assert "army" not in state_of(designer, tab)["provinces"][home]

    maps = Tab(designer, "map")
    maps.insist("import", file=json.dumps({"borders": [["a", "b"], ["b", "c"]]}).encode())
    edit(tab, ("set", "map", "draft"))
    assert f"This map has no {wild}" in exported(designer, tab).json()["detail"]

    edit(tab, ("set", "map", first_map), ("set", "rules", "preset:frontiers"))
    assert state_of(designer, tab) == before


def test_a_map_that_shares_one_name_with_the_last_has_room_for_every_seat(designer):
    tab, home, _, _ = begun(designer)
    borders = [[home, "b"], ["b", "c"]]
    Tab(designer, "map").insist("import", file=json.dumps({"borders": borders}).encode())
    edit(tab, ("set", "map", "draft"))
    owners = {name: at["owner"] for name, at in state_of(designer, tab)["provinces"].items()}
    assert owners == {home: "Rowan", "c": "Halcyon"}


def test_undo_and_a_second_tab_take_only_a_draft_of_the_right_shape(designer):
    tab, home, _, _ = begun(designer)
    earlier = tab.shown
    edit(tab, ("set", f"provinces/{home}/owner", "1"))
    for old, new in (
        ('"owner": "Rowan"', '"owner": "Nobody"'),
        ('"castle": 1', '"castle": []'),
        ('"map": "', '"map": "random:9:1'),
        ('"turn"', '"Turn"'),
    ):
        assert old in earlier
        sent = {"earlier": earlier.replace(old, new)}
        answer = designer.http.post(f"{tab.url}/restore", params=tab.address, json=sent)
        assert answer.status_code == 400
    tab.press("restore", earlier=earlier)
    assert tab.shown == earlier


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_every_moment_of_a_game_begins_a_scenario_there_or_says_where(game):
    match, bot = crownlands.new_match(game, seed=1), crownlands.bot(game, "normal", 1)
    found, noted = catalog.game(game), 0
    for _ in range(40):
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))
        draft = scenario_starts.from_record(found, read_record(match.record()))
        draft["scenario"]["title"] = "From here"
        assert scenario_drafts.from_page(found, draft) == draft
        record = scenario_review.playable(found, draft)
        assert "edicts" not in record.get("position", {})
        noted += bool(draft["note"])
        if not draft["note"] and game != "nanoregent":
            state, now = crownlands.load(record).state(), match.state()
            same = ("provinces", "realms", "turn", "roll", "upgrades", "phase")
            assert [state.get(key) for key in same] == [now.get(key) for key in same]
    assert 0 < noted < 40


def test_a_tables_scenario_keeps_its_dice_and_its_seats_briefings_to_itself(designer):
    tab, *_ = begun(designer)
    edit(tab, ("set", "seed", "open sesame"), ("set", "briefings/1", "Betray them."))
    made = designer.http.post("/tables", content=exported(designer, tab).content).json()
    assert "Make a scenario" in designer.http.get(f"/tables/{made['id']}/moment").text
    address = designer.http.post(f"/tables/{made['id']}/scenario?step=0").headers["location"]
    again = Tab(designer, "scenarios", draft=address.partition("=")[2])
    assert again.design["scenario"] == tab.design["scenario"] | {"seed": "", "briefings": {}}
    assert state_of(designer, again) == state_of(designer, tab)


def test_a_copy_of_each_shipped_scenario_can_be_played():
    for each in {
        (e.game, e.kind, e.kind == "puzzles" or e.name): e for e in scenarios.shipped()
    }.values():
        game, record = catalog.game(each.game), scenarios.record(each.name)
        draft = scenario_starts.from_record(game, read_record(record))
        copy = crownlands.load(
            scenario_review.playable(game, scenario_drafts.from_page(game, draft))
        )
        assert copy.state().get("provinces") == crownlands.load(record).state().get("provinces")


def test_eight_seats_fit_the_rules_that_seat_them(designer):
    tab, *_ = begun(designer)
    edit(tab, ("set", "rules", "preset:frontiers"))
    most = tab.design["rules"]["game"]["max_seats"]
    edit(tab, *(("add", "seats", name) for name in SEATS[2:most]))
    assert len(state_of(designer, tab)["provinces"]) == most
    edit(tab, ("set", "rules", "preset:default"))
    assert f"These rules seat 2 to 3 players, not {most}." in words(tab.text)


@pytest.mark.slow
def test_the_playtest_warns_of_a_scenario_that_wins_itself(designer):
    tab, *_ = begun(designer)
    edit(tab, ("add", "goals/hold_out"), ("set", "victory/hold_out/round", "2"))
    key = {"scenario": f"draft:{tab.address['draft']}"}
    address = designer.http.post(f"{tab.url}/playtest", params=key).json()["address"]
    eventually(lambda: designer.http.get(f"{address}/verdict").json()["ended"], 90)
    told = words(designer.http.get(f"{address}/verdict").json()["region"])
    assert "It wins itself" in told
    assert "Passing every turn won" in told
    assert "It wins itself" in designer.http.get(f"{address}/report").text
