"""`crownlands playtest`."""

import json

from crownlands import catalog, files
from crownlands.cli.output import refusing, say
from crownlands.core.errors import InvalidRecord
from crownlands.core.rulesets import changed
from crownlands.lab.plan import bounded, plan_for
from crownlands.lab.running import local_crew, results
from crownlands.lab.tally import Tally


def playtest(
    game: str,
    games: int,
    players: int | None,
    map: str | None,
    bots: str,
    rules: str | None,
    changes: list[str],
    seed: int,
    jobs: int | None,
    as_json: bool,
) -> None:
    with refusing(InvalidRecord):
        ruleset = bounded(catalog.game(game), files.fetch(rules, "ruleset"))
        for change in changes:
            ruleset = changed(ruleset, change)
        maps = [files.fetch(each, "map") for each in map.split(",")] if map else [None]
        named = [name.strip() for name in bots.split(",") if name.strip()]
        plan = plan_for(game, seats=players, bots=named, rules=ruleset, maps=maps, seed=seed)
    tally = Tally(plan)
    with local_crew(jobs) as crew:
        for [result] in results([plan], games, crew):
            tally.add(result)
            if result.error and tally.statuses["crashed"] <= 3:
                say(f"Game {result.number} crashed. {result.error}", error=True)
    for line in json.dumps(tally.figures(), indent=None if as_json else 1).split("\n"):
        say(line)
