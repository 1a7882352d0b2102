import pytest

from crownlands import catalog
from crownlands.atlas.islands import NAMES
from crownlands.games.colonise.engine import formulas
from tests.saved_games import make_move
from tests.terminal.rigs import moves, said, sit, table

LINE = {"borders": [["Ashby", "Brook"], ["Brook", "Crag"]]}
RICH = dict.fromkeys(("gold", "food", "wood", "stone"), 30)


def facing(service, theirs=2, **order):
    provinces = {
        "Ashby": {"owner": "Ann", "buildings": {"castle": 1, "library": 1}},
        "Brook": {"owner": "Ann", "army": {"units": {"warrior": 4, "settler": 1}}},
        "Crag": {
            "owner": "Bob",
            "buildings": {"castle": 1},
            "army": {"units": {"warrior": theirs}},
        },
    }
    position = {"provinces": provinces, "realms": {"Ann": RICH}}
    return table(service, "colonise", map=LINE, position=position, **order)


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["build farm brook"], {"do": "build", "province": "Brook", "building": "farm"}),
        (["1", "walls"], {"do": "build", "province": "Ashby", "building": "walls"}),
        (["s archers 2"], {"do": "summon", "province": "Ashby", "unit": "archer", "count": 2}),
        (["up castle", ""], {"do": "upgrade", "province": "Ashby", "building": "castle"}),
        (["buy stone 3"], {"do": "buy", "resource": "stone", "count": 3}),
        (["m ash 2 war"], {"do": "move", "from": "Brook", "to": "Ashby", "units": {"warrior": 2}}),
        (["resign", "", "e"], {"do": "end"}),
    ],
)
def test_a_common_move_takes_a_line_or_two(service, lines, move):
    id = facing(service)
    sit(service, id, lines)
    assert moves(service, id) == [{"by": "Ann", **move}]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("settle", "No Settler of yours is ready"),
        ("build walls brook", "Castle"),
        ("end now", "'now' was left over"),
        ("move ashby 5 warriors", "The most for Warrior is 4, not 5."),
        ("move crag settler", "only troops may enter it"),
        ("undo", "There is nothing to undo."),
    ],
)
def test_a_refused_order_is_explained_and_changes_nothing(service, line, reason):
    id = facing(service)
    assert reason in said(service, id, line).partition(f"> {line}")[2]
    assert moves(service, id) == []


def test_a_forecast_comes_before_a_fight_and_comes_true(service):
    before, _, after = said(service, facing(service), "move", "crag", "all", "yes").partition(
        "> yes"
    )
    assert "Attack and win: Bob’s, battle 4 to 2, siege 8 to 5" in before
    assert "Siege: begins, 8 to 5. Hold it for 3 turns" in before
    assert "Ann won a battle in Crag, 4 to 2" in after
    assert "Ann laid siege to Crag" in after


def test_a_forecast_names_the_heroes_who_die_with_an_abandoned_siege(service):
    camp = {"owner": "Ann", "units": {"archer": 1, "lord": 1, "marshal": 1}}
    provinces = {
        "Ashby": {"owner": "Ann"},
        "Brook": {"owner": "Bob", "army": camp, "siege": {"turns": 0, "from": "Ashby"}},
        "Crag": {"owner": "Bob", "army": {"units": {"warrior": 2}}},
    }
    id = table(service, "colonise", map=LINE, position={"provinces": provinces})
    told = said(service, id, "move crag 1 archer")
    assert "gives up your siege of Brook, and a Lord and a Marshal will be lost" in told


def test_a_last_turn_is_announced(service):
    id = facing(service, rules={"game": {"round_limit": 1}})
    assert "The game ends before your next turn." in said(service, id)


def test_enter_does_not_send_an_army_to_its_defeat(service):
    id = facing(service, theirs=9)
    assert "Battle: you lose, 4 to 9. It costs" in said(service, id, "move crag all", "")
    assert moves(service, id) == []


def test_a_winner_may_withdraw(service):
    assert "Ann withdrew to Brook" in said(service, facing(service), "move crag all", "withdraw")


def test_the_build_menu_says_how_long_the_engine_takes_in_each_place(service, monkeypatch):
    turns = {"Ashby": 4, "Brook": 2}
    monkeypatch.setattr(formulas, "build_turns", lambda state, place, kind: turns[place.name])
    told = sit(service, facing(service), ["build", "farm"], plain=True)
    assert "Farm: 1 wood, takes 4 turns: 1 food a turn" in told
    assert "Brook: 1 wood, takes 2 turns" in told


def test_undo_takes_back_the_last_order(service):
    id = facing(service)
    assert "Taken back: the Farm." in said(service, id, "b mine ash", "b farm", "undo")
    assert [move["building"] for move in moves(service, id)] == ["mine"]


def test_advice_is_played_only_when_it_is_accepted(service):
    id = facing(service)
    advice = catalog.part(catalog.game("colonise").advisor)(
        service.open(id).state.match.seen_by("Ann")
    )
    assert advice.why in said(service, id, "advice", "no")
    assert moves(service, id) == []
    sit(service, id, ["advice", ""])
    assert moves(service, id) == [advice.move]


def test_a_watcher_types_the_die_or_lets_the_table_roll(service):
    id = facing(service, dice="watcher")
    told = said(service, id, "end", "7", "1 2", "2", "end", "")
    assert "never shows '7'" in told
    assert "the roll needs 1" in told
    assert "Bob rolled 2: Bandits" in told
    rolls = [entry for entry in service.open(id).state.history.line if entry.by == "dice"]
    assert [roll.verified for roll in rolls] == [False, True]


def test_an_answer_to_a_question_that_has_passed_is_not_played(service):
    id = facing(service)

    def late():
        make_move(service.open(id), "Ann", {"do": "end"})
        return "end"

    assert "The game has moved on" in said(service, id, late)
    assert service.open(id).state.match.awaiting == ["Bob"]


def test_the_end_is_told(service):
    assert "Bob won the game. The end" in said(service, facing(service), "resign yes")


@pytest.mark.parametrize("island", NAMES)
def test_every_province_is_named_on_the_map_within_80_columns(service, island):
    printed = sit(service, table(service, "colonise", map=island), [])
    drawn = printed.partition("(ruler)")[0]
    assert [name for name in catalog.board(island).provinces if name not in drawn] == []
    assert max(map(len, printed.splitlines())) <= 80


def test_a_large_realm_is_listed_in_full_only_on_request(service):
    *ours, theirs = catalog.board().provinces
    provinces = {name: {"owner": "Ann"} for name in ours}
    provinces[theirs] = {"owner": "Bob", "army": {"units": {"archer": 3}}}
    id = table(service, "colonise", position={"provinces": provinces})
    brief, _, full = said(service, id, "board").partition("> board")
    assert f"{theirs} Bob 3 Archers" in brief
    assert [(name in brief, name in full) for name in ours] == [(False, True)] * len(ours)


def test_plain_mode_speaks_in_sentences(service):
    lines = sit(service, facing(service), ["map", "build"], plain=True).splitlines()
    assert "Crag: held by Bob; buildings Castle; army 2 Warriors." in lines
    assert "Brook: held by Ann; borders Ashby and Crag." in lines
    assert "3, Farm: 1 wood: 1 food a turn" in lines
    assert not any("  " in line or "─" in line for line in lines)
