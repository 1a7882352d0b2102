import subprocess
import sys

import pytest

from crownlands import InvalidRecord, catalog
from crownlands.tables.access.grants import TERMINAL
from crownlands.terminal import starting
from crownlands.terminal.starting import PlayOptions
from tests.terminal.rigs import prompter_of, sit, table


def order(game="nanoregent", **wishes):
    return starting.order_for(catalog.game(game), PlayOptions(**wishes))


@pytest.mark.parametrize(
    ("wishes", "seats"),
    [
        ({}, "Rowan Halcyon=normal Linden=normal Gareth=normal"),
        ({"bots": "hard"}, "Rowan Halcyon=hard"),
        ({"bots": "easy,turtle", "players": 4}, "Rowan Halcyon=easy Linden=turtle Gareth=turtle"),
        ({"seats": "Ann, Bob"}, "Ann Bob"),
        ({"seats": "Cy=hard,halcyon", "players": 3}, "Cy=hard halcyon Linden=normal"),
    ],
)
def test_seats_are_people_unless_they_name_a_bot(wishes, seats):
    made = order(**wishes).seats
    assert " ".join(f"{s.name}={s.bot}" if s.bot else s.name for s in made) == seats


def test_rules_go_on_top_of_a_twelve_month_episode():
    rules = order(rules="gentle", changes=["setup.stat_points=9"], seats="Ann,Bob=gm").rules
    assert (rules["end"]["months"], rules["setup"]["stat_points"]) == (12, 9)
    assert rules["table"]["gm"]


@pytest.mark.parametrize(
    ("game", "change", "told"),
    [
        ("regency", "nanoregent.end.months=2", "nanoregent.end.months has no effect in Regency."),
        ("colonise", "prices.wood.gold=0", "An endless loop"),
        ("nanoregent", "end.months=2", "only their own Aspects and their opponent’s"),
    ],
)
def test_a_new_table_says_what_its_rules_will_do(game, change, told):
    assert told in starting.rules_in_words(catalog.game(game), PlayOptions(changes=[change]))


@pytest.mark.parametrize(
    ("wishes", "reason"),
    [
        ({"game": "colonise", "gm": True}, "Colonise has no game master"),
        ({"bots": "easy,easy", "players": 2}, "more than 2 players"),
        ({"bots": "nowhere:Bot"}, "did not load"),
        ({"rules": "gentel"}, "Did you mean 'gentle'"),
    ],
)
def test_a_bad_wish_names_its_cause(wishes, reason):
    with pytest.raises(InvalidRecord, match=reason):
        order(**wishes)


def test_a_saved_table_is_found_by_its_id_or_as_the_latest_or_from_a_list(service):
    older, newer, finished = (table(service, game) for game in ("colonise", "regency", "colonise"))
    sit(service, finished, ["", "", "resign yes"])
    assert starting.find(service.store, "latest", None) == newer
    assert starting.find(service.store, "latest", "colonise") == older
    assert starting.find(service.store, older[:10].upper(), None) == older
    assert starting.pick(prompter_of(["2"])[0], service.store) == older
    assert starting.pick(prompter_of(["nano"])[0], service.store) is catalog.game("nanoregent")
    with pytest.raises(InvalidRecord, match="That table plays Regency"):
        starting.find(service.store, newer, "colonise")
    with pytest.raises(InvalidRecord, match="There is no table 'zz'"):
        starting.find(service.store, "zz", None)


def test_the_servers_owner_finds_a_terminals_table_and_holds_its_seats(service):
    id = service.create(order("colonise", seats="Ann,Bob"), TERMINAL).id
    service.store.tokens.add_owner("the owner")
    [glance] = service.tables_for("the owner", 0, 1)
    credentials = service.browser_credentials(glance.row, glance.options, "the owner")
    assert (glance.row.id, service.open(id).state.access(credentials).roles) == (id, ("Ann", "Bob"))
    assert service.tables_for("a stranger", 0, 1) == []


def test_help_imports_no_engine():
    code = "import sys, crownlands.cli; print(*(m for m in sys.modules if 'crownlands' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["crownlands", "crownlands.cli"]
