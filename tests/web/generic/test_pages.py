"""Games with no pages of their own, through the routes that a browser uses."""

import json
from dataclasses import replace

import pytest

from crownlands import catalog
from crownlands.web import game_pages
from tests.online import Person, data, done, words
from tests.servers import eventually
from tests.web.generic.other_games import COLONISE, server_with_other_games
from tests.web.generic.sprawl import MARKUP

pytestmark = pytest.mark.xdist_group("generic")

RICH = {"purse": 999, "lots": 2}
ROUTES = ["", "?replay=1&step=2", "/regions", "/log", "/since?step=0&notes=0", "/rulebook"]
ROUTES += ["/how-to-play", "/dice", "/players?shown=panel", "/moment", "/moment/record?step=2"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with server_with_other_games(tmp_path_factory.mktemp("generic")) as running:
        yield running
    assert running.log.read_text() == ""


def regions(person, **query):
    return "".join(done(person.post("/regions", **query))["regions"])


def fetch(person, path):
    return person.http.get(path, follow_redirects=True)


@pytest.mark.parametrize("game", ["auction", "sprawl", "bare-colonise", "bare-nanoregent"])
@pytest.mark.slow
def test_every_page_about_the_game_opens(server, game):
    host = Person(server).host(game, "red", "blue:random")
    paths = [f"/games/{game}/{page}" for page in ("new", "rulebook", "how-to-play")]
    paths += [f"/workshop/{game}/{page}" for page in ("rules", "playtests")]
    paths += [f"/tables/{host.id}{page}" for page in ("", "?replay=1", "/log", "/moment")]
    assert {path: fetch(host, path).status_code for path in paths} == dict.fromkeys(paths, 200)
    kit = fetch(host, f"/games/{game}/paper")
    assert kit.status_code == 200 if "bare" in game else "has no kit to print" in kit.text


def test_games_with_pages_of_their_own_come_first(server):
    person = Person(server)
    games = [json.loads(order)["game"] for order in data("order", fetch(person, "/").text)]
    assert games[:4] == ["colonise", "nanoregent", "regency", "auction"]
    assert "/colonise/" in str(fetch(person, "/workshop").url)


def test_a_game_that_crashes_as_it_starts_is_left_off_home(monkeypatch, caplog):
    broken = replace(COLONISE, name="broken", start=lambda setup: 1 / 0)
    installed = {"broken": broken, "colonise": catalog.game("colonise")}
    monkeypatch.setattr(catalog, "game_names", lambda: list(installed))
    monkeypatch.setattr(catalog, "game", installed.get)
    for _ in range(2):
        assert [game.name for game in game_pages.games()] == ["colonise"]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_the_first_count_in_the_view_says_where_a_game_stands(server):
    host = Person(server).host("auction", "red", "blue")
    assert "Auction · Sold 0" in fetch(host, "/").text
    assert "Go on from Sold 0, move 1" in words(host.get("/moment").text)


def test_the_rulebook_is_the_docstring_and_the_numbers_in_force(server):
    host = Person(server).host("auction", "red", "blue", rules=RICH)
    book = words(host.get("/rulebook").text)
    assert "A2 Each seat seals a bid from its purse." in book
    assert "Purse999" in book.replace(" ", "")
    assert "rulebook#A1" in host.get("/log").text


def test_no_route_tells_a_rival_or_a_spectator_of_a_sealed_bid(server):
    order = {"rules": RICH, "dice": "watcher", "watcher": "red"}

    def shown(bid):
        host = Person(server).host("auction", "red", "blue:guest", **order)
        guest, onlooker = host.seats("blue"), host.admits("spectator")
        host.play("roll", by="dice", faces=[4])
        guest.play("bid", coins=bid)
        assert f">{bid}<" in regions(guest)
        texts = []
        for person in (host, onlooker):
            paths = [f"/tables/{host.id}{route}" for route in ROUTES]
            paths += ["/", f"/api/tables/{host.id}", f"/api/tables/{host.id}/record"]
            texts += [words(fetch(person, path).text) for path in paths]
            texts.append(regions(person, choice="seat=blue&asked=&as=blue"))
        assert "Secret" in texts[-1]
        return " ".join(texts).replace(host.id, "").replace(host.read()["dice_hash"], "")

    assert shown(737) == shown(411)


def test_a_shared_screen_shows_a_bid_only_behind_its_own_curtain(server):
    host = Person(server).host("auction", "red", "blue", rules=RICH)
    host.play("bid", by="red", coins=737)
    assert ">737<" not in regions(host) + regions(host, choice="seat=blue&asked=lot-1")
    assert ">737<" in regions(host, choice="seat=red&asked=")
    assert "make-move" not in regions(host, drafts={"move blue lot-1.0": {"coins": "5"}})


def test_a_form_stays_while_the_page_is_behind_only_by_a_rivals_move(server):
    host = Person(server).host("auction", "red", "blue:guest", "green:guest")
    guest, _ = host.seats("blue"), host.seats("green")
    guest.play("bid", coins=1)
    behind = done(host.post("/regions", step=1))
    assert (behind["last"], behind["questions"]) == (2, {"red": host.read()["question"]})
    assert "make-move" in "".join(behind["regions"])
    assert "make-move" not in regions(guest, step=1)


def test_the_random_bot_plays_for_the_absent_where_there_is_no_other(server):
    host = Person(server).host("sprawl", "red:guest", "blue:guest", rules={"hoard": 50})
    red, _ = host.seats("red"), host.seats("blue")
    done(host.act("skip", **host.buttons("skip")[0]))
    done(host.act("bot", place="blue"))
    eventually(lambda: red.view()["moves"] >= 2)
    assert "Computer: random" in host.panel()


def test_an_official_moves_out_of_turn_and_only_those_who_may_know_are_told(server):
    host = Person(server).host("sprawl", "red:guest", "blue:guest")
    red, blue = host.seats("red"), host.seats("blue")
    [move] = map(json.loads, data("moves", regions(host)))
    assert move == [{"by": "gm", "do": "whisper", "to": "red"}]
    host.play(**move[0])
    assert ["Hush, red" in regions(each) for each in (host, red, blue)] == [True, True, False]


def test_a_games_and_its_players_text_stays_text(server):
    host = Person(server).host("sprawl", "<b>r_d</b>", "blue")
    host.play("claim", by="<b>r_d</b>", province="Oakfirth", word="word1", motto=MARKUP)
    page = host.get().text + host.get("/rulebook").text + fetch(host, "/").text
    assert not any(tag in page for tag in ("<img src=x", "<b>r_d", "<i>has"))
    assert MARKUP in words(page)
    assert "<b>r_d</b>" in words(page)
    assert 'id="realm-gules' in page


def test_a_long_view_is_shown_a_page_at_a_time(server):
    host = Person(server).host("sprawl", *(f"seat{n}" for n in range(12)))
    first = regions(host)
    later = regions(host, choice=next(c for c in data("select", first) if "from-" in c))
    assert "1 to 40 of 5000" in first
    assert "41 to 80 of 5000" in later
    assert "the bottom" in first
    assert len(first) < 60_000
    assert fetch(host, "/").status_code == 200
