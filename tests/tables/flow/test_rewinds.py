"""Going back: who must agree, what becomes of cards, and correcting a die."""

import html
import random
import re

import pytest

import crownlands
from crownlands.bots.random import RandomBot
from crownlands.tables.access import seating
from crownlands.tables.flow import host_actions, rewinding, sealed_cards
from crownlands.tables.lifecycle import exporting
from crownlands.tables.log import history
from tests.games.regency.pages.tables import MARCHES
from tests.online import PLOT, RAID, Person, data, done, pair, refusal, under_way, words
from tests.saved_games import as_host, make_move, seated, service_at, take_back
from tests.servers import eventually

THREE = ("red", "blue", "green")
FIRST, SECOND = (PLOT | {"title": title} for title in ("First thoughts", "Second thoughts"))
ORDERS = {"nanoregent": under_way("nanoregent"), "regency": MARCHES}


def trio(server, **order):
    position = under_way("nanoregent", THREE)
    host = Person(server).host(
        "nanoregent", "red", "blue:guest", "green:guest", **position, **order
    )
    return host, host.seats("blue"), host.seats("green")


def revealed(host, blue, green):
    blue.play("declare", edicts=[PLOT])
    green.play("declare", edicts=[PLOT])
    host.play("declare", edicts=[RAID])
    host.play("reveal")


def offered(host):
    found = re.findall(r'<option value="\d+" data-warning="[^"]*">([^<]*)', regions(host))
    return [html.unescape(text) for text in found]


def regions(person):
    return "".join(person.players()["regions"])


def test_a_rewind_past_a_reveal_waits_for_everyone_and_then_all_declare_afresh(server):
    host, blue, green = trio(server)
    revealed(host, blue, green)
    before = blue.view()
    assert "blue and green must agree first" in data("warning", regions(host))[0]
    for _ in range(2):
        host.rewind(-2)
    [button] = blue.buttons("agree")
    assert [p.act("agree", **button).status_code for p in (host, host.admits())] == [403, 403]
    blue.answer("agree")
    assert (blue.view(), blue.buttons("agree")) == (before, [])
    assert "Waiting for green to agree" in host.panel()
    assert ["Asked to go back" in p.http.get("/").text for p in (blue, green)] == [False, True]

    green.answer("agree")
    assert (blue.view()["awaiting"], "edicts" in blue.view()) == (list(THREE), False)
    told = "taking back 4 moves by blue, green and red. Everyone declares afresh"
    assert re.search(f"asked to rewind the game, {told}.*blue agreed.*green agreed", host.log())
    assert (host.log().count("asked to rewind"), host.log().count(told)) == (1, 2)
    assert green.act("agree", **button).status_code == 422


@pytest.mark.parametrize("end", ["refused", "withdrawn", "lapsed", "reseated"])
def test_a_request_that_has_ended_takes_nothing_back(server, end):
    host, blue, green = trio(server)
    revealed(host, blue, green)
    host.rewind(-1)
    [button] = green.buttons("agree")
    blue.answer("agree")
    {
        "refused": lambda: green.answer("refuse"),
        "withdrawn": lambda: host.answer("refuse"),
        "lapsed": lambda: blue.play("allow"),
        "reseated": lambda: host.admits("reissue", "blue"),
    }[end]()
    assert end.replace("reseated", "lapsed") in green.log()

    host.rewind(1)
    assert green.act("agree", **button).status_code == 422, "That answered the earlier request."
    assert "rewound" not in green.log()


def test_a_rewind_past_a_pass_that_was_shown_is_asked_too(server):
    host, guest = pair(server, "nanoregent")
    guest.play("declare", edicts=[])
    host.play("declare", edicts=[RAID])
    host.rewind(-1)
    assert host.view()["phase"] == "resolve"
    guest.answer("agree")
    assert host.view()["awaiting"] == ["red", "blue"]


def test_handing_a_seat_to_the_computer_does_not_silence_its_player(server):
    host, guest = pair(server, "colonise")
    host.play("end")
    guest.play("end")
    done(host.act("bot", place="blue"))
    host.rewind(1)
    assert host.view()["round"] == 2
    guest.answer("agree")
    assert host.view()["round"] == 1


@pytest.mark.parametrize("master", ["guest", "host"])
def test_only_a_game_master_with_no_seat_decides_alone(server, master):
    host, blue, green = trio(server, rules={"table": {"gm": True}})
    if master == "guest":
        judge = host.seats("gm", "Gem")
    else:
        judge = host.admits("host")
        done(judge.act("take", place="gm"))
    revealed(host, blue, green)
    host.rewind(-1)
    if master == "guest":
        judge.answer("agree")
    else:
        judge.rewind(-1)
    assert host.view()["phase"] == ("declare" if master == "guest" else "resolve")


def test_a_request_outlives_a_restart(own_server):
    host, guest = pair(own_server, "colonise")
    host.play("end")
    host.rewind(1)
    own_server.kill()
    own_server.start()
    guest.answer("agree")
    assert host.view()["awaiting"] == ["red"]


def test_rewritten_cards_stand_when_a_rivals_seal_is_rewound(server):
    versions = []
    for hands in ([], [FIRST, SECOND]):
        host, blue, green = trio(server)
        blue.play("declare", edicts=[SECOND if not hands else PLOT])
        green.play("declare", edicts=[PLOT])
        for edict in hands:
            blue.play("declare", edicts=[edict])
        host.rewind(-1)
        assert blue.view()["edicts"] == {"blue": [SECOND]}
        assert host.view()["awaiting"] == ["red", "green"]
        assert "taking back 1 move by green. Unsealed cards return" in host.log()
        versions.append((host.read()["version"], data("frame", host.get().text)))
    assert versions[0] == versions[1], "A rival could tell that the cards had been rewritten."


def test_no_page_but_its_writers_holds_a_returned_card(server):
    host, blue, green = trio(server, rules={"table": {"gm": True}})
    master = host.seats("gm", "Gem")
    blue.play("declare", edicts=[FIRST])
    host.rewind(-1)

    def shows(person):
        return FIRST["title"] in person.get(choice="seat=blue&asked=declare-1.1").text

    assert [shows(person) for person in (blue, host, green, master)] == [True, False, False, False]
    assert not shows(host.admits("reissue", "blue"))


@pytest.fixture(params=ORDERS)
def court(request, tmp_path):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        yield seated(service, game=request.param, **ORDERS[request.param])


def change(table, plan, *fields):
    assert as_host(table, plan, *fields)["outcome"] == "done"


def rewind(table, step):
    change(table, rewinding.rewind, step, len(table.state.history.steps()) - 1)


def seal(table, seat, *edicts):
    assert make_move(table, seat, {"do": "declare", "edicts": list(edicts)})["outcome"] == "done"


def returned(table, seat):
    fate = sealed_cards.fate(table.state, seat)
    return fate and fate.move and [edict["title"] for edict in fate.move["edicts"]]


STORY = {"outcome": "story", "points": {"might": 1}}


def test_cards_that_are_taken_back_return_to_their_writer_alone(court):
    first, second = (STORY | {"title": title} for title in ("First", "Second"))
    seal(court, "red", first)
    assert take_back(court, "red")["outcome"] == "done"
    assert returned(court, "red") == ["First"]

    seal(court, "red", first)
    seal(court, "red", second)
    assert returned(court, "red") is None
    seal(court, "blue", first)
    make_move(court, "red", {"do": "reveal"})
    rewind(court, 3)
    assert (returned(court, "red"), returned(court, "blue")) == (["Second"], ["First"])

    change(court, seating.reissue, "blue", "a token")
    assert (returned(court, "red"), returned(court, "blue")) == (["Second"], None)


def test_one_seats_rewrites_do_not_crowd_out_anothers_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "TAKEN_BACK", 2)
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        table = seated(service, *THREE, game="nanoregent", **under_way("nanoregent", THREE))
        seal(table, "red", FIRST)
        for edict in (PLOT, FIRST, SECOND):
            seal(table, "blue", edict)
        rewind(table, 1)
        assert returned(table, "red") + returned(table, "blue") == [FIRST["title"], SECOND["title"]]


def test_each_months_cards_return_in_their_own_month(tmp_path):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        table = seated(service, game="nanoregent", **under_way("nanoregent"))
        for edict in (FIRST, SECOND):
            seal(table, "red", edict)
            seal(table, "blue")
            make_move(table, "red", {"do": "reveal"})
        rewind(table, 1)
        assert returned(table, "red") == [FIRST["title"]]
        seal(table, "red")
        seal(table, "blue")
        assert returned(table, "red") == [SECOND["title"]]


def test_declaring_afresh_keeps_what_else_was_done_that_month(tmp_path):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        table = seated(service, game="nanoregent", **under_way("nanoregent"))
        seal(table, "red", PLOT)
        make_move(table, "blue", {"do": "finish", "agree": True})
        seal(table, "blue", PLOT)
        make_move(table, "red", {"do": "reveal"})
        rewind(table, 4)
        view = table.state.match.state()
        assert (view["awaiting"], view["finish"]) == (["red", "blue"], ["blue"])
        assert [entry.move["do"] for entry in table.state.history.line[1:]] == ["finish"]


@pytest.mark.parametrize("seed", range(2))
def test_random_rewinds_and_undos_leave_no_known_card_sealed_and_a_true_record(court, seed):
    chance, bot, game = random.Random(seed), RandomBot(seed=seed), court.setup.game
    for _ in range(120):
        before, deed = court.state, chance.random()
        steps, seat = before.history.steps(), chance.choice(court.setup.seats)
        if before.match.over:
            break
        if deed < 0.12 and len(steps) > 1:
            rewind(court, chance.randrange(max(1, len(steps) - 8), len(steps)))
        elif deed < 0.25:
            take_back(court, seat)
        else:
            seat = (
                seat
                if sealed_cards.stage(before, seat) and deed < 0.4
                else before.match.awaiting[0]
            )
            if before.match.seen_by(seat).ask().options:
                make_move(court, seat, bot.choose(before.match.seen_by(seat)))
        standing = {entry.seq for entry in court.state.history.line}
        gone = [entry for entry in before.history.line if entry.seq not in standing]
        if deed >= 0.12:
            assert not any(rewinding.tells(game, entry) for entry in gone)
        elif any(rewinding.reveals(game, entry) for entry in gone):
            assert not court.state.match.engine.keeps_secrets()
    moves = [entry.move for entry in court.state.history.line[1:]]
    replayed = crownlands.load(exporting.record(court, court.state) | {"moves": moves})
    assert (replayed.state(), court.state.history.rewinds > 3) == (court.state.match.state(), True)


def test_a_player_is_told_what_became_of_their_cards(court):
    seal(court, "red", STORY | {"title": "Mine"})
    assert sealed_cards.fate(court.state, "red") is None
    change(court, seating.reissue, "red", "a token")
    assert sealed_cards.fate(court.state, "red").kind == "inherited"
    change(court, host_actions.skip, "blue", None)
    assert "The host skipped you, so you passed" in sealed_cards.fate(court.state, "blue").sentence

    change(court, seating.take, "red")
    rewind(court, 1)
    change(court, seating.hand_over, "blue", "easy")
    eventually(lambda: "blue" not in court.state.match.awaiting)
    change(court, seating.hand_over, "blue", None)
    assert sealed_cards.fate(court.state, "blue").kind == "computer"


@pytest.mark.parametrize(
    ("action", "sealed", "before", "after"),
    [
        ("skip", False, "drafted but not sealed are not played", "no card that they drafted"),
        ("bot", False, "no unsealed draft is played", "It writes its own cards"),
        ("bot", True, "will play the cards that are sealed", "It plays the cards that are sealed"),
        ("offer", False, "draft will not go with it", "draft does not go with it"),
        ("offer", True, "whoever holds it next will see them", "stay in play, and go with it"),
        ("reissue", True, "whoever holds it next will see them", "stay in play, and go with it"),
    ],
)
def test_the_host_is_told_beforehand_and_the_player_after(server, action, sealed, before, after):
    host, guest = pair(server, "nanoregent")
    if sealed:
        guest.play("declare", edicts=[PLOT])
    [button] = re.findall(f"<button(?=[^>]*{action})[^>]*blue[^>]*>", regions(host))
    assert before in data("sure", button)[0]
    host.link(action, "blue") if action == "reissue" else done(host.act(action, place="blue"))
    assert after in words(guest.players()["latest"])


@pytest.mark.parametrize("way", ["rewind", "undo"])
def test_what_was_missed_includes_moves_made_in_place_of_those_seen(server, way):
    host, guest = pair(server, "colonise")
    host.play("buy", resource="stone")
    host.play("buy", resource="wood")
    frame = done(guest.get("/regions"))
    host.rewind(-1) if way == "rewind" else done(host.post("/undo"))
    host.play("build", province="a", building="farm")

    since = done(guest.get("/since", step=frame["step"], notes=frame["notes"]))
    assert ("began a Farm" in words(since["html"]), "stone" in since["html"]) == (True, False)
    assert since["step"] == 1


def test_the_rewind_list_names_each_move_and_its_round_or_month(server):
    host, guest = pair(server, "colonise")
    host.play("end")
    guest.play("end")
    host.play("buy", resource="wood")
    assert offered(host) == [
        "Round 2 · red bought 1 wood for 3 gold.",
        "Round 1 · blue: end of turn",
        "Round 1 · red: end of turn",
    ]
    host, guest = pair(server, "nanoregent")
    for person in (host, guest, host):
        person.play("declare", edicts=[])
    sealed = ("2 · red", "1 · blue", "1 · red")
    assert offered(host) == [f"Month {each} sealed this month’s Edicts." for each in sealed]


def awaiting_dice(server, game):
    """The Watcher is a guest. It gives the host, the guest, the Watcher and the faces to type."""
    order = ORDERS.get(game) or under_way(game)
    host = Person(server).host(game, dice="watcher", assist="full", **order)
    guest, watcher = host.seats("blue"), host.seats("dice", "Wat")
    if game == "colonise":
        host.play("end")
        return host, guest, watcher, ([1], [6])
    host.play("declare", edicts=[STORY | {"title": title} for title in ("One", "Two")])
    guest.play("declare", edicts=[])
    eventually(lambda: host.view()["awaiting"] == ["dice"])
    return host, guest, watcher, ([-1] * 4, [1] * 4)


@pytest.mark.parametrize("game", ["colonise", *ORDERS])
def test_the_watcher_corrects_a_mistyped_die_in_the_log(server, game):
    host, guest, watcher, (wrong, right) = awaiting_dice(server, game)
    before = guest.view()
    watcher.play("roll", faces=wrong)
    # The table reveals the next card by itself, which nobody need agree to take back.
    eventually(lambda: game == "colonise" or guest.view()["awaiting"] == ["dice"])
    [button] = watcher.buttons("correct")
    assert [person.act("correct", **button).status_code for person in (host, guest)] == [403] * 2
    done(watcher.act("correct", **button))
    assert guest.view() == before
    assert "the Watcher took back the roll of " in guest.log()

    watcher.play("roll", faces=right)
    assert guest.view() != before


def test_a_correction_is_asked_of_whoever_has_moved_since_and_spares_the_tables_dice(server):
    host, guest, watcher, _ = awaiting_dice(server, "colonise")
    watcher.play("roll", faces=[6])
    assert offered(host)[0].startswith("Round 1 · blue rolled 6")
    guest.play("buy", resource="wood")
    [button] = watcher.buttons("correct")
    done(watcher.act("correct", **button))
    assert (host.buttons("agree"), guest.view()["awaiting"]) == ([], ["blue"])
    guest.answer("agree")
    assert "took back the roll of 6 and 1 move by blue." in host.log()

    watcher.play("roll")
    assert "only if it was typed" in refusal(watcher.act("correct", **button))[1]


def test_a_watcher_with_a_seat_needs_agreement_to_correct_a_roll_past_a_reveal(server):
    host, guest = pair(server, "nanoregent", dice="watcher", watcher="red", assist="full")
    for person, title in ((host, "One"), (guest, "Two")):
        person.play("declare", edicts=[STORY | {"title": title}])
    eventually(lambda: host.view()["awaiting"] == ["dice"])
    host.play("roll", by="dice", faces=[-1] * 4)
    eventually(lambda: host.view()["awaiting"] == ["dice"])
    assert "The other players must agree" in "".join(data("sure", regions(host)))
    done(host.act("correct", **host.buttons("correct")[0]))
    assert len(host.view()["chronicle"]) == 1
    guest.answer("agree")
    assert host.view()["chronicle"] == []


def test_a_mistyped_roll_that_ended_the_game_is_corrected(server):
    order = {"rules": {"end": {"months": 1}}, **under_way("nanoregent")}
    host = Person(server).host("nanoregent", "red", "blue", dice="watcher", **order)
    host.play("declare", by="red", edicts=[PLOT])
    host.play("declare", by="blue", edicts=[])
    host.play("reveal", by="red")
    host.play("roll", by="dice", faces=[-1] * 4)
    assert host.view()["over"]
    done(host.act("correct", **host.buttons("correct")[0]))
    host.play("roll", by="dice", faces=[1] * 4)
    assert host.view()["chronicle"][0]["result"] == "success"

    done(host.act("correct", **host.buttons("correct")[0]))
    host.play("roll", by="dice")
    assert done(host.api("/record"))["dice"]["unverified"] == [4], "The secret foretold that roll."
