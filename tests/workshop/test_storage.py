from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from crownlands.core.errors import InvalidRecord
from crownlands.storage import backups, database, designs, playtest_queue
from crownlands.storage.designs import LATEST_DRAFT, Designs, keeper_for
from crownlands.storage.playtest_queue import PlaytestQueue, QueueFull, TooManyKept
from crownlands.storage.store import Store


@pytest.fixture
def store(db):
    with closing(Store(db)) as opened:
        yield opened


def save(designs, name, body):
    designs.change(name, lambda _: body)


def test_designs_and_playtests_survive_a_backup(store, db, tmp_path):
    save(Designs(store, "me", "colonise", "ruleset"), "Ærø", {"tax": {"gold": 2}})
    Designs(store, "me", "colonise", "map").put_draft({"name": "\0"}, None, [])
    id = PlaytestQueue(store, "me", "colonise").add("Title", "Summary", "job", 4)
    playtest_queue.claim(store)
    playtest_queue.finish(store, id, "finished", 4, "Even.", {"games.csv": b"\0\xff"})
    backups.back_up(db, tmp_path / "backup")
    backups.restore(tmp_path / "backup", restored := database.file_url(tmp_path / "restored.db"))
    with closing(Store(restored)) as copy:
        assert Designs(copy, "me", "colonise", "ruleset").saved() == {"Ærø": {"tax": {"gold": 2}}}
        assert Designs(copy, "me", "colonise", "map").get(LATEST_DRAFT) == {"name": "\0"}
        assert (
            PlaytestQueue(copy, "me", "colonise").all()
            == PlaytestQueue(store, "me", "colonise").all()
        )
        assert playtest_queue.file(copy, id, "games.csv") == (b"\0\xff", None)


def test_the_owners_browsers_share_their_designs_and_namesakes_both_stay(store):
    long = "x" * 40
    for browser, gold in (("laptop", 1), ("phone", 2), ("stranger", 3)):
        own = Designs(store, browser, "colonise", "ruleset")
        save(own, "Alike", {})
        save(own, long, {"gold": gold})
        own.put_draft({"gold": gold}, None, [])
    for browser in ("laptop", "phone", "cleared"):
        store.tokens.add_owner(browser)

    def seen_by(browser):
        return Designs(store, keeper_for(store, browser), "colonise", "ruleset")

    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda each: seen_by(each).saved(), ("cleared", "laptop", "phone")))
    assert found == [{"Alike": {}, long: {"gold": 2}, f"{long[:36]} (2)": {"gold": 1}}] * 3
    assert [each.body for each in seen_by("cleared").drafts()] == [{"gold": 2}, {"gold": 1}]
    assert seen_by("stranger").saved() == {"Alike": {}, long: {"gold": 3}}


def test_edits_at_the_same_time_all_land_and_limits_hold(store, monkeypatch):
    mine = Designs(store, "me", "colonise", "ruleset")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: mine.change("one", lambda d: (d or {}) | {key: 1}), "abcdefgh"))
    assert sorted(mine.get("one")) == list("abcdefgh")

    monkeypatch.setattr(designs, "MAX_NAMED", 1)
    monkeypatch.setattr(designs, "MAX_BYTES_IN_ALL", 100)
    save(mine, "one", {})
    save(mine, "one", {"again": True})
    with pytest.raises(InvalidRecord, match="which is the limit"):
        save(mine, "two", {})
    with pytest.raises(InvalidRecord, match="no room"):
        save(mine, "one", {"long": "x" * 100})
    assert (mine.names(), mine.get("one")) == (["one"], {"again": True})


def test_edits_of_one_draft_at_the_same_time_part_and_none_is_pushed_out(store, monkeypatch):
    mine = Designs(store, "me", "colonise", "ruleset")
    first = mine.put_draft({}, None, [])
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda key: mine.put_draft({key: 1}, first.id, [first]), "abcd"))
    assert sorted(mine.drafts()) == sorted(made)
    assert [each.id for each in made].count(first.id) == 1

    monkeypatch.setattr(designs, "MAX_DRAFTS", 4)
    with pytest.raises(InvalidRecord, match="4 unsaved rulesets"):
        mine.put_draft({}, None, [])
    edited = mine.put_draft({"e": 1}, made[0].id, [made[0]])
    assert (mine.drafts()[0], mine.names()) == (edited, [])


def test_the_queue_runs_one_at_a_time_and_outlives_a_dead_worker(store, monkeypatch):
    mine = PlaytestQueue(store, "me", "colonise")
    ids = [mine.add("Title", "", f"job {n}", 1) for n in range(playtest_queue.MAX_WAITING)]
    with pytest.raises(QueueFull):
        mine.add("Title", "", "job", 1)
    with ThreadPoolExecutor(4) as pool:
        assert [*filter(None, pool.map(playtest_queue.claim, [store] * 4))] == [(ids[0], "job 0")]

    playtest_queue.cancel(store, ids[1])
    monkeypatch.setattr(playtest_queue, "LEASE", -1)
    assert playtest_queue.report_progress(store, ids[0], 1)
    assert playtest_queue.claim(store) == (ids[2], "job 2")
    playtest_queue.finish(store, ids[0], "finished", 1, "", {"late": b""})
    playtest_queue.cancel(store, ids[2])
    assert not playtest_queue.report_progress(store, ids[2], 0)
    assert [each.state for each in mine.all()] == ["waiting", "waiting", "stopping", "failed"]

    monkeypatch.setattr(playtest_queue, "MAX_KEPT", 1)
    with pytest.raises(TooManyKept):
        mine.add("Title", "", "job", 1)
    assert mine.add("Title", "", "job", 1, [ids[0]]) == mine.add("Title", "", "job", 1)
    assert [each.state for each in mine.all()] == ["waiting"] * 3 + ["stopping"]
