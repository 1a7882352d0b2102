"""Standing orders given at random, under rulesets drawn at random, among moves made by hand."""

import json
from collections import Counter
from random import Random

import pytest

import crownlands
from crownlands.games.colonise.standing import table
from crownlands.games.colonise.standing.orders import read
from crownlands.games.colonise.standing.wording import lines
from tests.games.colonise.rulesets import draw

PEACEFUL = {"marched", "settled", "began", "upgraded", "bought", "summoned", "abandoned"}


def any_edit(rng, state, seat, orders):
    anywhere, home = rng.choice(state.places).name, rng.choice(state.realm(seat)).name
    journey = rng.choice([0, *(each.id for each in read(orders).journeys)])
    work = {"building": rng.choice(list(state.rules.buildings)), "level": rng.choice([1, 1, 2])}
    unit = rng.choice(list(state.rules.units))
    edits = [
        {"do": rng.choice(["go_on", "go_on", "halt"]), "journey": journey},
        {"do": rng.choice(["queue", "queue", "unqueue"]), "province": home, **work},
        {"do": "govern", "province": rng.choice([None, home]), "on": rng.random() < 0.7},
        {"do": "expand", "on": rng.random() < 0.7},
        {"do": "reserve", "goods": {rng.choice(list(state.stocks[seat])): rng.randint(0, 6)}},
        {"do": "rally", "province": home, "to": anywhere},
        {"do": "recruit", "province": home, "unit": unit, "count": rng.randint(0, 2)},
    ]
    for camp, army in state.armies(seat)[:4]:
        part = {kind: rng.randint(1, count) for kind, count in army.units.items()}
        send = {"do": "send", "from": camp.name, "to": anywhere, "settle": rng.random() < 0.3}
        edits.append(send | {"units": rng.choice([None, part])})
    return rng.choice(edits)


def play(match, seed, rounds=12):
    """Checks each turn of the first seat, and counts the events that its orders caused."""
    seat, rng, orders, caused = match.seats[0], Random(seed), {}, Counter()
    bots = {each: crownlands.bot(match.setup.game.name, seed=seed) for each in match.seats}
    while not match.over and match.engine.field.round <= rounds:
        mover = match.awaiting[0]
        if mover == "dice":
            match.roll()
            continue
        seen = match.seen_by(mover)
        move = bots[mover].choose(seen)
        if mover == seat and match.engine.field.phase == "act":
            if move["do"] == "end" or rng.random() < 0.25:
                for _ in range(5):
                    try:
                        edit = any_edit(rng, match.engine.field, seat, orders)
                        orders = table.revised(seen, orders, edit)
                    except crownlands.IllegalMove:
                        continue
                orders = carry_out(match, seat, json.loads(json.dumps(orders)), caused)
                move = {"by": seat, "do": "end"}
            orders = table.after_move(seen, orders, move)
        match.play(move)
    return caused


def carry_out(match, seat, orders, caused):
    before = match.state()
    plan = table.carry_out(match.seen_by(seat), orders)
    assert table.carry_out(match.seen_by(seat), orders) == plan
    assert all(line.text for line in lines(match.engine.field, seat, read(orders)))
    assert match.state() == before
    for move in plan.moves:
        caused.update(event.kind for event in match.advance(match.engine.read(move)))
    again = table.carry_out(match.seen_by(seat), plan.orders)
    assert (again.moves, again.stops) == ([], [])
    caused["stop"] += len(plan.stops)
    return again.orders


@pytest.mark.slow
def test_orders_move_legally_and_never_start_a_fight_or_a_siege():
    caused = sum((play(draw(seed).match(seed), seed) for seed in range(18)), Counter())

    assert caused.keys() - {"stop"} <= PEACEFUL
    assert min(caused[kind] for kind in ("marched", "began", "summoned", "stop")) > 10


def test_they_do_the_same_in_regencys_field():
    match = crownlands.new_match("regency", ["red", "blue"], seed=1, rules="frontiers")

    caused = play(match, seed=1, rounds=8)

    assert {"began", "marched"} <= caused.keys() - {"stop"} <= PEACEFUL
