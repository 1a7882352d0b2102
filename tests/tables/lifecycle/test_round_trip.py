"""A table that is downloaded and imported is the same table."""

import json
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

import crownlands
from crownlands import catalog
from crownlands.bots.random import RandomBot
from crownlands.cli.server import serving
from crownlands.core.errors import InvalidRecord
from crownlands.storage.store import Store
from crownlands.tables.access import seating
from crownlands.tables.lifecycle import creating, exporting
from crownlands.tables.lifecycle.importing import prepare
from crownlands.tables.lifecycle.listing import listed_tables
from crownlands.tables.options import TableOrder, options_for
from crownlands.tables.reader import TableReader
from tests.games.colonise.positions import FACING
from tests.online import Person, done, words
from tests.saved_games import as_host, make_move

SAMPLE = Path(__file__).parents[2] / "samples" / "nanoregent" / "record-with-table.json"
SEATS = ["red", "blue", "green"]
SHORT = {
    "colonise": {"game": {"round_limit": 2}},
    "nanoregent": {"end": {"months": 2}},
    "regency": {"colonise": {"game": {"round_limit": 2}}},
}


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """No bot or timer runs, so a table stays as it was left."""
    store = Store(f"sqlite:///{tmp_path_factory.mktemp('tables') / 'games.db'}")
    yield TableReader(store)
    store.close()


def saved(reader, prepared):
    new, opened = prepared.issue("creator")
    reader.store.tables.add(new)
    return reader.open(opened.id)


def imported(reader, record, **bots):
    return saved(reader, prepare(json.dumps(record).encode(), bots))


def random_table(reader, game, dice, rng):
    rules, gm = dict(SHORT[game]), game != "colonise" and rng.random() < 0.5
    if gm:
        rules |= (
            {"table": {"gm": True}}
            if game == "nanoregent"
            else {"nanoregent": {"table": {"gm": True}}}
        )
    others = [{}, {"bot": "easy"}, {"bot": "hard"}, {"invite": True}, *[{"gm": True}] * gm]
    seats = [{"name": "red"}, *({"name": name, **rng.choice(others)} for name in SEATS[1:])]
    order = {
        "game": game,
        "seats": seats,
        "rules": rules,
        "dice": dice,
        "watcher": rng.choice([None, "red", "Wren"]) if dice == "watcher" else None,
        "assist": rng.choice(["off", "forced", "full"]),
        "timer": rng.choice([0, 600]),
        "advisor": rng.random() < 0.5,
    }
    wanted = msgspec.convert(order, TableOrder)
    setup = creating.ordered(wanted)
    arms = dict(zip(SEATS, rng.sample(range(8), 3), strict=True))
    options = replace(options_for(wanted, setup), arms=arms, episode=rng.choice([1, 3]))
    return saved(reader, creating.begun(setup, options))


def play_one(table, rng):
    now = table.state
    role = rng.choice(now.match.awaiting)
    if role != "dice":
        move = RandomBot(seed=rng.getrandbits(32)).choose(now.match.seen_by(role))
    elif table.options.dice == "watcher" and rng.random() < 0.7:
        throw = now.match.engine.throw()
        move = {"do": "roll", "faces": rng.choices(throw.faces, k=throw.dice)}
    else:
        move = {"do": "roll"}
    assert make_move(table, role, move)["outcome"] == "done"


def stops(table, rng):
    """Plays the table to its end, and stops at each kind of moment."""
    if table.options.gathering:
        yield "gathering"
        as_host(table, seating.begin)
        for number, place in enumerate(table.options.free):
            as_host(table, seating.claim, f"{number}", place, f"Zoë {number}")
    seen = set()
    while True:
        match = table.state.match
        view = match.view("spectator")
        step = view.get("current", {}).get("step")
        kind = (view["phase"], step, match.awaiting == ["dice"], match.engine.keeps_secrets())
        if kind not in seen:
            seen.add(kind)
            yield kind
        if match.over:
            return
        play_one(table, rng)


def likeness(table):
    """All that players would notice, apart from which browsers hold the guests' places."""
    now, options = table.state, table.options
    return {
        "state": now.match.state(),
        "moves": [(entry.move, entry.events) for entry in now.history.line],
        "rules": table.setup.rules,
        "timed": sorted(now.history.due),
        "names": options.players,
        "free": options.gathering and sorted([*options.guests, *options.free]),
        "options": replace(options, guests={}, free=[], names={}, lent=[]),
    }


@pytest.mark.parametrize("dice", ["auto", "watcher"])
@pytest.mark.parametrize("game", catalog.game_names())
def test_download_then_import_gives_the_same_table_at_every_kind_of_moment(reader, game, dice):
    met = set()
    for seed in range(3):
        rng = Random(f"{game} {dice} {seed}")
        table = random_table(reader, game, dice, rng)
        for moment in stops(table, rng):
            met.add(moment)
            record = exporting.record(table, table.state)
            twin = imported(reader, record)
            assert likeness(twin) == likeness(table), (seed, moment)
            assert crownlands.load(record).record() == json.loads(json.dumps(record))
            assert twin.state.match.over or twin.dice_hash != table.dice_hash
    assert ("over", None, False, False) in met
    assert dice == "auto" or any(moment[2] is True for moment in met)


def test_the_sample_record_keeps_its_table(reader):
    table = imported(reader, json.loads(SAMPLE.read_text("utf-8")))
    options = table.options
    assert (options.dice, options.watcher, table.state.awaited) == ("watcher", "Wren", ["dice"])
    assert (options.bots, options.gm_runs) == ({"green": "hard"}, ["grey"])
    assert (options.players, options.arms["red"]) == ({"blue": "Zoë"}, 5)
    assert (options.assist, options.timer, options.advisor) == ("forced", 3600, False)
    assert (options.episode, options.branch) == (2, "month 3")
    assert crownlands.load(SAMPLE).awaiting == ["dice"]


def test_a_branch_keeps_the_table_and_is_marked(reader):
    table = imported(reader, json.loads(SAMPLE.read_text("utf-8")))
    record = exporting.branch(table, table.state, "red", table.state.history.last, "month 1")
    assert "dice" not in record
    branch = imported(reader, record, green="", blue="easy")
    assert branch.options == replace(table.options, branch="month 1", bots={"blue": "easy"})
    assert branch.state.match.state() == table.state.match.state()


def scenario(**table):
    return {"format": 1, "game": "colonise", "seats": ["red", "blue"], **FACING, "table": table}


def test_a_record_loads_no_module(reader, tmp_path, monkeypatch):
    (tmp_path / "stowaway.py").write_text("raise SystemExit")
    monkeypatch.syspath_prepend(tmp_path)
    assert imported(reader, scenario(bots={"blue": "stowaway:Bot"})).options.bots == {
        "blue": "normal"
    }
    assert "stowaway" not in sys.modules


def test_imported_rolls_stay_verified_only_if_the_whole_proof_holds(reader):
    match = crownlands.new_match("colonise", seed=1, rules=SHORT["colonise"], **FACING)
    while not match.over:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play({"by": seat, "do": "end"})
    record = match.record()
    rolls = [n for n, move in enumerate(record["moves"], 1) if move["by"] == "dice"]

    def proof_after_import():
        table = imported(reader, record)
        return exporting.record(table, table.state)["dice"]

    assert proof_after_import() == record["dice"]
    last = record["moves"][rolls[-1] - 1]
    last["faces"] = [5 if last["faces"] == [6] else 6]
    assert (len(rolls) > 1, proof_after_import()["unverified"]) == (True, rolls)


def test_a_record_never_brings_dice_that_are_still_to_be_thrown(reader):
    match = crownlands.load(scenario())
    match.play({"by": "red", "do": "resign"})
    finished = match.record()
    kept = imported(reader, finished | {"table": {"free": ["blue"]}})
    assert (kept.dice_hash, kept.options.gathering) == (finished["dice"]["hash"], False)
    assert imported(reader, finished | {"moves": []}).dice_hash != kept.dice_hash

    land = {"stats": {"might": 3}}
    position = {"countries": {"red": land, "blue": land}}
    short = {"game": "nanoregent", "rules": {"end": {"months": 1}}, "position": position}
    match = crownlands.load({"format": 1, "seats": ["red", "blue"], **short})
    edict = {"title": "Feast", "outcome": "story", "points": {"might": 1}}
    match.play({"by": "red", "do": "declare", "edicts": [edict]})
    match.play({"by": "blue", "do": "declare", "edicts": []})
    match.play({"by": "red", "do": "reveal"})
    match.play({"by": "dice", "do": "roll", "faces": [0] * match.engine.throw().dice})
    correctable = match.record() | {"table": {"dice": "watcher"}}
    assert imported(reader, correctable).dice_hash != correctable["dice"]["hash"]


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ({"bots": {"blue": "hrad"}}, "no bot 'hrad'. Did you mean 'hard'"),
        ({"bots": {"bleu": "hard"}}, "table.bots: 'bleu'"),
        ({"bots": {"dice": "normal"}}, "table.bots: 'dice'"),
        ({"gm_runs": ["red"]}, "table.gm_runs: 'red'"),
        ({"arms": {"red": 8}}, "arms"),
        ({"arms": {"red": 1, "blue": 1}}, "the same arms"),
        ({"names": {"red": "a\nb"}}, "control character"),
        ({"watcher": "Wren"}, '"dice": "watcher"'),
        ({"timer": -1}, "timer"),
        ({"branch": "\ud800"}, "table.branch"),
        ({"sequel": "0"}, "unknown key 'sequel'"),
    ],
)
def test_a_table_that_does_not_fit_its_game_is_refused_by_name(table, reason):
    with pytest.raises(InvalidRecord, match=reason):
        prepare(scenario(**table), {})


def test_watch_keeps_the_table(tmp_path, monkeypatch):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    monkeypatch.setattr(serving, "serve", lambda *_, **__: None)
    serving.watch(SAMPLE, None, db)
    with closing(Store(db)) as store:
        [table] = listed_tables(store)
    assert (table.options.bots, table.options.watcher) == ({"green": "hard"}, "Wren")
    assert table.engine.awaiting == ["dice"]


def test_what_if_keeps_the_table_and_home_marks_it(server):
    host = Person(server)
    host.http.get("/")
    host.id = done(host.http.post("/tables", content=SAMPLE.read_bytes()))["id"]
    described = done(host.api("/record"))["table"]
    moment = host.get("/moment/record", step=5)
    host.id = done(host.http.post("/tables", content=moment.content))["id"]
    branch = done(host.api("/record"))["table"]
    assert branch == described | {"branch": branch["branch"]} != described
    home = words(host.http.get("/").text)
    assert f"What if, from {branch['branch']}" in home
    assert "red, Zoë and grey against green (hard bot)" in home
