"""Writing deeds, designs, the world's Aspects and pledges, as a browser would, over HTTP."""

import json
from html.parser import HTMLParser
from random import Random

import pytest

from tests.games.nanoregent.pages.test_forecasts import countries, words
from tests.games.nanoregent.pages.test_pages import card, land, opened, post, regions_of
from tests.games.nanoregent.rulesets import SAGA
from tests.games.regency.pages.tables import MARCHES

COUNTRIES = {
    "red": land(resources=1, aspects={"Proud": 2, "Poor": 1}, imposed=["Poor"]),
    "blue": land(name="<b>Blue", territory=5),
    "green": land(territory=1, aspects={}),
}
PLEDGE = {"to": "blue", "points": {"might": 2, "territory": 1}}


def change(country, pool, amount):
    return {"country": country, "pool": pool, "amount": amount}


def design(*changes, **fields):
    return card("Plan", "custom", {"might": 3}, changes=list(changes), **fields)


class Writer(HTMLParser):
    """Red's page, with the drafts that a browser would keep of it."""

    def __init__(self, table, drafts=None):
        super().__init__()
        self.table, self.drafts = table, drafts or {}
        self.draw()

    def draw(self):
        self.tags, self.markup = [], regions_of(self.table, "red", drafts=self.drafts)
        self.feed(self.markup)
        self.text = words(self.markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append(dict(attrs))

    def find(self, attribute, value):
        return next((tag for tag in self.tags if tag.get(attribute) == value), None)

    def all(self, attribute):
        return [tag[attribute] for tag in self.tags if attribute in tag]

    def write(self, fields):
        key = next(key for key in self.all("data-draft") if key.startswith("declare"))
        self.drafts[key] = self.drafts.get(key, {}) | fields
        self.draw()
        return self

    def press(self, value, attribute="id"):
        control = self.find(attribute, value)
        return self.write(json.loads(control.get("data-set") or control["value"]))

    @property
    def sealing(self):
        """What the seal's button would declare, or why it would not."""
        seal = self.find("id", "seal")
        if "data-why" in seal:
            return seal["data-why"]
        [move] = json.loads(seal["data-moves"])
        return {key: value for key, value in move.items() if key not in ("by", "do")}


def table_of(server, rules=SAGA, seats=tuple(COUNTRIES), **changed):
    held = {seat: (COUNTRIES | changed)[seat] for seat in seats}
    position = {"countries": held, "world": {"Winter": 2}}
    return opened(server, *seats, rules=rules, position=position)


@pytest.fixture(scope="module")
def saga(server):
    """A table at which nobody moves."""
    return table_of(server, SAGA | {"price": {"stat": 2}})


@pytest.mark.parametrize(
    ("deed", "title", "changes"),
    [
        ("sabotage", "Sabotage in <b>Blue", [("blue", "might", -1)]),
        ("steal", "Outshine <b>Blue", [("blue", "blue:Proud", -1), ("red", "red:Proud", 1)]),
        ("gift", "A Gift for green", [("red", "resources", -1), ("green", "resources", 1)]),
        ("cede", "Cede Land to green", [("red", "territory", -1), ("green", "territory", 1)]),
        ("shake_off", "No More “Poor”", [("red", "red:Poor", -1)]),
        ("reform", "The Diplomacy Reform", [("red", "might", -1), ("red", "diplomacy", 1)]),
    ],
)
def test_a_deed_is_ready_to_seal_after_one_press(saga, deed, title, changes):
    page = Writer(saga).press(f"custom:{deed}", "data-outcome")
    [edict] = page.sealing["edicts"]
    assert (edict["title"], edict["changes"]) == (title, [change(*each) for each in changes])
    assert "<b>Blue" not in page.markup
    assert ("At stake: " in page.text) == (deed == "cede")


def test_a_deed_follows_its_target_and_its_pool(saga):
    page = Writer(saga).press("custom:sabotage", "data-outcome").press("science", "data-pick")
    [edict] = page.write({"0.target": "green"}).sealing["edicts"]
    assert edict["changes"] == [change("green", "science", -1)]
    assert edict["title"] == "Sabotage in green"
    assert "nothing for it to change" in page.write({"0.outcome": "custom:steal"}).sealing


def test_only_what_the_rules_and_the_position_allow_is_offered(server):
    def offered(*order, **changed):
        page = Writer(table_of(server, *order, **changed))
        designs = {name for name in page.all("data-outcome") if name.startswith("custom")}
        return {name.removeprefix("custom:") for name in designs}, "Pledge" in page.text

    assert offered({}) == (set(), False)
    one_change = {"edicts": {"changes": 1}}
    assert offered(one_change) == ({"custom", "sabotage", "gift", "shake_off"}, False)
    bare = land(territory=0, aspects={})
    assert offered(SAGA, red=bare) == ({"custom", "sabotage", "gift"}, True)
    assert not offered(SAGA, ("red", "blue"))[1]


def test_something_else_shows_its_price_and_says_why_a_change_is_barred(server):
    page = Writer(table_of(server, SAGA | {"edicts": {"changes": 3, "takes": []}}))
    page.press("custom", "data-outcome")
    assert page.sealing == "Card I: It needs a change."
    page.write({"0.target": "blue", "0.p.might": "2"}).press("red territory 1", "data-change")
    for barred, why in {
        "blue territory 1": "Territory +1: It cannot raise Territory for both countries.",
        "blue resources -1": "Resources −1: A rival’s Resources cannot be lowered",
        "red commerce -1": "Commerce −1: You have no Commerce to give up.",
    }.items():
        assert "disabled" in page.find("data-change", barred)
        assert why in page.text
    page.press("blue science -1", "data-change")
    assert page.sealing == "Card I: Its price is 3 points; it is 1 short."
    page.press("red resources -1", "data-change")
    assert "Gives up, on a success: 1 Resource." in page.text
    assert len(page.sealing["edicts"][0]["changes"]) == 3
    assert not page.all("data-change")
    assert "Choose a target for this change" in page.write({"0.target": ""}).sealing
    assert (
        "no free Resources" in page.press("card-I-remove-2").write({"0.p.resources": "1"}).sealing
    )


def test_a_pledge_alone_can_be_sealed_and_keeps_its_points_from_the_cards(saga):
    assert "PPledged" not in Writer(saga).text
    page = Writer(saga).press("add-pledge")
    assert "PPledged" in page.text
    assert page.sealing == {"edicts": [], "pledges": [{"to": "green", "points": {"might": 2}}]}
    assert "A pledge, and no Edict this month. 8 Stat points free to defend with" in page.text
    assert "Might (4 free)" in page.press("pledge-1-fold").press("story", "data-outcome").text
    assert "Pledge to" not in page.press("pledge-1-open").press("pledge-1-discard").text


HANDS = [
    [design(change("blue", "science", -1), target="blue"), design(change("red", "red:Poor", -1))],
    [design(change("blue", "science", 1), change("red", "might", -1), target="blue")],
    [design(change("red", "red:Proud", 1), change("blue", "blue:Proud", -1), target="blue")],
    [design(change("red", "red:Poor", -1), target="green")],
    [card("Thaw", "create", aspect="Spring", world=True)],
    [card("Snow", "increase", {":Winter": 1}, aspect="Winter", world=True)],
    [],
]


def test_what_was_sealed_comes_back_whole_to_rewrite_and_after_an_undo(server):
    table = table_of(server, red=COUNTRIES["red"] | {"stats": {"might": 9, "science": 1}})
    for edicts in HANDS:
        sealed = {"edicts": edicts, "pledges": [PLEDGE]}
        table.play("red", "declare", **sealed)
        page = Writer(table)
        assert "Pledge to <b>Blue: 2 Might and 1 Territory" in page.text
        assert page.press("rewrite").sealing == sealed
        table.undo("red").raise_for_status()
        page = Writer(table)
        assert page.write(json.loads(page.all("data-seed")[0])).sealing == sealed


def test_an_unsealed_deed_and_pledge_wait_for_next_month(server):
    table = table_of(server)
    page = Writer(table).press("custom:gift", "data-outcome").press("add-pledge")
    written = page.sealing
    for seat in COUNTRIES:
        table.play(seat, "declare", edicts=[])
    page.draw()
    assert "You wrote this draft in month 1" in page.text
    assert page.sealing == written


def test_a_draft_with_no_changes_or_with_broken_ones_still_opens(saga):
    plain = {"0.outcome": "story", "0.title": "Study", "0.p.science": "1", "0.burn": "[]"}
    assert Writer(saga, {"declare 1 red": plain}).sealing == {"edicts": [card()]}
    for text in (
        "[",
        "[[true]]",
        '[[false, "cities", 1]]',
        '[[true, "ghost:X", -1]]',
        '[[0,"",1]]',
    ):
        broken = {"0.outcome": "custom", "0.changes": text, "0.p.might": "1", "0.target": "blue"}
        broken |= {"1.outcome": "custom:steal", "1.changes": text, "active": "pledge0."}
        broken |= {"pledge0.to": "blue", "pledge0.p.luck": "9", "pledge0.p.:Winter": "1"}
        assert Writer(saga, {"declare 1 red": broken}).sealing.startswith("Card I: ")


def test_regency_has_deeds_without_holdings_and_pledges(server):
    position = MARCHES["position"]
    position = position | {
        "countries": position["countries"] | {"green": {"stats": {"might": 1}}},
        "provinces": position["provinces"] | {"d": {"owner": "green"}},
    }
    order = {"rules": {"nanoregent": SAGA}, "map": MARCHES["map"], "position": position}
    table = server.table(*COUNTRIES, game="regency", **order)
    page = Writer(table)
    assert "custom:cede" not in page.all("data-outcome")
    sealing = page.press("custom:gift", "data-outcome").press("add-pledge").sealing
    assert sealing["edicts"][0]["changes"] == [change("green", "diplomacy", 1)]
    table.play("red", "declare", **sealing)
    assert Writer(table).press("rewrite").sealing == sealing


def test_suggested_edicts_come_with_their_changes_and_pledges(server):
    wanted = {"changes", "pledges"}
    for seed in range(80):
        page = Writer(table_of(server, **countries(Random(seed), 1)))
        if page.find("id", "suggest"):
            sealing = page.press("suggest").sealing
            wanted -= {*sealing, *(key for edict in sealing["edicts"] for key in edict)}
        if not wanted:
            break
    assert not wanted


def test_a_rewind_gives_back_the_cards_and_the_pledge(server):
    table = table_of(server)
    sealed = {"edicts": HANDS[1], "pledges": [PLEDGE]}
    table.play("red", "declare", **sealed)
    table.play("blue", "declare", edicts=[])
    post(table, "host", "players/rewind", step=1, last=2).raise_for_status()
    page = Writer(table)
    assert page.write(json.loads(page.all("data-seed")[0])).sealing == sealed
