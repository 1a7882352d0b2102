"""The largest maps, rulesets, positions and records that a server takes."""

from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import combinations, cycle, islice
from typing import Any

import crownlands
from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import MAX_BORDERS, MAX_PROVINCES
from crownlands.core.maps.geometry import MAX_DRAWN
from crownlands.games.colonise.engine.ruleset import MAX_KINDS
from crownlands.tables.log.capacity import MAX_ENTRIES, check_start

Json = dict[str, Any]

SEATS = ["red", "blue", "green", "gold", "grey", "pink", "teal", "plum"]
ASPECTS, STATS = 1000, 20


def _names(word: str, count: int) -> list[str]:
    return [f"{word}{n}" for n in range(count)]


def grid() -> Json:
    """The most Provinces that are drawn, as borders alone."""
    names = _names("p", MAX_DRAWN)
    across = [(names[n], names[n + 1]) for n in range(MAX_DRAWN - 1) if n % 20 != 19]
    return {"borders": across + list(zip(names, names[20:], strict=False))}


def dense() -> Json:
    """The most Provinces that are drawn, each bordering all the others."""
    return {"borders": list(combinations(_names("p", MAX_DRAWN), 2))}


def wide() -> Json:
    """The most Provinces and borders. Only programs can play on it."""
    names, reach = _names("p", MAX_PROVINCES), MAX_BORDERS // MAX_PROVINCES
    pairs = ((n, n - step) for n in range(MAX_PROVINCES) for step in range(1, reach + 1))
    return {"borders": [(names[one], names[other]) for one, other in pairs]}


def field_rules(kinds: int = MAX_KINDS, goods: int = MAX_KINDS, breadth: int = 1) -> Json:
    """Colonise with so many kinds of each thing and so many resources, `breadth` to a cost."""
    resources = _names("r", goods - 4)

    def cost(n: int) -> Json:
        return dict.fromkeys(islice(cycle(resources), n, n + breadth), 1)

    def each(word: str, standard: int) -> Iterator[tuple[int, str]]:
        return enumerate(_names(word, kinds - standard))

    return {
        "game": {"max_seats": len(SEATS), "die": 100},
        "start": dict.fromkeys(resources, 5),
        "prices": {name: {"gold": 3} for name in resources},
        "buildings": {
            name: {"cost": cost(n), "turns": 1, "max_level": 3, "produces": cost(n + 1)}
            for n, name in each("b", 8)
        },
        "units": {
            name: {"role": "troop", "cost": cost(n), "attack": n} for n, name in each("u", 5)
        },
        "problems": {
            name: {"faces": [n + 4], "lose_one_in": {"gold": 9}} for n, name in each("x", 3)
        },
    }


def field_position(board: Json, rules: Json | None = None, kinds: int = 0) -> Json:
    """Every Province owned, with a Castle, an army, and that many more kinds of each."""
    provinces = dict.fromkeys(name for border in board["borders"] for name in border)
    seats = SEATS if rules else SEATS[:2]
    works = {"castle": 1} | dict.fromkeys(islice((rules or {}).get("buildings", ()), kinds), 1)
    units = {"warrior": 3} | dict.fromkeys(islice((rules or {}).get("units", ()), kinds), 2)
    stock = dict.fromkeys([*(rules or {}).get("start", ()), "gold", "wood", "stone", "food"], 10**4)
    return {
        "realms": dict.fromkeys(seats, stock),
        "provinces": {
            name: {"owner": seat, "buildings": works, "army": {"units": units}}
            for name, seat in zip(provinces, cycle(seats))
        },
    }


def court_rules() -> Json:
    stats = ["might", "commerce", "science", "diplomacy", *_names("s", STATS - 4)]
    return {"setup": {"stats": stats}, "edicts": {"per_month": 10}, "roll": {"dice": 20}}


def court_position(aspects: int = ASPECTS, cities: int = 0) -> Json:
    country: Json = {
        "stats": dict.fromkeys(("might", "commerce", "science", "diplomacy"), 1000),
        "aspects": dict.fromkeys(_names("Aspect ", aspects), 3),
    }
    holdings = {"territory": cities, "resources": 1000, "cities": [2] * cities} if cities else {}
    return {"countries": dict.fromkeys(SEATS, country | holdings)}


def order(game: str, seats: list[str] = SEATS, **fields: object) -> Json:
    """A body for `POST /api/tables`."""
    return {"game": game, "seats": [{"name": seat} for seat in seats], **fields}


def _fullest(order_of: Callable[[int], Json], most: int) -> Json:
    """The order for the highest number, up to `most`, from which a table may start."""

    def is_refused(number: int) -> bool:
        given = order_of(number)
        setup = setups.arrange(given["game"], SEATS, *map(given.get, ("rules", "map", "position")))
        try:
            check_start(setup, setup.game.start(setup))
        except InvalidRecord:
            return True
        return False

    return order_of(bisect(range(1, most + 1), False, key=is_refused))


def _field(held: int) -> Json:
    rules = field_rules(breadth=MAX_KINDS)
    return order(
        "colonise", map=dense(), rules=rules, position=field_position(dense(), rules, held)
    )


def _court(aspects: int) -> Json:
    return order("nanoregent", rules=court_rules(), position=court_position(aspects, cities=20))


def _regency(aspects: int) -> Json:
    field = _field(held=5)
    rules = {"colonise": field["rules"], "nanoregent": court_rules()}
    position = field["position"] | court_position(aspects)
    return order("regency", map=dense(), rules=rules, position=position)


def _owned(board: Json) -> Json:
    return order("colonise", SEATS[:2], map=board, position=field_position(board))


ORDERS: dict[str, Callable[[], Json]] = {
    "dense map": lambda: _owned(dense()),
    "wide map": lambda: _owned(wide()),
    "full field": lambda: _fullest(_field, MAX_KINDS),
    "full court": lambda: _fullest(_court, ASPECTS),
    "full Regency": lambda: _fullest(_regency, ASPECTS),
}
"""A table at each of the limits."""


def scenario(game: str) -> Json:
    """The file of a scenario with the fullest court, or the most Provinces, all owned."""
    start = ORDERS["full court"]() if game == "nanoregent" else _owned(grid())
    seats = [seat["name"] for seat in start["seats"]]
    if game == "regency":
        country = court_position(100)["countries"]["red"]
        start["position"]["countries"] = dict.fromkeys(seats, country)
    return start | {"format": 1, "game": game, "seats": seats, "scenario": {"title": "Largest"}}


def rout() -> Json:
    """The order for a table at which a bot has one bare Province left, and so offers to yield."""
    board = grid()
    strong = {"owner": "red", "buildings": {"castle": 1}, "army": {"units": {"warrior": 8}}}
    *held, last = dict.fromkeys(name for border in board["borders"] for name in border)
    provinces = dict.fromkeys(held, strong) | {last: {"owner": "blue"}}
    position = {"round": 9, "provinces": provinces, "realms": {"red": {"gold": 50}}}
    seats = [{"name": "red"}, {"name": "blue", "bot": "easy"}]
    return {"game": "colonise", "seats": seats, "map": board, "position": position}


def played(game: str, seats: list[str], rules: Json, level: str = "normal") -> Json:
    """The record of a whole game between bots."""
    match = crownlands.new_match(game, seats, rules=rules, seed=1)
    bots = {seat: crownlands.bot(game, level, seed=n) for n, seat in enumerate(seats)}
    while not match.over:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bots[seat].choose(match.seen_by(seat)))
    return match.record()


def first_castles() -> Json:
    """An ordinary start on the usual island."""
    provinces = catalog.board().provinces
    homes = zip((provinces[0], provinces[-1]), SEATS, strict=False)
    stock = {"wood": 5, "stone": 5, "gold": 10, "food": 2}
    return {
        "realms": dict.fromkeys(SEATS[:2], stock),
        "provinces": {at: {"owner": seat, "buildings": {"castle": 1}} for at, seat in homes},
    }


def longest_game(moves: int = MAX_ENTRIES - 1000) -> Json:
    """The record of a finished game of Colonise, of about that many moves."""
    start = crownlands.new_match("colonise", SEATS[:2], rules={"game": {"round_limit": moves // 4}})
    record = start.record()
    match = crownlands.load(record | {"position": field_position(record["map"])})
    while not match.over:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play({"by": seat, "do": "end"})
    return match.record()


def reseals(count: int = 400) -> Json:
    """A record in which one seat of the largest court seals its cards again and again."""
    moves = [{"by": "red", "do": "declare", "edicts": []}] * count
    start = crownlands.new_match("nanoregent", SEATS).record()
    return start | {"position": court_position(), "moves": moves}
