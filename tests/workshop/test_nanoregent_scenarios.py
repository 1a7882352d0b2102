"""NanoRegent's scenarios, and the timeline, as a designer writes them."""

import html
import json
import re

import pytest

import crownlands
from crownlands import catalog
from crownlands.lab.rules.outline import rule_changes
from crownlands.lab.rules.validation import in_force
from tests.online import words
from tests.workshop.designer import Tab, edit, exported

THAW = "timeline/event_001"


@pytest.fixture
def author(arrive):
    return arrive("nanoregent")


@pytest.fixture
def tab(author):
    tab = Tab(author, "scenarios")
    edit(
        tab,
        ("set", "title", "The Long Winter"),
        ("set", "briefing", "The passes are shut."),
        ("add", "countries", "Verrow"),
        ("add", "countries", "Ombria: <b>"),
        ("set", "countries/0/ruler", "Queen Isolde"),
        ("set", "countries/0/land 2", "Saltmarsh"),
        ("add", "countries/0/aspects", "Greedy: 2"),
        ("add", "world", "Deep Snow"),
        ("add", "timeline", "The Thaw"),
        ("add", f"{THAW}/changes"),
        ("set", f"{THAW}/changes/0/seat", "Ruler of Verrow"),
        ("add", f"{THAW}/changes"),
        ("set", f"{THAW}/changes/1/pool", ":"),
        ("set", f"{THAW}/changes/1/aspect", "Deep Snow"),
    )
    return tab


def pass_a_month(match):
    for seat in match.seats:
        match.play({"by": seat, "do": "declare", "edicts": []})


def test_an_exported_setting_is_a_scenario_whose_timeline_follows_a_renamed_country(author, tab):
    edit(tab, ("set", "countries/0/name", "Fenland"))
    file = exported(author, tab)
    match = crownlands.load(file.json())
    pass_a_month(match)

    state = match.state()
    assert "the-long-winter.json" in file.headers["content-disposition"]
    assert [each["stats"]["might"] for each in state["countries"].values()] == [1, 2]
    assert state["countries"]["Ruler of Fenland"]["aspects"] == {"Greedy: 2": 1}
    assert "world" not in state
    assert match.record()["scenario"]["annotations"] == {
        "ruler:Ruler of Fenland": "Queen Isolde",
        "land.2:Ruler of Fenland": "Saltmarsh",
    }

    other = Tab(author, "scenarios")
    other.insist("open")
    other.insist("import", file=file.content)
    assert other.design == tab.design


def test_a_removed_country_takes_its_names_and_its_consequences_with_it(author, tab):
    edit(tab, ("remove", "countries/0"))
    setting = exported(author, tab).json()
    assert setting["seats"] == ["Ruler of Ombria <b>", "Player 2"]
    assert setting["scenario"].keys() == {"title", "briefing", "bots"}
    assert setting["rules"]["timeline"]["event_001"]["changes"] == [
        {"pool": ":Deep Snow", "amount": -1}
    ]


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        ("title", " ", "Give the scenario a title"),
        ("countries/0/stats/might", "two", "Verrow’s Might must be a whole number from 0 to 1,000"),
        ("countries/0/cities", "3", "more Cities than Territory"),
        ("countries/0/cities", "99999999999", "Verrow’s Cities must be a whole number"),
        ("countries/0/aspects/Greedy: 2", "0", "must be a whole number from 1"),
        ("countries/1/name", "verrow", "Two countries are called"),
        ("rules", "preset:default", "The world has no Aspects under these rules"),
        ("end/months", "-1", "at least 0"),
        (f"{THAW}/changes/0/amount", "21", "at most 20"),
    ],
)
def test_a_faulty_setting_is_kept_but_cannot_leave_the_editor(author, tab, path, text, reason):
    edit(tab, ("set", path, text))
    assert reason in words(tab.text)
    for refused in (exported(author, tab), author.post("scenarios/save")):
        assert refused.status_code == 400
        assert reason in html.unescape(refused.text)


def test_an_event_that_would_be_missed_is_a_caution(tab):
    for month, caution in (("1", "passed over unless"), ("13", "waits for a later episode")):
        edit(tab, ("set", f"{THAW}/month", month))
        assert caution in words(tab.text)


def test_a_second_tab_goes_on_from_what_it_shows_unless_that_is_misshapen(author, tab):
    second = Tab(author, "scenarios")
    edit(tab, ("set", "title", "First"))
    shown = second.shown
    for old, new in (
        ('"month": 1', '"Month": 1'),
        ('"pool": "might"', '"pool": 3'),
        ("[2, 2]", "{}"),
    ):
        assert old in shown
        sent = {"shown": shown.replace(old, new)}
        assert author.http.post(
            f"{second.url}/edits", params=second.address, json=sent
        ).is_client_error
    edit(second, ("set", "countries/0/territory", "5"))
    assert second.design["scenario"]["title"] == "The Long Winter"
    assert "Unsaved: First" in words(second.text)


def test_a_table_begins_in_a_setting_and_is_saved_as_one_without_its_secrets(author, tab):
    tab.press("save")
    form = author.http.get("/games/nanoregent/new", params={"setting": "saved:The Long Winter"})
    start = json.loads(html.unescape(re.search('data-setting="([^"]*)"', form.text)[1]))
    seats = [{"name": "Ruler of Verrow", "player": "Ann"}, {"name": tab.design["seats"][1]}]
    order = {"game": "nanoregent", "seats": seats, "rules": tab.design["rules"], **start}
    made = author.http.post("/api/tables", json=order).raise_for_status().json()
    card = {"title": "A secret plan", "outcome": "story", "points": {"science": 1}}
    for seat, edicts in ((seats[0], []), (seats[1], []), (seats[0], [card])):
        token = {"Authorization": f"Bearer {made['tokens'][seat['name']]}"}
        move = {"do": "declare", "edicts": edicts}
        author.http.post(
            f"/api/tables/{made['id']}/moves", json=move, headers=token
        ).raise_for_status()

    address = author.http.post(f"/tables/{made['id']}/scenario").headers["location"]
    saved = Tab(author, "scenarios", draft=address.partition("=")[2])
    assert "A secret plan" not in saved.text
    assert saved.design["position"]["month"] == 2
    assert saved.design["position"]["countries"]["Ruler of Verrow"]["stats"]["might"] == 1
    assert "timeline" not in saved.design["rules"]
    scenario = saved.design["scenario"]
    assert (scenario["title"], scenario["briefing"]) == ("The Long Winter", "The passes are shut.")
    assert {"Queen Isolde", "Saltmarsh"} < {*scenario["annotations"].values()}
    assert exported(author, saved).is_success


def test_the_lobby_names_the_setting_and_gives_its_opening(author):
    seats = [{"name": "Ann"}, {"name": "Bob", "invite": True}]
    scenario = {"title": "The <b>Salt War", "briefing": "The sea has drawn back."}
    order = {"game": "nanoregent", "seats": seats, "scenario": scenario}
    made = author.http.post("/api/tables", json=order).raise_for_status().json()
    lobby = author.http.get(f"/tables/{made['id']}").text
    for told in ("The table is gathering", "The &lt;b&gt;Salt War", "The sea has drawn back."):
        assert told in lobby


def test_a_settings_seats_go_by_their_countries_and_their_players(author, tab):
    tab.press("save")
    form = author.http.get("/games/nanoregent/new", params={"setting": "saved:The Long Winter"})
    start = json.loads(html.unescape(re.search('data-setting="([^"]*)"', form.text)[1]))

    def table(first, **second):
        seats = [{"name": "Ruler of Verrow", **first}, {"name": tab.design["seats"][1], **second}]
        made = author.http.post("/api/tables", json={"game": "nanoregent", "seats": seats, **start})
        return f"/tables/{made.raise_for_status().json()['id']}"

    lobby = author.http.get(table({"player": "Ann"}, invite=True)).text
    assert "Ann rules Verrow" in words(lobby)
    assert "Ombria: <b>" not in lobby

    home = table({}, player="Ann")
    what_if = words(author.http.get(f"{home}/moment").text)
    assert "Verrow" in what_if
    assert "Ruler of" not in what_if

    assert "Played by the host" in words(author.http.get(home).text)
    for seat in tab.design["seats"]:
        author.http.post(f"{home}/players/offer", json={"place": seat}).raise_for_status()
    assert "A free seat" in words(author.http.get(home).text)


@pytest.mark.parametrize(("name", "root"), [("nanoregent", ""), ("regency", "nanoregent/")])
def test_the_open_rules_and_a_timeline_are_edited_and_put_into_words(arrive, name, root):
    tab, game = Tab(arrive(name), "rules"), catalog.game(name)
    tab.insist("open", name="preset:default")
    edit(
        tab,
        ("set", f"{root}edicts/changes", "2"),
        ("set", f"{root}edicts/pledges", "1"),
        ("set", f"{root}aspects/world", "true"),
        ("add", f"{root}timeline", "Plague"),
        ("add", f"{root}{THAW}/changes"),
        ("add", f"{root}{THAW}/changes"),
        ("set", f"{root}{THAW}/changes/1/seat", "Ann"),
        ("set", f"{root}{THAW}/changes/1/pool", ":"),
        ("set", f"{root}{THAW}/changes/1/aspect", "Mourning"),
        ("set", f"{root}{THAW}/changes/1/amount", "2"),
    )
    told = {each.subject: each.change for each in rule_changes(game, in_force(game, tab.design))}
    assert told == {
        "Changes on an Edict of one’s own design": "2, instead of none",
        "Pledges a month": "1, instead of none",
        "The world has Aspects": "yes, instead of no",
        "Plague": "an event in month 2, when every country will lose 1 Might; "
        "Ann’s Aspect “Mourning” will rise by 2",
    }
    assert ('<option value="cities"' in tab.text) == (name == "nanoregent")

    edit(tab, ("remove", f"{root}{THAW}"), ("reset", f"{root}edicts/pledges"))
    assert "timeline" not in tab.shown
    assert "pledges" not in tab.shown


def test_a_regency_table_keeps_its_scenario_and_what_was_written_over_it(author):
    scenario = {"title": "Two Crowns", "briefing": "War.", "annotations": {"ruler:red": "Maud"}}
    table = {"annotations": {"ruler:red": "Isolde"}}
    record = crownlands.new_match("regency").record() | {"scenario": scenario, "table": table}
    id = author.http.post("/tables", json=record).raise_for_status().json()["id"]
    again = author.http.get(f"/api/tables/{id}/record").json()
    assert (again["scenario"], again["table"]) == (scenario, table)
