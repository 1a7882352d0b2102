"""A program learns a table's setup, and builds its moves, without replaying the record."""

from random import Random

import pytest

import crownlands
from crownlands import catalog
from crownlands.core.ask import Ask
from crownlands.tables.flow import asking
from tests.games.colonise.positions import FACING
from tests.games.regency.engine.scenes import SETUP
from tests.games.regency.pages.tables import MARCHES
from tests.online import LAND, PLOT, RAID, Person, done, refusal, under_way

NOTHING = {"field": "do", "options": []}
RICH = 10**6


def ask(table, role, draft=None, **body):
    return table.server.http.post(f"{table.path}/ask", json=draft, headers=table.auth(role), **body)


def walk(table, role, rng, **draft):
    """Each draft and its answer, on the way to a move whose fields are drawn by lot."""
    while True:
        answer = done(ask(table, role, draft))
        yield draft, answer
        if not (options := answer.get("options")):
            return
        if isinstance(options, dict):
            options = range(options["from"], options["to"] + 1)
        elif answer["field"] == "do":
            options = [verb for verb in options if verb not in ("resign", "finish")] or options
        draft = draft | {answer["field"]: rng.choice(options)}


@pytest.mark.parametrize("game", catalog.game_names())
def test_every_token_gets_the_setup_that_the_record_holds(server, game):
    table = server.table(game=game, dice="watcher")
    record = table.record()
    wanted = {key: record.get(key) for key in ("game", "seats", "rules", "map")}
    for role in ("red", "dice", "spectator", "host"):
        assert done(table.get(role, "/setup")) == wanted
    assert server.http.get(f"{table.path}/setup").status_code == 401
    assert server.http.post(f"{table.path}/ask", json={}).status_code == 401


def test_the_setup_starts_the_same_game_though_its_rules_remove_something(server):
    table = server.table(rules={"buildings": {"library": False}}, map={"borders": [["a", "b"]]})
    assert crownlands.new_match(**done(table.get("red", "/setup"))).view("red") == table.view("red")


@pytest.mark.parametrize("game", catalog.game_names())
def test_it_answers_as_python_does_and_its_moves_are_accepted(server, game):
    table, rng = server.table(game=game, dice="watcher"), Random(game)
    match = crownlands.load(table.record())
    for _ in range(20):
        role = match.awaiting[0]
        for draft, answer in walk(table, role, rng):
            wanted = match.seen_by(role).ask(draft)
            options = wanted.options
            if isinstance(options, range):
                assert answer["options"] == {"from": options[0], "to": options[-1]}
            elif wanted.move is None:
                assert answer == {"field": wanted.field, "options": list(options)}
        assert answer == {"move": wanted.move}
        table.play(role, **answer["move"])
        match.play(answer["move"])
    assert table.view() == match.view("spectator")


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_twin_games_that_differ_in_a_rivals_sealed_edict_get_the_same_answers(server, game):
    """Blue's second Edict stays sealed while red writes, and then while red meets its first."""
    order = MARCHES if game == "regency" else under_way(game)
    raid = RAID | {"outcome": "story", "target": "red", "points": {"might": 1}}
    secrets = (PLOT | {"points": {"might": 1}}, raid | {"title": "Again", "points": {"might": 2}})
    twins = [server.table(game=game, dice="watcher", **order) for _ in secrets]

    def answers(table, role):
        verbs = done(ask(table, role, {}))["options"]
        return [verbs, *([*walk(table, role, Random(verb), do=verb)] for verb in verbs)]

    def compare(verb):
        assert twins[0].view("blue") != twins[1].view("blue")
        for role in ("red", "dice"):
            assert twins[0].view(role) == twins[1].view(role)
            assert answers(twins[0], role) == answers(twins[1], role)
        assert verb in answers(twins[0], "red")[0]
        assert refusal(ask(twins[0], "red", {"by": "blue"}))[0] == 403

    for table, secret in zip(twins, secrets, strict=True):
        table.play("blue", "declare", edicts=[raid, secret])
    compare("declare")
    for table in twins:
        table.play("red", "declare", edicts=[])
        table.play("blue", "reveal", edict=0)
    compare("oppose")


@pytest.mark.parametrize("game", ["colonise", "regency"])
def test_a_faction_and_a_way_are_asked_for_and_accepted(server, game):
    rules = {"factions": {"clans": {}, "guilds": {}}, "units": {"warrior": {"speed": 3}}}
    rules = {"colonise": rules} if game == "regency" else rules
    table = server.table(game=game, rules=rules, map=MARCHES["map"], dice="watcher")
    for seat in ("red", "blue") * (game == "regency"):
        table.play(seat, **SETUP)
    found = {"do": "found", "province": "a"}
    assert done(ask(table, "blue", found)) == {"field": "faction", "options": ["clans", "guilds"]}
    table.play("blue", **done(ask(table, "blue", found | {"faction": "guilds"}))["move"])
    assert table.view("red")["factions"] == {"blue": "guilds"}

    provinces = {"a": {"owner": "red", "army": {"units": {"warrior": 1}}}, "d": {"owner": "blue"}}
    position = {"phase": "act", "provinces": provinces}
    table = server.table(game=game, rules=rules, map=MARCHES["map"], position=position)
    march = {"do": "move", "from": "a", "to": "f", "units.warrior": 1, "via.0": "b"}
    assert done(ask(table, "red", march)) == {"field": "via.1", "options": ["c", "e"]}
    move = done(ask(table, "red", march | {"via.1": "e"}))["move"]
    assert move["via"] == ["b", "e"]
    table.play("red", **move)
    assert table.view("red")["provinces"]["f"]["army"]["owner"] == "red"


def test_a_token_that_cannot_move_cannot_ask(server):
    table = server.table("red", "blue:random", **FACING)
    for role in ("spectator", "host", "blue"):
        assert refusal(ask(table, role, {})) == (403, "This token can watch, but not move.")
        assert ask(table, role, {"by": "red"}).status_code == 403


def test_a_seat_that_is_not_awaited_has_no_options(server):
    table = server.table(**FACING)
    assert done(ask(table, "blue", {})) == done(ask(table, "blue", {"do": "end"})) == NOTHING


def test_nobody_has_options_while_guests_gather(server):
    host = Person(server).host("colonise", **FACING)
    assert done(ask(host.remote, "red", {})) == NOTHING
    host.seats("blue")
    assert "end" in done(ask(host.remote, "red", {}))["options"]


def test_a_game_master_asks_for_itself_and_the_seats_that_it_runs_and_no_other(server):
    order = {"rules": {"table": {"gm": True}}, **under_way("nanoregent")}
    gm = Person(server).host("nanoregent", "red", "blue:gm", **order).remote
    assert "adjust" in done(ask(gm, "gm", {"by": "gm"}))["options"]
    passing = {"by": "blue", "do": "declare", "edicts.0": False}
    assert done(ask(gm, "gm", passing)) == {"move": {"by": "blue", "do": "declare", "edicts": []}}
    assert ask(gm, "gm", {"by": "red"}).status_code == 403
    assert done(ask(gm, "gm", {}))["options"] == done(ask(gm, "gm", {"by": "gm"}))["options"]


def test_a_long_range_is_given_by_its_ends(server):
    position = FACING["position"] | {"realms": {"red": {"gold": RICH}}}
    table, draft = server.table(**FACING | {"position": position}), {"do": "buy"}
    draft["resource"] = done(ask(table, "red", draft))["options"][0]
    counts = done(ask(table, "red", draft))["options"]
    assert (counts["from"], counts["to"] > 10_000) == (1, True)
    assert ask(table, "red", draft | {"count": counts["to"] + 1}).status_code == 422
    table.play("red", **done(ask(table, "red", draft | {"count": counts["to"]}))["move"])


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        (range(10**30), {"from": 0, "to": 10**30 - 1}),
        (range(10, 0, -4), {"from": 2, "to": 10, "step": 4}),
        (range(0), []),
    ],
)
def test_another_games_ranges_keep_their_values(options, wanted):
    assert asking._as_json(Ask("bid", options)) == {"field": "bid", "options": wanted}


def test_a_draft_of_many_fields_is_followed_to_its_move(server):
    points = 3 * asking.SMALL_DRAFT
    countries = {"red": LAND | {"income": points}, "blue": LAND}
    table = server.table(game="nanoregent", position={"countries": countries})
    draft = {"do": "renew", **{f"stats.{n}": "might" for n in range(points)}}
    assert done(ask(table, "red", draft))["move"]["stats"] == ["might"] * points
    assert ask(table, "red", draft | {"stats.7": "luck"}).status_code == 422


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"do": "fly"}', 422, "'do' is not among its options"),
        (b'{"do": ["buy"]}', 422, "'do' is not among"),
        (b'{"do": "buy", "resource": "wood", "count": true}', 422, "'count' is not among"),
        (b'{"by": ["red"]}', 403, "cannot move for"),
        (b"[]", 400, "JSON object"),
        (b"{", 400, "JSON"),
    ],
)
def test_a_bad_draft_is_refused_with_its_cause(server, body, status, cause):
    table = server.table(**FACING)
    before = table.read("red")
    found, detail = refusal(ask(table, "red", content=body))
    assert (found, cause in detail) == (status, True), detail
    assert table.read("red") == before


def test_no_body_is_an_empty_draft(server):
    table = server.table(**FACING)
    assert done(ask(table, "red")) == done(ask(table, "red", {}))
