"""Whatever a host and guests do, each browser is shown only the secrets that are its own.

CROWNLANDS_SEEDS=50 runs each table that many times, for a longer search. That also reads a
review of each finished game, which takes seconds.
"""

import os
from contextlib import closing
from random import Random

import pytest

from tests.online import data
from tests.secrets.crawling import everything
from tests.secrets.hosting import Evening, lifted_for
from tests.secrets.rights import MARK

HOSTING = {
    Evening.invite: 1,
    Evening.join: 6,
    Evening.begin: 2,
    Evening.administer: 8,
    Evening.withdraw_links: 1,
    Evening.reissue: 2,
    Evening.use_another_device: 1,
    Evening.rewind: 2,
    Evening.seal: 6,
    Evening.move_the_curtain: 2,
    Evening.draft: 2,
    Evening.prepare: 3,
    Evening.say: 4,
}
PLAYING = {Evening.answer: 4, Evening.press: 2, Evening.move_the_curtain: 3}
SAGA = {"gm": True, "saga": True}
TABLES = {
    "one screen": ("nanoregent", ["red", "blue", "green"], SAGA | {"dice": "watcher"}),
    "a host who plays": ("nanoregent", ["red", "blue:guest", "green:guest"], {"gm": True}),
    "a host who runs it": ("nanoregent", ["red:guest", "blue:guest", "green:gm"], SAGA),
    "no game master": ("nanoregent", ["red", "blue:guest"], {"gm": False}),
    "regency": ("regency", ["red", "blue"], SAGA),
}


def check_rights(evening, shown):
    """Adds to `shown` the kinds of secret that were rightly shown."""
    marks = evening.marks
    for browser in evening.browsers:
        # A step far ahead is the present, and any other is a moment of the replay.
        step = evening.rng.choice([10**6, evening.rng.randrange(12)])
        choice = f"{browser.choice}&pen=prepared"
        query = {"choice": choice, "step": step, "notes": 0, "shown": "panel"}
        query |= {"seat": "red"} if "CROWNLANDS_SEEDS" in os.environ else {}
        # Where nothing is kept from this browser there is no leak to find.
        if shown and all(marks.may_know(browser.name, mark) for mark in marks):
            continue
        for table in evening.tables:
            fetched = [*everything(browser, evening.game, table.id, query)]
            for path, text in [*fetched, ("the screen", browser.screen(table.id))]:
                for mark in set(MARK.findall(text)):
                    secret = marks[mark]
                    if not marks.may_know(browser.name, mark):
                        # The table may just have revealed it, for a guest who was skipped.
                        evening.note_reveals(evening.public()["view"])
                    assert marks.may_know(browser.name, mark), (
                        f"{path} shows {browser.name} the {secret.kind} {mark}"
                        f"{' through a first token' if browser.token else ''}."
                    )
                    shown |= set() if secret.public else {secret.kind}


def check_curtains(evening):
    for browser in evening.browsers:
        screen = browser.screen(evening.table.id)
        if evening.marks.sealed_seats(screen):
            evening.note_reveals(evening.public()["view"])
        showing = evening.marks.sealed_seats(screen) - {*evening.table.run_by_gm}
        lifted = lifted_for(browser.choice)
        called = {lifted_for(choice) for choice in data("select", screen)} - {None, "gm"}
        for seat in called | ({lifted} - {None, "gm"} if 'id="lower"' in screen else set()):
            assert showing <= {seat}, f"A page for {seat} shows the cards of {showing}."


def take_a_step(evening, weights):
    steps = evening.rng.choices(list(weights), list(weights.values()), k=12)
    print(next(filter(None, (step(evening) for step in steps)), "nothing can be done"))
    evening.rest()
    check_curtains(evening)


def host_and_play(evening, steps, shown):
    for _ in range(steps):
        for _ in range(evening.rng.choice([0, 0, 2, 6])):
            take_a_step(evening, PLAYING)
        take_a_step(evening, HOSTING)
        check_rights(evening, shown)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CROWNLANDS_SEEDS", 1))))
@pytest.mark.parametrize("kind", TABLES)
def test_each_browser_holds_only_the_marks_that_it_has_a_right_to(server, kind, seed):
    game, seats, order = TABLES[kind]
    with closing(Evening(server, Random(f"{kind} {seed}"), game, seats, **order)) as evening:
        evening.rest()
        shown = set()
        host_and_play(evening, 8, shown)
        evening.finish()
        for _ in range(100):
            if evening.over:
                break
            take_a_step(evening, {Evening.answer: 1})
        print(evening.share())
        check_rights(evening, shown)
        print(evening.go_on())
        evening.rest()
        host_and_play(evening, 3, shown)

    print(evening.done, shown)
    assert len(evening.tables) == 2
    assert shown, "No secret was shown even to its owner, so none could have been found."
