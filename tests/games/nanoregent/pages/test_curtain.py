"""At one screen, a page that shows a secret calls on nobody who has no right to it."""

import json
import re
from urllib.parse import parse_qs

import pytest

from tests.games.nanoregent.pages.test_pages import card
from tests.games.regency.pages.tables import MARCHES
from tests.online import Person, data, done, words

COURT = {"stats": {"might": 6, "science": 4}, "aspects": {"Proud": 3}, "free_aspects": 1}
SEATS = ("red", "blue")


def one_screen(server, game):
    gm, position = {"table": {"gm": True}}, {"countries": dict.fromkeys(SEATS, COURT)}
    order = {"rules": gm, "position": position}
    if game == "regency":
        order = MARCHES | {"rules": {"nanoregent": gm}, "position": MARCHES["position"] | position}
    return Person(server).host(game, *SEATS, dice="watcher", **order)


def shown(screen, choice=""):
    """While cards are being written, each seat has also begun to name a free Aspect."""
    naming = SEATS if screen.view()["phase"] == "declare" else ()
    drafts = {f"claim {seat}": {"aspect": f"Secret of {seat}"} for seat in naming}
    return "".join(done(screen.post("/regions", choice=choice, drafts=drafts))["regions"])


def lifts(markup):
    """Each selection that lifts the curtain, by whom it is for."""
    found = {parse_qs(each).get("seat", [""])[0]: each for each in data("select", markup)}
    return {role: choice for role, choice in found.items() if role}


def called(markup):
    """Whom the page's controls are for. Undo and the vote to end are the whole table's."""
    markup = re.sub(r'<div id="menu-more">.*?</div>', "", markup, flags=re.S)
    moves = (move for moves in data("moves", markup) for move in json.loads(moves))
    return {move["by"] for move in moves} | set(lifts(markup))


def control(markup, id):
    return re.search(f'<(?:button|a) id="{id}"[^>]*>', markup)[0]


def month():
    """Each seat keeps a marked card to the last, while two contests call on everyone."""
    for seat, rival in (SEATS, SEATS[::-1]):
        raid = card("Raid", points={"might": 2, f"{seat}:Proud": 1}, target=rival)
        yield {"by": seat, "do": "declare", "edicts": [raid, card(f"Secret of {seat}")]}
    for seat, rival in (SEATS, SEATS[::-1]):
        yield {"by": seat, "do": "reveal"}
        yield {"by": "gm", "do": "object", "against": seat, "aspect": f"{seat}:Proud"}
        yield {"by": rival, "do": "oppose", "points": {"science": 1, f"{rival}:Proud": 1}}
        yield {"by": seat, "do": "press"}
        yield {"by": "dice", "do": "roll", "faces": [0] * 8}


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
@pytest.mark.slow
def test_no_page_that_calls_a_player_holds_the_secret_of_another(server, game):
    screen, lifted, last = one_screen(server, game), set(), {}
    for move in month():
        screen.play(**move)
        lowered = shown(screen, f"read={len(screen.view()['chronicle'])}")
        assert "Secret of" not in lowered
        for role, choice in lifts(lowered).items():
            markup = shown(screen, choice)
            known = SEATS if role == "gm" else [role]
            assert set(re.findall(r"Secret of (\w+)", markup)) <= set(known)
            assert called(markup) <= {role}
            assert "Waiting for" not in markup
            lifted.add(role)
        if screen.view()["phase"] == "resolve" and move["do"] != "object":
            assert "Secret of" not in shown(screen, last["gm"])
        last = lifts(lowered)
    assert lifted == {*SEATS, "gm"}


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_the_game_masters_view_warns_as_it_opens_and_closes_with_a_strike(server, game):
    screen = one_screen(server, game)
    for move in list(month())[:3]:
        screen.play(**move)
    lowered = shown(screen)
    for id in ("master", "download"):
        assert "every sealed card" in data("sure", control(lowered, id))[0]
    markup = shown(screen, lifts(lowered)["gm"])
    assert "Secret of blue" in markup
    assert "Secret of red" in markup
    assert "Hide the cards before anyone else looks" in words(markup)
    for id in ("object-1-1", "pass-on"):
        assert "Secret of" not in shown(screen, data("select", control(markup, id))[0])
