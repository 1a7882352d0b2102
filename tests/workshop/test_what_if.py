import crownlands
from tests.games.colonise.positions import FACING
from tests.games.nanoregent.engine.scenes import edict, land
from tests.workshop.designer import words

COURT = {"countries": {"red": land(might=5), "blue": land(might=5)}}


def moment(table, role, part=""):
    return table.server.http.get(f"/tables/{table.id}/moment{part}", headers=table.auth(role))


def test_a_new_table_goes_on_from_any_step_with_dice_of_its_own(workshop, designer):
    table = workshop.table(**FACING)
    table.play("red", "buy", resource="wood")
    table.undo("red")
    table.play("red", "build", province="a", building="farm")
    then = table.view()
    table.play("red", "resign")

    record = moment(table, "spectator", "/record?step=1").json()
    assert "dice" not in record
    assert crownlands.load(record).view("spectator") == then
    id = designer.http.post("/tables", json=record).json()["id"]
    fork = designer.http.get(f"/api/tables/{id}").json()
    assert fork["view"] == then
    assert fork["dice_hash"] != table.read()["dice_hash"]

    assert [moment(table, "red", f"/record?step={n}").status_code for n in (0, 2, 3)] == [
        200,
        409,
        409,
    ]
    assert "Round 1, move 1" in words(moment(table, "red").text)
    assert designer.http.get(f"/tables/{table.id}/moment/record?step=0").status_code == 401
    assert designer.submit_playtest(table=table.id).status_code == 401


def test_no_moment_gives_away_a_secret_that_is_still_in_play(workshop, arrive):
    table = workshop.table(game="nanoregent", position=COURT, rules={"table": {"gm": True}})
    table.play("red", "declare", edicts=[edict(title="An old plot")])
    table.play("blue", "declare", edicts=[])
    table.play("red", "reveal")
    table.play("red", "declare", edicts=[edict(title="A live plot")])
    last = next(n for n in range(20) if moment(table, "gm", f"/record?step={n + 1}").is_error)

    assert "A live plot" in moment(table, "gm", f"/record?step={last}").text
    for role in ("blue", "red", "spectator", "host"):
        assert moment(table, role, f"/record?step={last}").status_code == 403
        earlier = [moment(table, role, f"/record?step={n}").raise_for_status() for n in range(last)]
        assert "An old plot" in earlier[1].text
        assert not any("A live plot" in each.text for each in earlier)
    offer = words(moment(table, "blue").text)
    assert f"move {last - 1} of" in offer
    assert "secrets that are still in play" in offer
    rival = arrive("nanoregent", **table.auth("blue"))
    assert rival.submit_playtest(table=table.id, step=last).status_code == 403


def test_a_playtest_goes_on_from_a_moment_under_the_tables_rules(designer):
    order = {"game": "colonise", "seats": [{"name": "red"}, {"name": "blue"}], **FACING}
    rules = {"game": {"round_limit": 2}, "prices": {"food": {"gold": 0}}}
    made = designer.http.post("/api/tables", json=order | {"rules": rules})
    id, farm = made.json()["id"], {"by": "red", "do": "build", "province": "a", "building": "farm"}
    designer.http.post(f"/api/tables/{id}/moves", json=farm).raise_for_status()
    form = designer.http.get(f"{designer.home}/playtests", params={"table": id, "step": 1})
    assert "goes on from Round 1, move 1" in words(form.text)

    address = designer.start(table=id, step=1, rules="table")
    figures = designer.figures(address)
    assert figures["rules"] == {"game.round_limit": 2, "prices.food.gold": 0}
    assert figures["findings"][0] == {
        "tone": "warning",
        "headline": "An endless loop: food is free, so it can be bought for ever.",
        "detail": "See rules.prices.food.",
        "points": [],
    }
    replay = designer.http.get(f"{address}/games/{figures['records'][0]['file']}")
    played = designer.http.get(f"/api{replay.headers['location'].partition('?')[0]}/record")
    assert played.json()["moves"][0] == farm


def test_rules_that_lack_a_building_on_the_map_are_offered_an_earlier_start(designer):
    order = {"game": "colonise", "seats": [{"name": "red"}, {"name": "blue"}], **FACING}
    rules = {"game": {"round_limit": 2}, "buildings": {"tower": {"cost": {}, "turns": 1}}}
    id = designer.http.post("/api/tables", json=order | {"rules": rules}).json()["id"]
    tower = {"by": "red", "do": "build", "province": "a", "building": "tower"}
    designer.http.post(f"/api/tables/{id}/moves", json=tower).raise_for_status()
    asked = {"bots": ["easy"], "games": 2, "table": id, "step": 1, "rules": "table"}

    assert designer.submit_playtest(**asked, compare="standard").json()["question"] == (
        "“Standard rules” cannot be played from that moment: the game has the building Tower, "
        "which those rules lack. The games can go on from the start of the game instead."
    )
    started = designer.agree("playtests", json=asked | {"compare": "standard"})
    variants = designer.figures(started.json()["address"])["variants"]
    assert [each["lengths"] for each in variants] == [{"2": 2}, {"2": 2}]


def test_a_branch_holds_no_rivals_discarded_card_and_no_live_one_at_a_shared_screen(designer):
    seats = [{"name": "red"}, {"name": "blue"}]
    order = {"game": "nanoregent", "seats": seats, "position": COURT}
    id = designer.http.post("/api/tables", json=order | {"rules": {"table": {"gm": True}}}).json()[
        "id"
    ]
    for seat, titles in [
        ("red", ["A discarded plot"]),
        ("red", ["A played plot"]),
        ("blue", []),
        ("red", None),
        ("red", ["A live plot"]),
    ]:
        move = {"do": "declare", "edicts": [edict(title=t) for t in titles or ()]}
        move = {"do": "reveal"} if titles is None else move
        designer.http.post(f"/api/tables/{id}/moves", json={"by": seat, **move}).raise_for_status()

    moments = [designer.http.get(f"/tables/{id}/moment/record?step={n}") for n in range(9)]
    assert 403 in {each.status_code for each in moments}
    everything = "".join(each.text for each in moments)
    assert "A played plot" in everything
    assert not any(
        secret in everything for secret in ("A discarded plot", "A live plot", 'secret":')
    )


def test_a_branch_keeps_its_tables_options_and_a_second_press_makes_no_second(designer):
    seats = [{"name": "red"}, {"name": "blue", "bot": "easy"}]
    order = {"game": "colonise", "seats": seats, "dice": "watcher", "watcher": "Wren", **FACING}
    id = designer.http.post("/api/tables", json=order).json()["id"]
    record = designer.http.get(f"/tables/{id}/moment/record?step=0").json()
    assert (record["table"]["watcher"], record["table"]["bots"]) == ("Wren", {"blue": "easy"})

    sent = {"json": record, "headers": {"Idempotency-Key": "one press of the button"}}
    assert len({designer.http.post("/tables", **sent).json()["id"] for _ in range(2)}) == 1
    assert "Round 1" in words(designer.http.get("/").text).partition("What if")[2]
