"""What is written at court is never dropped, misread or hidden from its writer."""

import json
import re

import pytest

import crownlands
from crownlands.core.icon_files import has_icon
from crownlands.games.nanoregent.presentation.reference import Reference
from tests.games.nanoregent.pages.test_curtain import control
from tests.games.nanoregent.pages.test_pages import card
from tests.games.regency.pages.tables import MARCHES
from tests.online import LAND, PLOT, Person, data, done, words

GAMES = pytest.mark.parametrize("game", ["nanoregent", "regency"])
DRAFT = {"0.outcome": "story", "0.title": "Quince", "0.text": "Marzipan", "0.p.might": "1"}


def order_for(game):
    position = {"countries": {"red": LAND | {"free_aspects": 1}, "blue": LAND}}
    if game == "regency":
        return MARCHES | {"position": MARCHES["position"] | position}
    return {"position": position}


def friends(server, game, **order):
    """The host plays red, and a guest blue."""
    host = Person(server).host(game, **order_for(game), **order)
    return host, host.seats("blue")


def shown(person, **wish):
    return "".join(done(person.post("/regions", **wish))["regions"])


def asks(markup, id):
    return "".join(data("sure", control(markup, id)))


def seed(markup):
    [fields] = data("seed", markup)
    return json.loads(fields)


def spent(markup):
    return [key for keys in data("spent", markup) for key in json.loads(keys)]


def finish_month(game, *people):
    """Everyone has sealed a pass, so only Regency has more to do."""
    for person in people if game == "regency" else ():
        person.play("end")


@GAMES
def test_whatever_would_drop_written_text_asks_first(server, game):
    host, _ = friends(server, game)
    assert not asks(shown(host), "pass")
    writing = shown(host, drafts={"declare 1 red": DRAFT})
    assert "thrown away" in asks(writing, "pass")
    assert "would be lost" in asks(writing, "card-I-discard")
    assert not asks(writing, "seal")
    naming = shown(host, drafts={"declare 1 red": DRAFT, "claim red": {"aspect": "Bold"}})
    assert "free Aspect" in asks(naming, "seal")

    host.play("declare", edicts=[PLOT])
    rewriting = json.loads(data("set", control(shown(host), "rewrite"))[0])
    assert not asks(shown(host, drafts={"declare 1 red": rewriting}), "keep")
    changed = shown(host, drafts={"declare 1 red": rewriting | {"0.text": "Louder"}})
    assert "would be lost" in asks(changed, "keep")
    assert "This draft is not sealed" in changed


def test_founding_asks_before_it_drops_a_typed_name_or_aspect(server):
    host = Person(server).host("nanoregent", "red", "blue")
    assert not asks(shown(host), "template-2") + asks(shown(host), "found")
    typed = shown(host, drafts={"setup red": {"a.3.name": "Route 66"}})
    assert "that you have typed" in asks(typed, "template-2")
    assert data("sure-title", control(typed, "found")) == ["Leave out Route 66?"]


@GAMES
def test_a_skipped_players_draft_is_not_shown_as_sealed_and_waits_for_next_month(server, game):
    host, guest = friends(server, game)
    drafts = {"declare 1 blue": DRAFT}
    done(host.act("skip", **next(b for b in host.buttons("skip") if "blue" in b.values())))
    skipped = shown(guest, drafts=drafts)
    for told in ("You pass this month", "The host skipped you", "is kept as a draft"):
        assert told in words(skipped)
    assert "Quince" not in skipped
    assert data("set", control(skipped, "rewrite")) == ['{"rewriting": "yes"}']

    host.play("declare", edicts=[])
    finish_month(game, host, guest)
    later = shown(guest, drafts=drafts)
    assert "You wrote this draft in month 1, but never sealed it" in words(later)
    assert seed(later).items() >= DRAFT.items()
    assert spent(later) == ["declare 1 blue"]


@GAMES
def test_cards_that_are_taken_back_return_as_a_draft_and_replace_none(server, game):
    host, guest = friends(server, game)
    guest.play("declare", edicts=[PLOT])
    done(guest.post("/undo"))
    returned = shown(guest)
    assert "taken back" in words(returned)
    assert json.loads(data("moves", control(returned, "seal"))[0])[0]["edicts"] == [PLOT]
    assert "Hidden plot" not in shown(host)

    discarded = seed(returned) | {"0.outcome": "", "0.title": "", "0.text": ""}
    assert "Hidden plot" not in shown(guest, drafts={"declare 1 blue": discarded})
    begun = shown(guest, drafts={"declare 1 blue": DRAFT})
    assert not data("seed", begun)
    assert "Hidden plot" in control(begun, "restore")


def test_a_founding_and_a_story_that_are_undone_return_to_their_forms(server):
    host = Person(server).host("nanoregent", "red", "blue:guest")
    guest = host.seats("blue")
    [founding] = json.loads(data("moves", control(shown(host), "found"))[0])
    founding |= {"name": "Quince", "aspects": {"Route 66": 3, "Vain": 2}}
    host.play(**founding)
    done(host.post("/undo"))
    assert json.loads(data("moves", control(shown(host), "found"))[0]) == [founding]

    host, guest = friends(server, "nanoregent")
    host.play("declare", edicts=[PLOT])
    guest.play("declare", edicts=[])
    host.play("reveal")
    host.play("narrate", entry=0, text="The bells rang.")
    done(host.post("/undo"))
    assert "The bells rang." not in shown(host)
    assert "The bells rang." in shown(host, choice="tell=0")


def test_a_watcher_is_offered_the_correction_of_typed_dice(server):
    host, guest = friends(server, "nanoregent", dice="watcher", watcher="red")
    host.play("declare", by="red", edicts=[PLOT])
    guest.play("declare", edicts=[])
    host.play("reveal", by="red")
    host.play("roll", by="dice", faces=[1, 1, 0, 0])
    assert (
        "Correct the roll"
        in re.search('aria-label="The contest".*?</section>', shown(host), re.S)[0]
    )
    assert "Correct the roll" not in shown(guest)


def test_a_browser_forgets_the_cards_of_a_seat_that_it_has_given_to_a_guest(server):
    host = Person(server).host("nanoregent", "red", "blue", **order_for("nanoregent"))
    drafts = {"declare 1 red": DRAFT, "declare 1 blue": DRAFT}
    assert spent(shown(host, drafts=drafts)) == []
    done(host.act("offer", place="blue"))
    guest = host.seats("blue", "Bea")
    assert spent(shown(host, drafts=drafts)) == ["declare 1 blue"]
    assert "Quince" not in shown(guest, drafts=drafts)


@GAMES
def test_a_guest_who_comes_late_goes_by_their_own_name(server, game):
    host = Person(server).host(game, "red", "blue:guest", **order_for(game))
    done(host.act("begin"))
    guest = host.seats("blue", "Bea")
    guest.play("declare", edicts=[card(outcome="might", points={"blue:Proud": 1, "might": 4})])
    host.play("declare", edicts=[])
    guest.play("reveal")
    if game == "nanoregent":
        for person in (host, guest):
            person.play("finish")
        assert "Bea stands highest" in words(shown(host))
    for text in (shown(host), host.get("/pages/chronicle").text, host.get("/log").text):
        assert "Bea burned" in words(text)
        assert not re.search(r"\bblue\b", words(text).replace("took the seat of blue", ""))


def test_the_advisor_and_a_lapse_never_use_a_late_guests_old_name(server):
    host = Person(server).host("regency", "red", "blue:guest", **order_for("regency"))
    done(host.act("begin"))
    guest = host.seats("blue", "Bea")
    host.play("claim", aspect="Thrifty")
    advice = words(done(host.post("/advice"))["html"])
    assert "Bea" in advice
    assert not re.search(r"\bblue\b", advice)
    guest.play("declare", edicts=[])  # First, as the computer may have sealed for her already.
    host.play(
        "declare", edicts=[card(outcome="ambush", points={"might": 3}, target="blue", province="c")]
    )
    host.play("reveal")
    assert "lapsed, as the rival has no army in c" in words(host.get("/log").text)


@GAMES
def test_a_story_shows_at_once_on_a_page_that_is_still_showing_earlier_edicts(server, game):
    host, guest = friends(server, game, dice="watcher", watcher="red")
    host.play("declare", edicts=[card("First"), card("Third")])
    guest.play("declare", edicts=[card("Second")])
    host.play("reveal")
    host.play("roll", by="dice", faces=[1] * 4)
    behind = done(host.post("/regions"))["step"]
    guest.play("reveal")
    host.play("narrate", by="red", entry=0, text="The bells rang.")
    markup = shown(host, step=behind)
    assert markup.count("The bells rang.") == 2
    assert ">Tell the story" not in markup
    assert "The bells rang." not in shown(host, step=behind, replay=True)


@GAMES
def test_the_first_edict_of_a_long_game_can_still_be_given_a_story(server, game):
    order = order_for(game)
    order["position"] = order["position"] | {
        "countries": {"red": {"stats": {"might": 99}}, "blue": LAND}
    }
    rules = {"edicts": {"per_month": 10}, "renew": {"income": 0}, "roll": {"difficulty": -9}}
    order["rules"] = {"nanoregent": rules} if game == "regency" else rules
    host = Person(server).host(game, **order)
    guest = host.seats("blue")
    for _ in range(5):
        host.play("declare", edicts=[card(points={"might": 1})] * 10)
        guest.play("declare", edicts=[])
        for _ in range(10):
            host.play("reveal")
        finish_month(game, host, guest)
    latest = shown(host)
    assert 'id="tell-0"' not in latest
    key, base = re.search(r'id="to-month"[^>]* name="(\w+)" data-choose="(.*?)"', latest).groups()
    earliest = shown(host, choice=f"{base}&{key}=1")
    telling = data("select", control(earliest, "tell-0"))[0]
    told = shown(host, choice=telling, drafts={"story 0": {"text": "Long ago"}})
    [move] = json.loads(data("moves", control(told, "narrate"))[0])
    host.play(**move)
    assert "Long ago" in shown(host, choice=data("select", control(told, "narrate"))[0])
    assert 'id="story"' in shown(host, choice="tell=0")
    assert 'id="tell-0"' not in shown(
        host, choice=data("select", control(earliest, "to-latest"))[0]
    )


def test_every_stat_has_an_icon_of_its_own_whatever_its_name():
    for stats in ([f"virtue_{n}" for n in range(20)], ["faith", "might", "guile"]):
        match = crownlands.new_match(
            "nanoregent", ["red", "blue"], rules={"setup": {"stats": stats}}
        )
        book = Reference.of(match.engine)
        icons = [
            book.icon(pool) for pool in (*stats, "territory", "cities", "resources", "red:Proud")
        ]
        assert len(set(icons)) == len(icons)
        assert all(map(has_icon, icons))
