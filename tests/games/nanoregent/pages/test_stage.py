"""What takes the stage under the open rules: aid, gifts and events, and for how long."""

import json
import re
from urllib.parse import urlencode

import pytest

from tests.games.nanoregent.pages.test_curtain import control, lifts
from tests.games.nanoregent.pages.test_pages import (
    THREE,
    card,
    gold,
    land,
    opened,
    post,
    regions_of,
)
from tests.games.nanoregent.rulesets import SAGA
from tests.games.regency.pages.tables import MARCHES
from tests.online import Person, data, done, words

FOUR = (*THREE, "gold")
RAID = card("Raid", "territory", {"might": 3}, target="blue")


def declare(table, **hands):
    for seat in table.view()["awaiting"]:
        table.play(seat, "declare", **{"edicts": []} | hands.get(seat, {}))


def pledging(**points):
    return {"pledges": [{"to": "blue", "points": points}]}


def design(*changes):
    made = [{"country": "blue", "pool": pool, "amount": amount} for pool, amount in changes]
    return card("Plan", "custom", {"might": 4}, target="blue", changes=made)


def pressed(markup, id):
    return {"defence 0 blue": json.loads(data("set", control(markup, id))[0])}


def stage_of(markup):
    return data("stage", markup)[0]


def test_the_suggested_defence_calls_as_few_friends_as_will_do_and_costs_nothing(server):
    table = opened(server, *FOUR, rules=SAGA, dice="watcher")
    strong, weak = pledging(might=6, science=2), pledging(science=1)
    declare(table, red={"edicts": [RAID]} | pledging(science=4), green=weak, gold=strong)
    table.play("red", "reveal")
    asked = regions_of(table, "blue")
    assert re.findall(r"Call (\w+):", words(asked)) == ["green", "gold"]
    assert gold(asked) == ["with-aid"]

    filled = regions_of(table, "blue", drafts=pressed(asked, "with-aid"))
    [move] = json.loads(data("moves", control(filled, "oppose"))[0])
    assert (gold(filled), move["points"], move["call"]) == (["oppose"], {}, ["gold"])
    table.play("blue", **move)
    shown = words(regions_of(table, "spectator"))
    assert "gold honoured a pledge" in shown
    assert "green honoured" not in shown


def test_at_one_screen_a_defender_lifts_the_curtain_whether_or_not_anyone_has_pledged(server):
    pages = []
    for green in ({}, pledging(might=2)):
        position = {"countries": dict.fromkeys(THREE, land())}
        screen = Person(server).host("nanoregent", *THREE, rules=SAGA, position=position)
        declare(screen.remote, red={"edicts": [RAID]}, green=green)
        screen.play("reveal", by="red")
        lowered = "".join(done(screen.post("/regions"))["regions"])
        pages.append(lowered.replace(screen.id, ""))
        lifted = "".join(done(screen.post("/regions", choice=lifts(lowered)["blue"]))["regions"])
        assert ("Call green" in words(lifted)) == bool(green)
    assert pages[0] == pages[1]


@pytest.mark.parametrize(
    ("changes", "gift"),
    [
        ([("might", 1)], True),
        ([("blue:Poor", -1), ("blue:Proud", 1)], True),
        ([("blue:Poor", 1)], False),
        ([("might", 1), ("science", -1)], False),
    ],
)
def test_only_what_does_its_target_nothing_but_good_is_offered_as_a_gift(server, changes, gift):
    blue = land(aspects={"Proud": 2, "Poor": 1}, imposed=["Poor"])
    position = {"countries": {"red": land(), "blue": blue}}
    table = opened(server, "red", "blue", rules=SAGA, position=position)
    declare(table, red={"edicts": [design(*changes)]})
    table.play("red", "reveal")
    asked = regions_of(table, "blue")
    assert ("A gift for you" in asked, 'id="oppose"' in asked) == (gift, not gift)
    if gift:
        assert gold(asked) == ["allow"]
        assert 'id="oppose"' in regions_of(table, "blue", drafts=pressed(asked, "refuse"))


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_an_event_keeps_the_stage_until_its_reader_has_gone_on(server, game):
    rules, position = SAGA | {"table": {"gm": True}}, {"countries": dict.fromkeys(THREE, land())}
    if game == "regency":
        table = server.table("red", "blue", game=game, rules={"nanoregent": rules}, **MARCHES)
    else:
        table = opened(server, rules=rules, position=position)
    table.play("gm", "announce", title="Frost", changes=[{"pool": "might", "amount": -1}])
    table.play("red", "declare", edicts=[])
    news = regions_of(table, "blue")
    assert "Frost What it changed Every country−1 Might" in words(news)
    assert stage_of(regions_of(table, "red")) == "hand"
    [heard] = data("select", control(news, "go-on"))
    assert stage_of(regions_of(table, "blue", choice=heard)) == "hand"

    table.play("gm", "announce", title="Thaw")
    assert regions_of(table, "blue", choice=heard).count('aria-label="An event"') == 1
    assert regions_of(table, "blue").count('aria-label="An event"') == 2


def test_the_opening_has_the_stage_until_it_is_read_or_the_first_cards_are_sealed(server):
    table = opened(server, rules={"table": {"gm": True}})
    post(table, "gm", "annotations", annotations={"opening": "Once"}).raise_for_status()
    news = regions_of(table, "red")
    assert "The Story Begins Once" in words(news)
    [heard] = data("select", control(news, "go-on"))
    assert stage_of(regions_of(table, "red", choice=heard)) == "hand"
    table.play("red", "declare", edicts=[])
    assert [stage_of(regions_of(table, seat)) for seat in THREE] == ["hand", "event", "event"]


def test_an_unread_event_does_not_hide_the_finale(server):
    table = opened(server, rules={"table": {"gm": True}})
    table.play("gm", "announce", title="Frost")
    table.play("gm", "finish")
    assert stage_of(regions_of(table, "red")) == "finale"


def test_a_months_last_result_comes_before_the_timelines_event(server):
    table = opened(server, rules={"timeline": {"comet": {"month": 2, "title": "A comet"}}})
    declare(table, red={"edicts": [card()]})
    table.play("red", "reveal")
    assert stage_of(regions_of(table, "blue")) == "contest"
    assert stage_of(regions_of(table, "blue", choice=urlencode({"read": 1}))) == "event"


def test_a_page_dwells_only_on_the_edicts_that_touch_its_player(server):
    table = opened(server, *FOUR, rules=SAGA)
    study, borrowed = card("Study", "science"), card("Loan", "science", {"gold:Proud": 1})
    declare(table, red={"edicts": [study, borrowed]}, green={"edicts": [RAID]})
    start = post(table, "gold", "regions").json()["step"]
    table.play("red", "reveal")
    table.play("green", "reveal")
    table.play("blue", "allow")
    table.play("red", "reveal")
    table.play("gold", "allow")

    def shown(role, **query):
        """Each step that the role's page stops at."""
        frame = {"step": start, "last": None}
        while frame["step"] != frame["last"]:
            frame = post(table, role, "regions", after=frame["step"], **query).json()
            yield frame["hold"], 'id="so-far"' in "".join(frame["regions"])

    whole = [(1700, False), (2600, False)]
    routine, notable = [(450, True)], [(1900, False)]
    assert [*shown("gold")] == routine + notable + whole
    assert [*shown("blue")] == routine + whole + notable
    assert [*shown("red")] == whole + notable + whole
    assert [*shown("spectator")] == [*shown("gold", replay=True)] == whole * 3
