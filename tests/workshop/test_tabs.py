"""Nothing that a designer made is replaced or dropped without their say, in either editor."""

import json
import re
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import insert

from crownlands.storage.schema import designs
from crownlands.storage.store import Store
from crownlands.web.http.requests import COOKIE, digest
from tests.workshop.designer import Tab, words

LINE = json.dumps({"borders": [["Ash", "Elm"], ["Elm", "Oak"], ["Oak", "Yew"]]})
BUILT_IN = {"rules": "preset:literal", "map": "gull-rock"}
FILES = {"rules": "tax.gold = 999", "map": LINE}

either = pytest.mark.parametrize("editor", ["rules", "map"])


def mark(tab, number):
    """Make an edit that no other number makes."""
    if tab.url.endswith("rules"):
        tab.press("edits", edits=[{"do": "set", "path": ["tax", "gold"], "text": str(number)}])
    else:
        first = tab.design["borders"][0][0]
        tab.press("edit", do="rename", province=first, name=f"Shire {number}")


def plain(design):
    """Saving gives a map its name."""
    return json.dumps({k: v for k, v in design.items() if k != "name"}, sort_keys=True)


def saved(designer, editor, name):
    query = {"saved": name} if editor == "map" else {"rules": f"saved:{name}"}
    return designer.http.get(f"{designer.home}/{editor}/export", params=query)


def drafts(designer, editor):
    """All that a new tab shows or offers to go on with."""
    tab = Tab(designer, editor)
    others = re.findall(r'href="\?draft=(\w+)"', tab.text)
    return [tab.design, *(Tab(designer, editor, draft=id).design for id in others)]


@either
def test_save_stores_what_is_on_screen_whatever_another_tab_has_opened(designer, editor):
    first = Tab(designer, editor)
    mark(first, 71)
    mine = first.design
    Tab(designer, editor).insist("open", name=BUILT_IN[editor])

    assert first.press("save", name="Mine") is None
    assert "71" in saved(designer, editor, "Mine").text
    reopened = Tab(designer, editor)
    reopened.press("open", name="saved:Mine")
    assert plain(reopened.design) == plain(mine)


@either
def test_replacing_and_deleting_ask_and_a_late_yes_drops_nothing_newer(designer, editor):
    one, other = Tab(designer, editor), Tab(designer, editor)
    mark(one, 7001)
    assert one.press("save", name="Mine") is one.press("save", name="Mine") is None
    mark(one, 7002)
    replacing, deleting = one.press("save", name="Mine"), one.press("delete", name="Mine")
    assert "“Mine”. It will be replaced" in replacing["question"]
    assert "gone for good" in deleting["question"]
    assert "7001" in saved(designer, editor, "Mine").text

    mark(other, 7003)
    other.insist("save", name="Mine")
    assert one.press("save", replacing["token"], name="Mine")
    assert one.press("delete", deleting["token"], name="Mine")
    assert "7003" in saved(designer, editor, "Mine").text

    one.insist("delete", name="Mine")
    assert saved(designer, editor, "Mine").status_code == 404
    assert "7002" in one.shown
    assert one.press("delete", name="Mine") is None


@either
def test_only_unsaved_work_is_asked_about_before_it_is_dropped(designer, editor):
    tab = Tab(designer, editor)
    assert tab.press("open", name=BUILT_IN[editor]) is None
    mark(tab, 7001)
    asked = [tab.press("open", name=BUILT_IN[editor]), tab.press("import", file=FILES[editor])]
    if editor == "map":
        asked.append(tab.press("generate", provinces=7, seed=1))
    assert all("not saved" in each["question"] for each in asked)
    assert "7001" in Tab(designer, editor).shown

    tab.press("save", name="Mine")
    assert tab.press("import", file=FILES[editor]) is None


@either
@pytest.mark.slow
def test_random_presses_in_three_tabs_lose_no_work_unasked(designer, editor):
    rng, tabs = Random(4), [Tab(designer, editor)]
    tabs[0].press("import", file=FILES[editor])
    tabs += [Tab(designer, editor), Tab(designer, editor)]
    work, names = {plain(tabs[0].design)}, {}
    for number in range(1000, 1030):
        tab = rng.choice(tabs)
        before, others = plain(tab.design), [(t, t.shown) for t in tabs if t is not tab]
        do = rng.choice(["edit", "edit", "edit", "save", "open", "reload"])
        if do == "edit":
            mark(tab, number)
            work = work - {before} | {plain(tab.design)}
        elif do == "reload":
            tabs[tabs.index(tab)] = Tab(designer, editor, draft=tab.address["draft"])
        elif do == "save":
            if tab.press("save", name=(name := rng.choice("AB"))) is None:
                assert names.setdefault(name, before) == before
        elif names:
            tab.press("open", name=f"saved:{rng.choice([*names])}")
        assert all(each.shown == shown for each, shown in others)
        if number % 3 == 2:
            assert work <= {*map(plain, drafts(designer, editor)), *names.values()}
    assert len(work) > 2


def test_rules_with_an_error_are_kept_apart_too_but_not_misshapen_ones(designer):
    first = Tab(designer, "rules")
    mark(first, -1)
    mark(Tab(designer, "rules"), 5)
    first.press("edits", edits=[{"do": "add", "path": ["units"], "text": "UFO", "sort": "troop"}])
    assert [each["tax"] for each in drafts(designer, "rules")] == [{"gold": -1}, {"gold": 5}]

    for shown in ({"tax": False}, {"units": {"ghost": {}}}, {"units": 1}, {"game": {"die": [1]}}):
        sent = {"edits": [], "shown": json.dumps(shown)}
        answer = designer.http.post(f"{first.url}/edits", params={"seen": "old"}, json=sent)
        assert "not rules that the editor made" in answer.json()["detail"]


@either
def test_another_tabs_work_is_offered_and_is_deleted_only_when_asked(designer, editor):
    one, other = Tab(designer, editor), Tab(designer, editor)
    mark(one, 7001)
    mark(other, 7002)
    assert "Unsaved: " in words(other.text)
    assert "never saved" in other.press("discard", name=one.address["draft"])["question"]
    assert len(drafts(designer, editor)) == 2
    other.insist("discard", name=one.address["draft"])
    assert drafts(designer, editor) == [other.design]


@pytest.mark.parametrize(
    ("editor", "name"),
    [("rules", " balanced"), ("rules", "Standard  rules"), ("map", "GULL ROCK"), ("map", "mine")],
)
def test_a_design_cannot_take_a_name_that_looks_like_another(designer, editor, name):
    designer.post(f"{editor}/save", name="Mine").raise_for_status()
    answer = designer.post(f"{editor}/save", name=name)
    assert answer.status_code == 400
    assert name.split()[0].casefold() in answer.json()["detail"].casefold()


def test_an_unnamed_draft_and_a_preset_with_a_built_in_name_still_open(workshop, designer):
    key = {"keeper": digest(designer.http.cookies[COOKIE]), "game": "colonise", "kind": "ruleset"}
    rows = [
        key | {"name": name, "body": json.dumps({"tax": {"gold": gold}}), "size": 20, "at": 1.0}
        for name, gold in (("", 7), ("Balanced", 8), ("Work in progress", 6))
    ]
    with closing(Store(workshop.db)) as store, store.writing() as db:
        db.execute(insert(designs), rows)

    tab = Tab(designer, "rules")
    assert tab.design == {"tax": {"gold": 7}}
    mark(tab, 9)
    assert drafts(designer, "rules") == [{"tax": {"gold": 9}}]
    assert "Balanced (yours)" in words(tab.text)
    assert "Work in progress (yours)" in words(tab.text)
    tab.insist("open", name="saved:Balanced")
    assert tab.design == {"tax": {"gold": 8}}
