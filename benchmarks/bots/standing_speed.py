"""Times a preview of standing orders, which is also all the work of carrying them out.

Run it with `python -m benchmarks.bots.standing_speed`. Two rich realms each hold two fifths of the
map, with a Castle and an army in every other Province. One has every order that it can be given.
"""

import time
from contextlib import suppress
from itertools import product

import crownlands
from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.standing import edits, running
from crownlands.games.colonise.standing.orders import Orders
from crownlands.lab import scripting

LAPS = 5


def late_game(rows: int, columns: int, rules: str) -> State:
    """A position on a map where each inland Province has six neighbours."""
    names = {(r, c): f"{r}-{c}" for r, c in product(range(rows), range(columns))}
    borders = [
        [name, names[onward]]
        for (r, c), name in names.items()
        for onward in ((r, c + 1), (r + 1, c), (r + 1, c + 1))
        if onward in names
    ]
    provinces: Json = {}
    for (r, c), name in names.items():
        if not 0.4 <= c / columns < 0.6:
            provinces[name] = {"owner": "red" if c < columns / 2 else "blue"}
            if (r + c) % 2:
                army = {"units": {"warrior": 5, "settler": 1}}
                provinces[name] |= {"buildings": {"castle": 1, "library": 1}, "army": army}
    stock = dict.fromkeys(("gold", "food", "wood", "stone"), 10 * len(names))
    position = {"phase": "act", "round": 30, "provinces": provinces, "realms": {"red": stock}}
    match = crownlands.new_match("colonise", ["red", "blue"], rules=rules, map={"borders": borders})
    engine = crownlands.load(match.record() | {"position": position}).engine
    assert isinstance(engine, Colonise)
    return engine.field


def every_order(state: State) -> Orders:
    orders, goal = Orders(), state.realm("blue")[0].name
    changes: list[Json] = [{"do": "govern"}, {"do": "expand"}]
    for camp, _ in state.armies("red"):
        changes += [
            {"do": "send", "from": camp.name, "to": goal, "units": {"warrior": 5}},
            {"do": "recruit", "province": camp.name, "unit": "warrior", "count": 1},
            {"do": "rally", "province": camp.name, "to": goal},
        ]
    for change in changes:
        with suppress(IllegalMove):
            orders = edits.edit(state, "red", orders, change)
    return orders


def main() -> None:
    columns = "Provinces", "Rules", "Journeys", "Moves", "CPU ms"
    scripting.heading("A preview of standing orders", *columns)
    for rules, size in product(("balanced", "frontiers"), ((3, 10), (10, 20))):
        state = late_game(*size, rules)
        orders, began = every_order(state), time.process_time()
        moves = [len(running.preview(state, "red", orders).steps) for _ in range(LAPS)]
        ms = 1000 * (time.process_time() - began) / LAPS
        scripting.row(len(state.places), rules, len(orders.journeys), moves[0], f"{ms:.0f}")


if __name__ == "__main__":
    main()
