"""Deeds, pledges, the world's Aspects, the game master's pen and the Chronicle."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from crownlands.core.seats import GM
from crownlands.tables.change import Actor
from crownlands.tables.flow import game_master
from tests.terminal.rigs import Typist, moves, said, sit, table
from tests.terminal.test_court import LAND, LIFT, ruling
from tests.terminal.test_secrets import WIPE, Glass, session

SEATS = ("Ann", "Bob", "Cy")
OPEN = {"edicts": {"changes": 3, "pledges": 1}, "aspects": {"world": True}}
RAID = [LIFT, "write territory bob 4 might", "Raid", "seal", LIFT, "seal", LIFT]


def saga(service, **rules):
    position = {"countries": dict.fromkeys(SEATS, LAND), "world": {"Winter": 2}}
    return table(service, "nanoregent", SEATS, position=position, rules=OPEN | rules)


def changes(edict):
    return [tuple(change.values()) for change in edict["changes"]]


def test_a_deed_is_one_choice_and_anything_else_is_priced_as_it_is_built(service):
    id = saga(service)
    design = ["w something cy", "cy science lower", "yes", "me might lower", "no"]
    told = said(service, id, LIFT, "w sabotage bob might 2 winter", "", *design, "1 sci", "", "s")
    assert "The world’s Aspects: Winter 2." in told
    assert "So far: to deprive Cy of 1 Science. Its price is 1 point. With " in told
    sabotage, own = moves(service, id)[0]["edicts"]
    assert (sabotage["title"], sabotage["points"]) == ("Sabotage in Bob", {":Winter": 2})
    assert changes(sabotage) == [("Bob", "might", -1)]
    assert changes(own) == [("Cy", "science", -1), ("Ann", "might", -1)]


def test_the_worlds_aspects_are_made_and_increased(service):
    id = saga(service)
    said(service, id, LIFT, "w create world", "Comet", "", "", "w increase world", "", "", "", "s")
    written = [(each["aspect"], each["world"]) for each in moves(service, id)[0]["edicts"]]
    assert written == [("Comet", True), ("Winter", True)]


def test_a_rewritten_pledge_is_called_with_no_points_of_the_defenders(service):
    id = saga(service)
    pledging = ["pledge ann 1 might", "alter rewrite bob 4 might", "seal"]
    told = said(service, id, *RAID, *pledging, LIFT, "call")
    # Four Fate dice match or beat four others in 3,834 throws of 6,561.
    assert "Cy pledged you 4 Might. Calling that alone takes the Edict’s chance from 100%" in told
    assert "from 100% to 58%, and costs them 1 Might." in told
    assert moves(service, id)[-1] == {"by": "Bob", "do": "oppose", "points": {}, "call": ["Cy"]}


def test_a_gift_is_accepted_plainly(service):
    id = saga(service)
    gift = ["w gift bob", "", "", "", "seal"]
    told = said(service, id, LIFT, *gift, LIFT, "seal", LIFT, "seal", LIFT, "")
    assert "Bob, Ann sent you a gift. Accept it?" in told
    assert {"by": "Bob", "do": "allow"} in moves(service, id)


def test_nothing_outside_the_curtain_tells_whether_there_is_a_pledge(service, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")

    def watched(*pledging):
        glass, lines = Glass(), [*RAID, *pledging, "seal", "cards", LIFT, "cards", "allow", "log"]
        session(service, saga(service), glass, lines)
        screens = glass.getvalue().split(WIPE)
        return screens[::2], "".join(screens[1::2])

    (public, private), (without, _) = watched("pledge bob 3 might"), watched()
    assert public == without
    assert "Only Bob may look" in public[3]
    assert "Cy pledged 3 Might to you." in private


def test_the_game_master_prepares_an_event_and_plays_it_later(service):
    id = saga(service, table={"gm": True})
    event = ["event", "The <b>Thaw[/b]", "", "add every might -1", "add world new", "Mud", "2"]
    told = said(service, id, "switch gm", LIFT, *event, "prepare")
    assert "Cy’s Might from 4 to 3 and the world’s “Mud” from 0 to 2." in told
    assert moves(service, id) == []
    opening = ["switch gm", LIFT, "opening", "Long ago.", "Far away.", ""]
    told = said(service, id, *opening, "switch gm", LIFT, "prepared 1 announce", LIFT, "chronicle")
    state = service.open(id).state
    assert state.match.state()["world"] == {"Winter": 2, "Mud": 2}
    assert game_master.prepared(state) == {}
    assert re.search(r"The Chronicle \W+ Long ago. Far away. .*Month 1: The <b>Thaw\[/b\]", told)


def test_a_table_that_was_held_elsewhere_is_released_here(service):
    id = saga(service, table={"gm": True})
    assert "the next month" in said(service, id, "switch gm", LIFT, "hold next")
    assert [*service.open(id).options.holds] == ["month"]
    service.open(id).write(Actor(GM), game_master.hold, "reveal")
    told = said(service, id, *RAID, "seal", LIFT)
    assert "You are holding the reveal" in told
    assert "revealed" not in told
    assert "Ann revealed Raid" in said(service, id, LIFT, "")


def test_a_host_may_go_on_without_a_game_master_who_is_elsewhere(service, monkeypatch):
    id = saga(service, table={"gm": True})
    opened = service.open(id)
    opened.write(Actor(GM), game_master.hold, "reveal")
    opened.write(Actor(), lambda change: change.note(options=replace(change.options, free=[GM])))
    assert said(service, id, *RAID, "seal").endswith("Waiting for the game master.")
    monkeypatch.setattr(Typist, "pause", lambda *_: True)
    assert "Ann revealed Raid" in said(service, id, "go on", "yes")


def test_a_ruler_is_renamed_and_an_episode_ends_with_epilogues(service):
    id = ruling(service, rules={"table": {"gm": True}})
    told = said(service, id, LIFT, "rename ruler", "Queen Zed", "chronicle")
    assert re.search(r"Ann, under Queen Zed: \w.* and \w", told)
    assert not re.search("pledge|sabotage|the world", told, re.IGNORECASE)
    told = said(service, id, "switch gm", LIFT, "finish", "yes", "yes", "So it ended.", "")
    assert re.search(r"Epilogue .*Queen Zed.* So it ended\.$", told)


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_careless_typing_under_the_open_rules_plays_on_in_80_columns(service, game):
    rules = OPEN | {"table": {"gm": True}}
    id = table(service, game, SEATS, rules={"nanoregent": rules} if game == "regency" else rules)
    typed = [""] * 16 + [*"111223456789", "yes", "back", "end", "seal", "pledge", "switch gm"]
    typed += ["w sabotage", "w gift", "w steal", "w shake", "w something", "w create world"]
    rng = Random(2)
    printed = sit(service, id, [*(rng.choice(typed) for _ in range(300)), "chronicle"])
    assert any("changes" in each for move in moves(service, id) for each in move.get("edicts", ()))
    assert max(len(line) for line in printed.splitlines() if "> " not in line) <= 80
