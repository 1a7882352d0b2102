"""Drawing a day's challenge from `scenarios/challenge.toml`: its island, factions and goals."""

import tomllib
from datetime import date
from importlib import resources
from random import Random

from crownlands import catalog, setups
from crownlands.catalog.challenge import island
from crownlands.core.game import Setup
from crownlands.core.prose import listed, title
from crownlands.core.rulesets import merge
from crownlands.core.shapes import Json
from crownlands.games.colonise import GAME

_MONTHS = """January February March April May June July August September October November
    December"""


def challenge(day: date, rng: Random) -> Json:
    """The day's record, with every realm founded. Only `rng` is random."""
    file = resources.files(GAME.package) / "scenarios" / "challenge.toml"
    plan = tomllib.loads(file.read_text("utf-8"))
    kind = plan["kinds"][day.toordinal() % len(plan["kinds"])]
    rules = setups.ruleset(GAME, plan["preset"])
    unused = {name: False for name in rules["victory"] if name not in kind["victories"]}
    rules = merge(rules, {"victory": unused})
    player, *rivals = seats = [plan["player"], *rng.sample(plan["rivals"], len(kind["bots"]))]
    factions = dict(zip(seats, rng.sample(sorted(rules["factions"]), len(seats)), strict=True))
    terrains = catalog.terrains(GAME, rules)
    board, starts = island(rng, len(seats), rng.randint(*kind["provinces"]), terrains)
    homes = dict(zip(seats, starts, strict=True))
    position = _founded(Setup(GAME, tuple(seats), rules, board, None), homes, factions)
    for resource, count in plan["head_start"].items():
        position["realms"][player][resource] += count
    words = {
        # `strftime` would follow the machine's language.
        "day": f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}",
        "island": board.name,
        "faction": title(factions[player]),
        "home": homes[player],
        "rivals": listed(f"{each}’s {title(factions[each])} at {homes[each]}" for each in rivals),
        "aim": kind["aim"],
    }
    texts = {key: plan[key].format_map(words) for key in ("title", "briefing", "won", "lost")}
    return {
        "seats": seats,
        "rules": rules,
        "map": board.dump(),
        "position": position,
        "moves": [],
        "scenario": {
            **texts,
            "bots": dict(zip(rivals, kind["bots"], strict=True)),
            "par": kind["par"],
        },
    }


def _founded(setup: Setup, homes: dict[str, str], factions: dict[str, str]) -> Json:
    """The state once each seat has founded, so that the engine deals out what the rules give."""
    engine = GAME.start(setup)
    for _ in setup.seats:
        [seat] = engine.awaiting
        found = {"by": seat, "do": "found", "province": homes[seat], "faction": factions[seat]}
        engine.check(move := engine.read(found))
        engine.apply(move)
    return engine.state()
