"""The starting countries that a game master writes, as a position (N9.4)."""

from crownlands.core.errors import InvalidRecord
from crownlands.core.prose import title
from crownlands.core.shapes import Json, fit, quote
from crownlands.games.nanoregent.engine.pools import new_countdown
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules, read_rules

MOST = 1000


def scenario(ruleset: Json, seats: Json) -> Json:
    """The position for the form's fields, which are by seat. Raises InvalidRecord."""
    rules = read_rules(ruleset)
    written = fit(seats, dict[str, dict[str, str]], "scenario")
    return {"countries": {seat: _country(rules, seat, form) for seat, form in written.items()}}


def _country(rules: Rules, seat: str, form: dict[str, str]) -> Json:
    def number(field: str, what: str) -> int:
        return _number(form.get(field, ""), 0, f"{seat}’s {what}")

    stats = [field.removeprefix("stat ") for field in form if field.startswith("stat ")]
    if strange := [stat for stat in stats if stat not in rules.setup.stats]:
        raise InvalidRecord(f"These rules have no Stat {quote(strange[0])}, which {seat} is given.")
    territory, cities, resources = (number(holding, title(holding)) for holding in HOLDINGS)
    if cities > territory:
        raise InvalidRecord(f"{seat} has more Cities than Territory.")
    return {
        "name": form.get("name", "").strip() or seat,
        "stats": {stat: number(f"stat {stat}", title(stat)) for stat in rules.setup.stats},
        "territory": territory,
        "resources": resources,
        "cities": [new_countdown(rules, resolving=False)] * cities,
        "aspects": _aspects(seat, form),
    }


def _aspects(seat: str, form: dict[str, str]) -> dict[str, int]:
    aspects = {}
    for row in (field.removeprefix("aspect ") for field in form if field.startswith("aspect ")):
        name, points = form[f"aspect {row}"].strip(), form.get(f"points {row}", "").strip()
        if name in aspects:
            raise InvalidRecord(f"{seat} has the Aspect {quote(name)} twice.")
        if name:
            aspects[name] = _number(points, 1, f"The points of {seat}’s Aspect {quote(name)}")
        elif points:
            raise InvalidRecord(f"{seat} has an Aspect with points but no name.")
    return aspects


def _number(typed: str, least: int, what: str) -> int:
    """An empty field is the least."""
    text = typed.strip() or str(least)
    if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= MOST):
        raise InvalidRecord(f"{what} must be a whole number from {least} to {MOST}.")
    return int(text)
