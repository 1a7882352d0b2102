"""Named lands and Cities follow the engine's counts."""

from itertools import product
from random import Random

import msgspec
import pytest

import crownlands
from crownlands.core.records.annotations import seat_of
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.history import carrying
from crownlands.games.nanoregent.history.lands import Lands, Names
from crownlands.games.nanoregent.history.months import Annals
from crownlands.games.nanoregent.history.transfers import CHARTED
from tests.games.nanoregent.rulesets import SAGA, draw

OPEN = SAGA | {"table": {"gm": True}, "edicts": SAGA["edicts"] | {"holdings": ["territory"]}}


class Game:
    def __init__(self, countries=None, rules=OPEN, seats=("red", "blue"), carried=None):
        position = countries and {"countries": countries}
        self.match = crownlands.new_match(
            "nanoregent", seats, seed=1, rules=rules, position=position
        )
        self.annals = Annals.begin(self.state, carried)
        self.check()

    @property
    def state(self):
        return court_of(self.match.engine)

    @property
    def realms(self):
        return self.annals.lands.realms

    def play(self, **move):
        events = self.match.advance(self.match.engine.read(move))
        self.annals = self.annals.after(move, events, lambda: self.state)
        self.check()

    def edict(self, **fields):
        """Red's edict succeeds, and the month ends. Gives what it moved."""
        edict = {"title": "Go", "points": {"might": 4}} | fields
        self.play(by="red", do="declare", edicts=[edict])
        self.play(by="blue", do="declare", edicts=[])
        self.play(by="red", do="reveal", edict=0)
        if "target" in fields:
            self.play(by="blue", do="allow")
        self.play(by="dice", do="roll", faces=[1, 1, 1, 1])
        return [each for h in self.annals.past[-1].happenings for each in h.transfers]

    def check(self):
        lands = self.annals.lands
        for seat, country in self.state.countries.items():
            realm = lands.realms[seat]
            assert (realm.territory, realm.city_count) == (country.territory, len(country.cities))
            assert 0 <= realm.far_cities <= realm.far_lands
            assert len(realm.open_lands()) == len(realm.lands) - len(realm.cities)
        held = [land for realm in lands.realms.values() for land in realm.lands]
        assert sorted(p.key for p in held + lands.waste()) == sorted(p.key for p in lands.charted)
        assert len({land.plot for land in lands.charted}) == len(lands.charted)
        places = [*lands.charted, *(c for realm in lands.realms.values() for c in realm.cities)]
        assert len({p.name for p in places}) == len({p.key for p in places}) == len(places)


def country(territory, cities=0):
    return {"stats": {"might": 20}, "territory": territory, "cities": [9] * cities}


@pytest.mark.parametrize("seed", range(16))
def test_lands_agree_with_the_engine_and_move_only_by_transfers(seed):
    rng, seats = Random(seed), ("red", "blue", "green")
    rules = draw(seed, months=6)
    rules["table"] = rules.get("table", {}) | {"gm": True}
    rules["edicts"] |= {"holdings": ["territory", "cities", "resources"]}
    rich = {seat: country(n := rng.choice([1, 3, 22, 90]), rng.randint(n - 1, n)) for seat in seats}
    game = Game(rich if seed % 2 else None, rules, seats)
    while not game.match.over:
        if (seat := game.match.awaiting[0]) == "dice":
            game.play(**msgspec.to_builtins(game.match.next_roll()))
        elif game.state.phase == "declare" and rng.random() < 0.3:
            pools = rng.choices(["territory", "cities"], k=4)
            changes = [{"pool": pool, "amount": rng.choice([-9, -1, 1, 2, 9])} for pool in pools]
            game.play(by="gm", do="announce", title="Upheaval", changes=changes)
        else:
            game.play(**game.match.seen_by(seat).compose(lambda _, options: rng.choice(options)))
    for month in game.annals.months(game.state):
        holders = {p.key: s for s, r in month.start.lands.realms.items() for p in r.lands}
        for moved in (t for each in month.happenings for t in each.transfers):
            if moved.place.kind == "land":
                assert holders.get(moved.place.key, moved.giver) == moved.giver
                holders[moved.place.key] = moved.taker
        for seat, realm in month.end.lands.realms.items():
            assert realm.territory == month.end.countries[seat].territory
            assert realm.city_count == len(month.end.countries[seat].cities)
            assert all(holders.get(land.key, seat) == seat for land in realm.lands)


def test_an_invasion_takes_the_land_at_stake_and_it_stays_where_it_is():
    game = Game({"red": country(2), "blue": country(3, 1)})
    stake = game.annals.lands.at_stake("blue", "red")

    [taken] = game.edict(outcome="territory", target="blue")
    game.edict(outcome="territory")

    assert (taken.place, taken.giver, taken.taker) == (stake, "blue", "red")
    assert stake in game.realms["red"].lands
    assert game.annals.lands.at_stake("red", "blue") == stake


def test_a_city_falls_with_the_land_in_which_it_was_founded():
    game = Game({"red": country(1), "blue": country(2, 2)})
    before = game.realms["blue"]

    taken, fallen = game.edict(outcome="territory", target="blue")

    assert (fallen.place, fallen.cause) == (before.city_in(taken.place), "fell")
    assert fallen.land == taken.place


def test_an_invader_who_burns_a_territory_keeps_the_land_that_it_took():
    game = Game({"red": country(2, 2), "blue": country(2)})

    taken, burned, moved = game.edict(
        outcome="territory", target="blue", points={"territory": 1, "might": 1}
    )

    assert taken.place in game.realms["red"].lands
    assert (burned.cause, moved.cause, moved.land) == ("burned", "moved", taken.place)


def test_a_gift_passes_a_land_and_a_burn_lays_one_waste():
    game = Game({"red": country(4), "blue": country(1)})
    changes = [
        {"country": "red", "pool": "territory", "amount": -1},
        {"country": "blue", "pool": "territory", "amount": 1},
    ]

    given, burned = game.edict(
        outcome="custom", target="blue", changes=changes, points={"territory": 1}
    )

    assert (given.giver, given.taker, given.cause) == ("red", "blue", "changed")
    assert (burned.taker, burned.cause) == (None, "burned")
    assert game.annals.lands.waste() == [burned.place]


def test_a_vast_country_still_loses_a_land_with_a_name():
    game = Game({"red": country(1000, 1000), "blue": country(1_000_000, 3)})

    [taken] = game.edict(outcome="territory", target="blue")

    assert taken.place in game.realms["red"].lands
    assert len(game.annals.lands.charted) < 50


def test_the_next_episode_keeps_who_holds_what_and_a_leavers_lands_lie_waste():
    first = Game({"red": country(2, 1), "blue": country(2)})
    first.edict(outcome="territory", target="blue")
    carried = carrying.read(carrying.written(first.annals.lands, {}))

    second = Game(
        {"red": country(3, 1), "green": country(2)}, seats=("green", "red"), carried=carried
    )

    assert sites(second.realms["red"].lands) == sites(first.realms["red"].lands)
    assert sites(second.annals.lands.waste()) == sites(first.realms["blue"].lands)
    assert {seat_of(land.key) for land in second.annals.lands.charted} == {"red", "green", None}


def sites(lands):
    return [(land.name, land.plot) for land in lands]


def test_a_realm_follows_its_country_to_a_seat_of_another_name():
    verrow = country(2, 1) | {"name": "Verrow"}
    first = Game({"red": verrow, "blue": country(2)})

    second = Game({"Ann": verrow, "blue": country(2)}, OPEN, ("Ann", "blue"), first.annals.lands)

    assert sites(second.realms["Ann"].lands) == sites(first.realms["red"].lands)
    assert Names(second.annals.lands).ruler("Ann") == first.realms["red"].ruler


def test_a_name_that_people_have_given_is_not_invented_again():
    countries = {"red": country(3), "blue": country(1)}
    ours = Game(countries).realms["red"].lands[2].name

    again = Game(countries, carried=Lands(reserved=(ours,)))

    assert ours not in again.annals.lands.named.values()


@pytest.mark.parametrize(
    "spoilt",
    [
        '{"realms": 3}',
        "[",
        '{"charted": [{"key": "land.1", "name": "A", "plot": [999, 0]}]}',
        pytest.param('{"named": {"ruler:red": "' + "R" * 999 + '"}}', id="a long name"),
    ],
)
def test_spoilt_lands_are_not_carried(spoilt):
    assert carrying.read(spoilt) is None


def test_the_greatest_events_name_only_so_many_lands():
    game = Game({"red": country(5000, 4990), "blue": country(3, 1)})

    for pool, amount in product(("territory", "cities"), (-20, 20, 20, -20)):
        changes = [{"pool": pool, "amount": amount}] * 15
        game.play(by="gm", do="announce", title="Upheaval", changes=changes)

    assert len(game.annals.lands.charted) == CHARTED


def test_a_fresh_start_has_the_names_that_were_held():
    game = Game({"red": country(2, 1), "blue": country(2)})
    [taken] = game.edict(outcome="territory", target="blue")
    names = Names(game.annals.lands, {taken.place.key: "My <b> Land", "ruler:red": "Ann"})

    fresh = Game({"red": country(3, 1), "blue": country(1)})
    again = Names(fresh.annals.lands, names.for_a_fresh_start())

    assert again.ruler("red") == "Ann"
    assert again.name(fresh.realms["red"].lands[-1]) == "My <b> Land"
