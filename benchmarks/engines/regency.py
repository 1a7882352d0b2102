"""What a month of Regency costs, against a Colonise round and a NanoRegent month.

All are played by `normal` bots through the public interface, in turn, so that they share whatever
else the machine is doing. The aim is a ratio of 2 at most.
"""

import argparse
import time
from collections import Counter

import crownlands
from crownlands.lab.scripting import positive

SEATS = ("red", "blue", "green")
RULES = {
    "colonise": {"game": {"round_limit": 36}},
    "nanoregent": {"end": {"months": 12}},
    "regency": {},
}
MOST = 2


def play(game: str, players: int, seed: int) -> tuple[float, int]:
    """CPU seconds, and the rounds or months that were played."""
    match = crownlands.new_match(game, SEATS[:players], seed=seed, rules=RULES[game])
    bots = {
        seat: crownlands.bot(game, "normal", seed=seed * len(SEATS) + index)
        for index, seat in enumerate(match.seats)
    }
    started = time.process_time()
    while awaited := match.awaiting:
        if (seat := awaited[0]) == "dice":
            match.roll()
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))
    seconds, state = time.process_time() - started, match.state()
    return seconds, state.get("round") or state.get("last_month") or state["month"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=positive, default=20, help="of each game, for each row")
    args = parser.parse_args()
    print("| Seats | Colonise round | NanoRegent month | Regency month | Ratio |")
    print("|---" * 5 + "|")
    ratios = []
    for players in (2, 3):
        seconds, periods = Counter(), Counter()
        for game in RULES:
            play(game, players, args.games)
        for seed in range(args.games):
            for game in RULES:
                took, length = play(game, players, seed)
                seconds[game] += took
                periods[game] += length
        field, court, both = (1000 * seconds[game] / periods[game] for game in RULES)
        ratios.append(both / (field + court))
        print(f"| {players} | {field:.2f} ms | {court:.2f} ms | {both:.2f} ms | {ratios[-1]:.2f} |")
    if max(ratios) > MOST:
        raise SystemExit(f"A month of Regency costs more than {MOST} times the two together.")


if __name__ == "__main__":
    main()
