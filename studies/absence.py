"""Bot playtests of what a player loses by being away once the cards are sealed.

`normal` writes every seat's cards. One seat's later questions are answered in each of three ways,
in the same seeded games, and that seat takes each place in turn.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product
from multiprocessing import Pool

import crownlands
from crownlands import catalog
from crownlands.core.match import Seen
from crownlands.core.shapes import Json
from crownlands.lab.analysis.stats import wilson
from crownlands.lab.scripting import heading, in_percent, options, row

SEATS = ("red", "blue", "green", "gold")
MONTHS = {"end": {"months": 12}}
TABLES: dict[str, tuple[str, int, Json | str, str]] = {
    "duel": ("nanoregent", 2, MONTHS, "normal"),
    "four": ("nanoregent", 4, MONTHS, "normal"),
    "four, with invaders": ("nanoregent", 4, MONTHS, "invader"),
    "saga": ("nanoregent", 4, "saga", "normal"),
    "regency": ("regency", 2, "balanced", "normal"),
}
"""The game, its seats, its rules and the rivals' bot."""
WAYS = ("normal", "default", "allowing")


def answer(way: str, game: str, seen: Seen, choose: Callable[[Seen], Json]) -> Json:
    """The seat's move: the bot's, but for the questions that this way answers."""
    defence = catalog.part(f"crownlands.games.{game}.defence")
    if way == "default" and defence.covers(seen):
        return dict(defence.answer(seen, {}))
    if way == "allowing" and "allow" in seen.ask().options:
        return {"by": seen.seat, "do": "allow"}
    return choose(seen)


def play(table: str, way: str, seed: int) -> Counter[str]:
    """The seat's share of the win, and how many Edicts aimed at it were revealed and succeeded."""
    game, count, rules, rival = TABLES[table]
    seats, seat = list(SEATS[:count]), SEATS[seed % count]
    if game == "nanoregent":
        rules = crownlands.new_match(game, seats, rules=rules).record()["rules"] | MONTHS
    match = crownlands.new_match(game, seats, rules=rules, seed=seed)
    bots = {
        each: crownlands.bot(game, "normal" if each == seat else rival, seed=seed * count + place)
        for place, each in enumerate(seats)
    }
    while not match.over:
        if (role := match.awaiting[0]) == "dice":
            match.roll()
        else:
            manner = way if role == seat else "normal"
            match.play(answer(manner, game, match.seen_by(role), bots[role].choose))
    aimed = [e for e in match.state()["chronicle"] if e["edict"].get("target") == seat]
    result = Counter(aimed=len(aimed), succeeded=sum(e["result"] == "success" for e in aimed))
    result["twelfths"] = 12 // len(match.winners) if seat in match.winners else 0
    return result


def main() -> None:
    parser = options(__doc__, games=200)
    parser.add_argument("--table", choices=TABLES, action="append")
    given = parser.parse_args()
    columns = "Table", "Answered by", "Wins, %", "Edicts aimed at it", "Of which succeed, %"
    heading("One seat’s results, by what answers for it", *columns)
    seeds = range(given.seed, given.seed + given.games)
    with Pool(given.jobs) as pool:
        for table, way in product(given.table or TABLES, WAYS):
            total = sum(pool.map(partial(play, table, way), seeds), Counter[str]())
            wins = in_percent(wilson(total["twelfths"] / 12, given.games))
            succeeding = round(100 * total["succeeded"] / max(1, total["aimed"]))
            row(table, way, wins, total["aimed"], succeeding)


if __name__ == "__main__":
    main()
