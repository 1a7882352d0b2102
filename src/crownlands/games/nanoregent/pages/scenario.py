"""The starting countries that a game master writes, as a position (N9.4)."""

import re

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, fit, quote
from crownlands.games.nanoregent.engine.ruleset import Rules, read_rules

MOST = 1000


def scenario(ruleset: Json, seats: Json) -> Json:
    rules = read_rules(ruleset)
    written = fit(seats, dict[str, dict[str, str]], "scenario")
    return {"countries": {seat: _country(rules, seat, form) for seat, form in written.items()}}


def _country(rules: Rules, seat: str, form: dict[str, str]) -> Json:
    def number(field: str) -> int:
        text = form.get(field, "").strip() or "0"
        if not (text.isdecimal() and len(text) < 9 and int(text) <= MOST):
            raise InvalidRecord(f"{seat}’s {field} must be a whole number from 0 to {MOST}.")
        return int(text)

    if number("cities") > number("territory"):
        raise InvalidRecord(f"{seat} has more Cities than Territory.")
    aspects = {}
    for line in filter(str.strip, form.get("aspects", "").splitlines()):
        found = re.fullmatch(r"(.*\S)\s+([0-9]{1,4})", line.strip()[:500])
        name, points = (found[1], int(found[2])) if found else (line.strip(), 1)
        if name in aspects:
            raise InvalidRecord(f"{seat} has the Aspect {quote(name)} twice.")
        aspects[name] = points
    stats = {f"stat {n + 1}": stat for n, stat in enumerate(rules.setup.stats)}
    return {
        "name": form.get("name", "").strip() or seat,
        "stats": {stat: number(field) for field, stat in stats.items()},
        "territory": number("territory"),
        "resources": number("resources"),
        "cities": [rules.renew.interval] * number("cities"),
        "aspects": aspects,
    }
