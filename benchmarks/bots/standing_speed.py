"""Times a preview of standing orders, which is also all the work of carrying them out.

Run it with `python -m benchmarks.bots.standing_speed`. In each turn of a game between bots, the
first seat is given a governor for everything, recruits, rally points, and a journey for each army.
"""

import time
from contextlib import suppress
from itertools import product
from statistics import median

from crownlands import bot, new_match
from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.standing import edits, journeys, running
from crownlands.games.colonise.standing.orders import Orders
from crownlands.lab import scripting

ROUNDS = 40
SEATS = ["red", "blue", "green"]


def every_order(state: State) -> Orders:
    seat, orders = state.turn, Orders()
    changes: list[Json] = [{"do": "govern"}, {"do": "expand"}]
    for camp, _ in state.armies(seat):
        farthest = [*journeys.destinations(state, seat, camp.name)][-1:]
        changes += [{"do": "send", "from": camp.name, "to": goal} for goal in farthest]
    realm = state.realm(seat)
    for place in realm:
        changes.append({"do": "recruit", "province": place.name, "unit": "warrior", "count": 1})
        changes.append({"do": "rally", "province": place.name, "to": realm[0].name})
    for change in changes:
        with suppress(IllegalMove):
            orders = edits.edit(state, seat, orders, change)
    return orders


def grid(rows: int, columns: int) -> Json:
    """A map on which each inland Province has six neighbours."""
    cells = set(product(range(rows), range(columns)))
    pairs = [
        ((r, c), (r + dr, c + dc)) for r, c in sorted(cells) for dr, dc in ((0, 1), (1, 0), (1, 1))
    ]
    return {"borders": [[f"{r}-{c}" for r, c in pair] for pair in pairs if pair[1] in cells]}


def measure(name: str, island: str | Json, rules: str) -> None:
    match = new_match("colonise", SEATS, seed=0, rules=rules, map=island)
    bots = {seat: bot("colonise", seed=0) for seat in SEATS}
    times: list[float] = []
    most = 0
    while not match.over and len(times) < ROUNDS:
        if (seat := match.awaiting[0]) != "dice":
            match.play(bots[seat].choose(match.seen_by(seat)))
            continue
        match.roll()
        assert isinstance(match.engine, Colonise)
        if match.awaiting == SEATS[:1]:
            state = match.engine.field
            orders, began = every_order(state), time.process_time()
            most = max(most, len(running.preview(state, state.turn, orders).steps))
            times.append(1000 * (time.process_time() - began))
    scripting.row(name, rules, most, f"{median(times):.1f}", f"{max(times):.1f}")


def main() -> None:
    columns = "Map", "Rules", "Most moves", "Median CPU ms", "Worst"
    scripting.heading("A preview of standing orders", *columns)
    for rules in ("balanced", "frontiers"):
        measure("High Kingdom", "high-kingdom", rules)
        measure("200 Provinces", grid(10, 20), rules)


if __name__ == "__main__":
    main()
