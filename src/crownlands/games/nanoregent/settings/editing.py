"""A designer's edits to a setting's countries and its world."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Annotated, Any

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine
from crownlands.core.glossary import Path
from crownlands.core.prose import apart, listed
from crownlands.core.records.annotations import overlaid, seat_of, subject_of, tidied
from crownlands.core.rows import typed_number
from crownlands.core.seats import SPECTATOR
from crownlands.core.settings import Part
from crownlands.core.shapes import Json, fit, quote
from crownlands.core.text.look_alikes import look_of
from crownlands.games.nanoregent.engine.pools import new_countdown
from crownlands.games.nanoregent.engine.ruleset import read_rules
from crownlands.games.nanoregent.history import carrying
from crownlands.games.nanoregent.history.lands import Names, ruler_key
from crownlands.games.nanoregent.presentation.words import aspect
from crownlands.games.nanoregent.settings.seats import prepared, remove_seat, rename_seats
from crownlands.games.nanoregent.settings.sheets import CountrySheet, Figure, Sheets

MAX_ASPECTS = 100
"""Of one holder."""

_KEPT = ("name", "stats", "territory", "cities", "resources", "aspects")
_KEPT_IF_ANY = ("imposed", "income", "shifts", "free_aspects")
_NAMES = ("ruler", "land", "city")
_Figures = Annotated[dict[str, int | str], msgspec.Meta(max_length=1000)]


class _Country(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    stats: _Figures
    territory: int | str
    cities: list[int] | int | str
    resources: int | str
    aspects: _Figures
    imposed: list[str] = []
    income: int = 0
    shifts: int = 0
    free_aspects: int = 0


class _Position(msgspec.Struct, forbid_unknown_fields=True):
    month: int | str
    countries: dict[str, _Country]
    world: _Figures


class NanoRegentSettings:
    """`Settings` in core/settings.py."""

    tables: tuple[str, ...] = ("timeline",)

    def starting_from(self, setting: Json, engine: Engine[Any]) -> Json:
        setting, view = deepcopy(setting), engine.view(SPECTATOR)
        countries = {
            seat: {k: v for k, v in each.items() if k in _KEPT or (v and k in _KEPT_IF_ANY)}
            for seat, each in view["countries"].items()
        }
        world = view.get("world", {})
        setting["position"] = {"month": view["month"], "countries": countries, "world": world}
        names = setting["scenario"]["annotations"]
        if lands := carrying.read(names.get(carrying.KEY, "")):
            names = Names(lands, names).for_a_fresh_start()
        setting["scenario"]["annotations"] = {
            key: text
            for key, text in names.items()
            if subject_of(key).partition(".")[0] in _NAMES and seat_of(key) in setting["seats"]
        }
        # Events that have happened are part of the countries.
        planned = setting["rules"].pop("timeline", {}).items()
        past = {(each["month"], each["title"]) for each in view.get("events", ())}
        if coming := {k: v for k, v in planned if (v["month"], v["title"]) not in past}:
            setting["rules"]["timeline"] = coming
        rename_seats(setting, engine.rules["table"]["min_seats"])
        return setting

    def check_shape(self, setting: Json) -> None:
        position = fit(setting["position"], _Position, "position")
        # `fit` forgives the letter case of keys, which nothing else here does.
        exact = msgspec.to_builtins(position) == setting["position"]
        events = setting["rules"].get("timeline", {}).values()
        if not (exact and {*position.countries} <= {*setting["seats"]} and all(events)):
            raise InvalidRecord("That is not a setting that the editor made. Reload the page.")

    def edited(self, setting: Json, rules: Json, do: str, path: Path, text: str) -> Json:
        setting = deepcopy(setting)
        position, sheets = setting["position"], Sheets(setting, rules)
        sheet = next((each for each in sheets.countries if each.path == path[:2]), None)
        match do, path:
            case "set", ("month",):
                position["month"] = typed_number(text.strip())
            case _, ("world", *rest):
                _edit_aspects(position["world"], do, rest, text)
            case "add", ("countries",):
                _add_country(setting, rules, text)
            case "remove", ("countries", _) if sheet:
                remove_seat(setting, sheet.seat)
            case _, ("countries", _, "aspects", *rest) if sheet and sheet.written:
                country = position["countries"][sheet.seat]
                _edit_aspects(country["aspects"], do, rest, text)
                if imposed := [n for n in country.pop("imposed", ()) if n in country["aspects"]]:
                    country["imposed"] = imposed
            case "set", _ if sheet and sheet.written:
                _set(setting, rules, sheet, path, text)
            case _:
                raise _gone()
        rename_seats(setting, rules["table"]["min_seats"])
        return setting

    def under(self, setting: Json, rules: Json) -> Json:
        """Stats keep their numbers by name, or else by their places."""
        setting, stats = deepcopy(setting), rules["setup"]["stats"]
        for country in setting["position"]["countries"].values():
            before = country["stats"]
            spare = (points for stat, points in before.items() if stat not in stats)
            country["stats"] = {s: before[s] if s in before else next(spare, 0) for s in stats}
        rename_seats(setting, rules["table"]["min_seats"])
        return setting

    def parts(self, setting: Json) -> dict[str, Part]:
        countries, names = setting["position"]["countries"], setting["scenario"]["annotations"]
        return {
            seat: _part(countries[seat], names.get(ruler_key(seat), ""))
            if seat in countries
            else Part(seat, "Founded at the table.")
            for seat in prepared(setting)
        }

    def problems(self, setting: Json, rules: Json) -> Iterator[str]:
        return Sheets(setting, rules).problems()

    def cautions(self, setting: Json, rules: Json) -> Iterator[tuple[Path, str]]:
        position, months = setting["position"], rules["end"]["months"]
        first, founded = position["month"], len(position["countries"]) == len(setting["seats"])
        last = first + months - 1
        for name, event in rules.get("timeline", {}).items():
            if event["month"] < first:
                why = f"It never happens, as play begins in month {first}."
            elif event["month"] == first and founded:
                why = (
                    f"It is passed over unless someone founds a country, as month {first} has "
                    "already begun. Move it later, or tell it in the opening."
                )
            elif months and event["month"] > last:
                why = f"It waits for a later episode, as the first ends after month {last}."
            else:
                continue
            yield ("timeline", name), why

    def sheets(self, setting: Json, rules: Json) -> Sheets:
        return Sheets(setting, rules)


def _part(country: Json, ruler: str) -> Part:
    told = [f"Ruled by {apart(ruler)}."] * bool(ruler)
    told += [f"Known for {listed(map(aspect, country['aspects']))}."] * bool(country["aspects"])
    return Part(country["name"], " ".join(told))


def _add_country(setting: Json, rules: Json, name: str) -> None:
    """It begins with as many points as a founded one, spread evenly."""
    setting["seats"], most = prepared(setting), rules["table"]["max_seats"]
    if len(setting["seats"]) >= most:
        raise InvalidRecord(f"These rules seat {most} countries at most.")
    countries, setup = setting["position"]["countries"], rules["setup"]
    name = _new_name(name, [each["name"] for each in countries.values()], "country")
    held = _spread(setup["holding_points"], ["territory", "cities", "resources"])
    held["cities"] = _cities([], held["cities"], rules)
    stats = _spread(setup["stat_points"], setup["stats"])
    # No real seat is called so, and `rename_seats` gives it its name.
    setting["seats"].append("\n")
    countries["\n"] = {"name": name, "stats": stats, **held, "aspects": {}}


def _spread(points: int, pools: list[str]) -> Json:
    each, more = divmod(points, len(pools))
    return {pool: each + (index < more) for index, pool in enumerate(pools)}


def _cities(before: object, count: int | str, rules: Json) -> object:
    """The countdowns of so many Cities. A number that no country may have is kept as it is."""
    if Figure((), "", count).wrong:
        return count
    new = [new_countdown(read_rules(rules | {"timeline": {}}), resolving=False)] * int(count)
    return [*(before if isinstance(before, list) else ()), *new][: int(count)]


def _set(setting: Json, rules: Json, sheet: CountrySheet, path: Path, text: str) -> None:
    country, scenario = setting["position"]["countries"][sheet.seat], setting["scenario"]
    keys = {each.path: each.key for each in (sheet.ruler, *sheet.places)}
    number = typed_number(text.strip() or "0")
    match path[2:]:
        case ("name",):
            country["name"] = " ".join(text.split())
        case ("stats", stat) if stat in country["stats"]:
            country["stats"][stat] = number
        case ("territory" | "resources" as holding,):
            country[holding] = number
        case ("cities",):
            country["cities"] = _cities(country["cities"], number, rules)
        case _ if key := keys.get(path):
            scenario["annotations"] = overlaid(scenario["annotations"], {key: tidied(key, text)})
        case _:
            raise _gone()


def _edit_aspects(held: Json, do: str, rest: list[str], text: str) -> None:
    match do, rest:
        case "add", []:
            if len(held) >= MAX_ASPECTS:
                raise InvalidRecord(f"The Workshop has room for {MAX_ASPECTS} of these.")
            held[_new_name(text, list(held), "Aspect")] = 1
        case "set", [name] if name in held:
            held[name] = typed_number(text.strip())
        case "remove", [name] if name in held:
            del held[name]
        case _:
            raise _gone()


def _new_name(text: str, taken: list[str], what: str) -> str:
    name = " ".join(text.split())
    if not look_of(name):
        raise InvalidRecord(f"The {what} needs a name that is not blank.")
    for other in taken:
        if look_of(other) == look_of(name):
            raise InvalidRecord(f"There is already one called {quote(other)}.")
    return name


def _gone() -> InvalidRecord:
    return InvalidRecord("That is no longer in this setting. Reload the page.")
