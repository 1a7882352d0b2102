"""Bot playtests of what a player loses by being away once the cards are sealed.

`normal` writes every seat's cards. One seat's later questions are answered in each of three ways,
in the same seeded games, and that seat takes each place in turn.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from statistics import mean, stdev

import crownlands
from crownlands import catalog
from crownlands.core.match import Seen
from crownlands.core.shapes import Json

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
WAYS = ("present", "default", "allows")


def answer(way: str, game: str, seen: Seen, choose: Callable[[Seen], Json]) -> Json:
    defence = catalog.part(f"crownlands.games.{game}.defence")
    if way == "default" and defence.covers(seen):
        return dict(defence.answer(seen, {}))
    if way == "allows" and "allow" in seen.ask().options:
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
            manner = way if role == seat else "present"
            match.play(answer(manner, game, match.seen_by(role), bots[role].choose))
    aimed = [e for e in match.state()["chronicle"] if e["edict"].get("target") == seat]
    result = Counter(aimed=len(aimed), succeeded=sum(e["result"] == "success" for e in aimed))
    result["sixtieths"] = 60 // len(match.winners) if seat in match.winners else 0
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--table", choices=TABLES, action="append")
    options = parser.parse_args()
    for table in options.table or TABLES:
        for way in WAYS:
            games = [play(table, way, seed) for seed in range(options.games)]
            wins, total = [each["sixtieths"] / 60 for each in games], sum(games, Counter())
            error = 1.96 * stdev(wins) / len(wins) ** 0.5
            print(
                f"{table:20} {way:8} wins {mean(wins):4.0%} ± {error:3.0%}; of {total['aimed']} "
                f"Edicts aimed at it, {total['succeeded'] / max(1, total['aimed']):4.0%} succeed",
                flush=True,
            )


if __name__ == "__main__":
    main()
