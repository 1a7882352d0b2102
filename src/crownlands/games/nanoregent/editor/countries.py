"""A designer's edits to a scenario's countries and its world. Regency shares them."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.glossary import Path
from crownlands.core.records.annotations import overlaid, seat_of, subject_of, tidied
from crownlands.core.rows import typed_number
from crownlands.core.scenario_editing import GONE, MISSHAPEN, Figure, Remark
from crownlands.core.shapes import Json, quote
from crownlands.core.text.look_alikes import look_of
from crownlands.games.nanoregent.editor.sheets import CountrySheet, Sheets
from crownlands.games.nanoregent.engine.pools import new_countdown
from crownlands.games.nanoregent.engine.ruleset import read_rules
from crownlands.games.nanoregent.history import carrying
from crownlands.games.nanoregent.history.lands import Names

MAX_ASPECTS = 100
"""Of one holder."""

_KEPT = ("name", "stats", "territory", "cities", "resources", "aspects")
_KEPT_IF_ANY = ("imposed", "income", "shifts", "free_aspects")
_NAMES = ("ruler", "land", "city")

Figures = Annotated[dict[str, int | str], msgspec.Meta(max_length=1000)]


class CountryShape(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A country in a draft, without its Holdings."""

    name: str
    stats: Figures
    aspects: Figures
    imposed: list[str] = []
    income: int = 0
    shifts: int = 0
    free_aspects: int = 0


def check_shape(draft: Json) -> None:
    events = draft["rules"].get("timeline", {}).values()
    if not ({*draft["position"]["countries"]} <= {*draft["seats"]} and all(events)):
        raise InvalidRecord(MISSHAPEN)


def take_from(draft: Json, view: Json) -> None:
    """Give the draft a view's countries and world, with their names and the events to come."""
    draft["position"]["countries"] = {
        seat: {k: v for k, v in each.items() if k in _KEPT or (v and k in _KEPT_IF_ANY)}
        for seat, each in view["countries"].items()
    }
    draft["position"]["world"] = view.get("world", {})
    names = draft["scenario"]["annotations"]
    if lands := carrying.read(names.get(carrying.KEY, "")):
        names = Names(lands, names).for_a_fresh_start()
    draft["scenario"]["annotations"] = {
        key: text
        for key, text in names.items()
        if subject_of(key).partition(".")[0] in _NAMES and seat_of(key) in draft["seats"]
    }
    # Events that have happened are part of the countries.
    planned = draft["rules"].pop("timeline", {}).items()
    past = {(each["month"], each["title"]) for each in view.get("events", ())}
    if coming := {k: v for k, v in planned if (v["month"], v["title"]) not in past}:
        draft["rules"]["timeline"] = coming


def edit(draft: Json, rules: Json, sheets: Sheets, do: str, path: Path, text: str) -> None:
    """Change a country or the world. Raises InvalidRecord."""
    position = draft["position"]
    sheet = next(
        (each for each in sheets.countries if each.path == path[:2] and each.written), None
    )
    match do, path:
        case _, ("world", *rest):
            _edit_aspects(position["world"], do, rest, text)
        case _, ("countries", _, "aspects", *rest) if sheet:
            country = position["countries"][sheet.seat]
            _edit_aspects(country["aspects"], do, rest, text)
            if imposed := [n for n in country.pop("imposed", ()) if n in country["aspects"]]:
                country["imposed"] = imposed
        case "set", _ if sheet:
            _set(draft, rules, sheet, path, text)
        case _:
            raise InvalidRecord(GONE)


def refit_stats(draft: Json, rules: Json) -> None:
    """Stats keep their numbers by name, or else by their places."""
    stats = rules["setup"]["stats"]
    for country in draft["position"]["countries"].values():
        before = country["stats"]
        spare = (points for stat, points in before.items() if stat not in stats)
        country["stats"] = {s: before[s] if s in before else next(spare, 0) for s in stats}


def missed_events(draft: Json, last: int, too_late: str) -> Iterator[Remark]:
    """The events that would be missed. `too_late` has a `{}` for the `last` month, if any."""
    position = draft["position"]
    first, founded = position["month"], len(position["countries"]) == len(draft["seats"])
    for name, event in draft["rules"].get("timeline", {}).items():
        if event["month"] < first:
            why = f"It never happens, as play begins in month {first}."
        elif event["month"] == first and founded:
            why = (
                f"It is passed over unless someone founds a country, as month {first} has "
                "already begun. Move it later, or tell it in the briefing."
            )
        elif last and event["month"] > last:
            why = too_late.format(last)
        else:
            continue
        yield Remark(("timeline", name), why)


def new_country(name: str, rules: Json) -> Json:
    """It has as many points as a founded one, spread evenly."""
    stats = _spread(rules["setup"]["stat_points"], rules["setup"]["stats"])
    return {"name": name, "stats": stats, "aspects": {}}


def new_holdings(rules: Json) -> Json:
    held = _spread(rules["setup"]["holding_points"], ["territory", "cities", "resources"])
    return held | {"cities": _cities([], held["cities"], rules)}


def _spread(points: int, pools: list[str]) -> Json:
    each, more = divmod(points, len(pools))
    return {pool: each + (index < more) for index, pool in enumerate(pools)}


def _cities(before: object, count: int | str, rules: Json) -> object:
    """The countdowns of so many Cities. A number that no country may have is kept as it is."""
    if Figure((), "", count).wrong:
        return count
    new = [new_countdown(read_rules(rules | {"timeline": {}}), resolving=False)] * int(count)
    return [*(before if isinstance(before, list) else ()), *new][: int(count)]


def _set(draft: Json, rules: Json, sheet: CountrySheet, path: Path, text: str) -> None:
    country, scenario = draft["position"]["countries"][sheet.seat], draft["scenario"]
    keys = {each.path: each.key for each in (sheet.ruler, *sheet.places)}
    number = typed_number(text.strip() or "0")
    match path[2:]:
        case ("name",):
            country["name"] = " ".join(text.split())
        case ("stats", stat) if stat in country["stats"]:
            country["stats"][stat] = number
        case ("territory" | "resources" as holding,) if sheet.holdings:
            country[holding] = number
        case ("cities",) if sheet.holdings:
            country["cities"] = _cities(country["cities"], number, rules)
        case _ if key := keys.get(path):
            scenario["annotations"] = overlaid(scenario["annotations"], {key: tidied(key, text)})
        case _:
            raise InvalidRecord(GONE)


def _edit_aspects(held: Json, do: str, rest: list[str], text: str) -> None:
    match do, rest:
        case "add", []:
            if len(held) >= MAX_ASPECTS:
                raise InvalidRecord(f"The Workshop has room for {MAX_ASPECTS} of these.")
            held[new_name(text, list(held), "Aspect")] = 1
        case "set", [name] if name in held:
            held[name] = typed_number(text.strip())
        case "remove", [name] if name in held:
            del held[name]
        case _:
            raise InvalidRecord(GONE)


def new_name(text: str, taken: list[str], what: str) -> str:
    name = " ".join(text.split())
    if not look_of(name):
        raise InvalidRecord(f"The {what} needs a name that is not blank.")
    for other in taken:
        if look_of(other) == look_of(name):
            raise InvalidRecord(f"There is already one called {quote(other)}.")
    return name
