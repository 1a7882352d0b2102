"""Times each feature through each interface, on small and large games, and lists the worst gaps.

A gap is a feature's CPU time against the least that it could take: an empty call through the same
interface, plus the same work in Python. The seed draws the maps and the games.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
from web import largest
from web.online_rig import CROWNLANDS, Server, serving

import crownlands
from crownlands.lab import scripting

Json = dict[str, Any]
Work = Callable[[], object]

SECONDS = 0.15
"""Of CPU time for each feature, since another process's clock ticks only every 0.01."""
WORST = 15
PLAYTEST_GAMES = 4


class Case(NamedTuple):
    """A finished game, and the same game near its end, when a seat is awaited."""

    name: str
    finished: Json
    late: Json
    move: Json
    """The next in the late game."""


class Timing(NamedTuple):
    """What one feature cost, and the least that it could, in CPU seconds."""

    interface: str
    feature: str
    case: str
    cost: float
    least: float


def cases(seed: int) -> dict[str, Callable[[], Json]]:
    """What makes the record of each finished game."""

    def field(rounds: int) -> Json:
        return {"game": {"round_limit": rounds, "max_seats": 6}}

    def court(months: int) -> Json:
        return {"end": {"months": months}}

    small, large = f"random:14:{seed}", f"random:60:{seed}"
    orders = {
        "small colonise": (2, field(12), small),
        "large colonise": (6, field(50), large),
        "small nanoregent": (3, court(6), None),
        "large nanoregent": (8, court(80), None),
        "small regency": (2, {"colonise": field(6)}, small),
        "large regency": (6, {"colonise": field(30)}, large),
    }

    def played(name: str, seats: int, rules: Json, map: str | None) -> Json:
        game = name.split()[1]
        match = crownlands.new_match(game, largest.SEATS[:seats], seed=seed, rules=rules, map=map)
        return play_out(match, seed).record()

    made = {name: partial(played, name, *order) for name, order in orders.items()}
    return {**made, "longest colonise": longest}


def longest() -> Json:
    """The longest game that a table takes, with one purchase near its end to time."""
    record = largest.longest_game()
    moves = record["moves"]
    at = next(n for n in range(len(moves) * 8 // 10, len(moves)) if moves[n]["do"] == "end")
    moves.insert(at, {"by": moves[at]["by"], "do": "buy", "resource": "wood"})
    return record


def play_out(match: crownlands.Match, seed: int) -> crownlands.Match:
    bots = {seat: crownlands.bot(match.setup.game.name, seed=seed) for seat in match.seats}
    while not match.over:
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bots[seat].choose(match.seen_by(seat)))
    return match


def case_of(name: str, record: Json) -> Case:
    """The late game stops before a move that a table lets its seat take back."""
    moves = record["moves"]
    start = {key: value for key, value in record.items() if key != "dice"}
    for at in range(len(moves) * 9 // 10, 0, -1):
        if moves[at]["do"] in ("build", "buy", "declare"):
            late = start | {"moves": moves[:at]}
            if not crownlands.load(late).engine.keeps_secrets():
                return Case(name, record, late, moves[at])
    raise SystemExit(f"The {name} game has no such move. Try another --seed.")


def cost(work: Work, clock: Callable[[], float]) -> float:
    """CPU seconds for one call. A quick first call is taken for a warm-up, and left out."""
    calls, start = 0, clock()
    work()
    if (first := clock() - start) > 2 * SECONDS:
        return first
    start, batch = clock(), 1
    while (spent := clock() - start) < SECONDS:
        for _ in range(batch):
            work()
        calls, batch = calls + batch, batch + batch // 2 + 1
    return spent / calls


def children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def server_cpu(server: Server) -> float:
    """Its workers' time too."""
    spent = sum(server.process.cpu_times()[:4])
    for worker in server.process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            spent += sum(worker.cpu_times()[:2])
    return spent


def in_python(case: Case) -> dict[str, Work]:
    record, match = case.finished, crownlands.load(case.late)
    game, seat, text = record["game"], match.awaiting[0], json.dumps(record)
    setup = {key: record.get(key) for key in ("game", "seats", "rules", "map")}
    return {
        "start": lambda: crownlands.new_match(**setup),
        "load": lambda: crownlands.load(json.loads(text)),
        "record": crownlands.load(record).record,
        "view": lambda: match.view(seat),
        "ask": lambda: match.seen_by(seat).ask(),
        "copy": match.copy,
        "move": lambda: match.copy().play(case.move),
        "imagine": lambda: match.seen_by(seat).imagine(1),
        "bot": lambda: crownlands.bot(game, seed=1).choose(match.seen_by(seat)),
        "play out": lambda: play_out(match.branch(bytes(32)), 1),
    }


def command(*words: object, typed: str = "") -> Work:
    line = [sys.executable, *CROWNLANDS, *map(str, words)]
    return partial(subprocess.run, line, input=typed.encode(), capture_output=True, check=True)


def on_the_command_line(case: Case, folder: Path, db: str) -> Iterator[tuple[str, Work, str]]:
    """Each feature, its work, and the Python features that it cannot do without."""
    (finished := folder / "finished.json").write_text(json.dumps(case.finished))
    (late := folder / "late.json").write_text(json.dumps(case.late))
    yield "replay --json", command("replay", finished, "--json"), "load"
    yield "replay", command("replay", finished), "load"
    yield "verify", command("verify", finished), "load"
    yield "tables", command("tables", "--db", db), "view"

    def back_up() -> None:
        command("backup", folder / "backup.db", "--db", db)()
        (folder / "backup.db").unlink()

    yield "backup", back_up, "load"
    games = (case.late["game"], "--from", late, "--jobs=1", f"--games={PLAYTEST_GAMES}")
    played = ", ".join(["load", *["play out"] * PLAYTEST_GAMES])
    yield "playtest --from", command("playtest", *games, "--report", folder / "page"), played
    yield "tournament --from", command("tournament", *games, "--bots=normal,mixed"), played


def over_http(case: Case, http: httpx.Client, id: str) -> Iterator[tuple[str, Work, str]]:
    api, seat = f"/api/tables/{id}", http.get(f"/api/tables/{id}").json()["view"]["awaiting"][0]
    order = {key: case.late.get(key) for key in ("game", "rules", "map")}
    order["seats"] = [{"name": name} for name in case.late["seats"]]
    over = http.post("/tables", json=case.finished).json()["id"]
    yield "new table", partial(http.post, "/api/tables", json=order), "start"
    yield "read", partial(http.get, api), "view"
    yield "setup", partial(http.get, f"{api}/setup"), ""
    yield "ask", partial(http.post, f"{api}/ask", json={"by": seat}), "ask"
    yield "record", partial(http.get, f"/api/tables/{over}/record"), "record"

    def move_and_undo() -> None:
        http.post(f"{api}/moves", json=case.move)
        http.post(f"/tables/{id}/undo", json={"by": case.move["by"]})

    yield "move and undo", move_and_undo, "move, copy"


def in_pages(case: Case, http: httpx.Client, id: str) -> Iterator[tuple[str, Work, str]]:
    table, seat = f"/tables/{id}", http.get(f"/api/tables/{id}").json()["view"]["awaiting"][0]
    file, step = json.dumps(case.finished).encode(), len(case.late["moves"]) // 3
    yield "inspect a file", partial(http.post, "/files/record", content=file), "load"
    yield "import", partial(http.post, "/tables", content=file), "load"
    yield "table", partial(http.get, table), "view"
    yield "redraw", partial(http.post, f"{table}/regions", json={}), "view"
    yield "replay a step", partial(http.get, f"{table}/regions?replay=1&step={step}"), "view"
    yield "log", partial(http.get, f"{table}/log"), "record"
    yield "players", partial(http.get, f"{table}/players?shown=panel"), ""
    yield "advice", partial(http.post, f"{table}/advice", json={"alone": seat}), "bot"
    yield "rulebook", partial(http.get, f"{table}/rulebook"), ""
    yield "Home", partial(http.get, "/"), ""
    game = case.late["game"]
    yield "new-table form", partial(http.get, f"/games/{game}/new"), ""
    yield "paper kit", partial(http.get, f"/games/{game}/paper"), ""
    yield "Workshop", partial(http.get, f"/workshop/{game}/rules"), ""


def in_a_terminal(case: Case, server: Server, id: str) -> Iterator[tuple[str, Work, str]]:
    resume = ("play", "--table", id, "--db", server.db)
    curtain = "\n" * (case.move["do"] == "declare")
    yield "resume", command(*resume, typed=curtain), "view"
    yield (
        "log, rules, advice",
        command(*resume, typed=curtain + "log\nrules\nadvice\n"),
        "view, bot",
    )


def survey(case: Case, folder: Path) -> Iterator[Timing]:
    python = {name: cost(work, time.process_time) for name, work in in_python(case).items()}
    yield from (Timing("Python", name, case.name, spent, spent) for name, spent in python.items())
    hooks: Json = {"response": [httpx.Response.raise_for_status]}
    with (
        serving(*CROWNLANDS) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=300, event_hooks=hooks) as http,
    ):
        http.get("/")
        id = http.post("/tables", json=case.late).json()["id"]
        http.get(f"/tables/{id}")
        local = children_cpu, cost(command("replay", "--help"), children_cpu)
        clock = partial(server_cpu, server)
        served = clock, cost(partial(http.get, "/health"), clock)
        for interface, features, (clock, empty) in (
            ("command line", on_the_command_line(case, folder, server.db), local),
            ("HTTP", over_http(case, http, id), served),
            ("terminal", in_a_terminal(case, server, id), local),
            ("pages", in_pages(case, http, id), served),
        ):
            for feature, work, needs in features:
                least = empty + sum(python[each] for each in needs.split(", ") if each)
                yield Timing(interface, feature, case.name, cost(work, clock), least)


def show(timing: Timing) -> None:
    gap = "" if timing.interface == "Python" else f"{timing.cost / timing.least:.1f}"
    scripting.row(*timing[:3], f"{1000 * timing.cost:.2f}", gap)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run only the cases with these words in their name")
    parser.add_argument("--seed", type=int, default=1)
    given, timings = parser.parse_args(), []
    columns = ("Interface", "Feature", "Case", "CPU ms", "Gap")
    for name, make in cases(given.seed).items():
        if all(word in name for word in given.only):
            case = case_of(name, make())
            scripting.heading(f"{name}: {len(case.finished['moves']):,} moves", *columns)
            with tempfile.TemporaryDirectory() as folder:
                for timing in survey(case, Path(folder)):
                    show(timing)
                    timings.append(timing)
    scripting.heading("The widest gaps", *columns)
    for timing in sorted(timings, key=lambda each: each.least / each.cost)[:WORST]:
        show(timing)


if __name__ == "__main__":
    main()
