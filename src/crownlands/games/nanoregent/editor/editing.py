"""NanoRegent's part of the scenario editor."""

from collections.abc import Iterator
from typing import Any

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine
from crownlands.core.glossary import Path
from crownlands.core.prose import apart, listed
from crownlands.core.rows import typed_number
from crownlands.core.scenario_editing import (
    Context,
    Part,
    Remark,
    check_exactly,
    reseat,
    seat_name,
)
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.editor import countries
from crownlands.games.nanoregent.editor.countries import CountryShape, Figures
from crownlands.games.nanoregent.editor.seats import follow_seats, prepared, rename_seats
from crownlands.games.nanoregent.editor.sheets import Sheets
from crownlands.games.nanoregent.history.lands import ruler_key
from crownlands.games.nanoregent.presentation.words import aspect


class _Country(CountryShape, kw_only=True):
    territory: int | str
    cities: list[int] | int | str
    resources: int | str


class _Position(msgspec.Struct, forbid_unknown_fields=True):
    month: int | str
    countries: dict[str, _Country]
    world: Figures


class NanoRegentEditor:
    """`PositionEditor` in core/scenario_editing.py."""

    tables: tuple[Path, ...] = ("end",), ("score",), ("timeline",)

    def can_begin_at(self, engine: Engine[Any]) -> bool:
        """In mid-month, a position would keep that month's gains and then play it again."""
        return bool(engine.view(SPECTATOR)["phase"] != "resolve")

    def begin_at(self, draft: Json, engine: Engine[Any]) -> None:
        view = engine.view(SPECTATOR)
        draft["position"] = {"month": view["month"]}
        countries.take_from(draft, view)
        rename_seats(draft, len(draft["seats"]))

    def furnish(self, draft: Json, context: Context) -> None:
        numbered = {seat: f"Player {n}" for n, seat in enumerate(draft["seats"], 1)}
        reseat(draft, numbered)

    def check_shape(self, draft: Json) -> None:
        check_exactly(draft["position"], _Position)
        countries.check_shape(draft)

    def edit(self, draft: Json, context: Context, do: str, path: Path, text: str) -> None:
        rules, seats = context.base_rules, {str(n): seat for n, seat in enumerate(draft["seats"])}
        match do, path:
            case "set", ("month",):
                draft["position"]["month"] = typed_number(text.strip())
            case "add", ("countries",):
                _add_country(draft, rules, text)
            case "remove", ("countries", index) if index in seats:
                staying = {seat: seat for seat in draft["seats"] if seat != seats[index]}
                follow_seats(draft, staying)
                reseat(draft, staying)
            case _:
                countries.edit(draft, rules, Sheets(draft, rules), do, path, text)
        rename_seats(draft, max(len(draft["seats"]), rules["table"]["min_seats"]))

    def refit(self, draft: Json, context: Context) -> None:
        table = context.rules["table"]
        countries.refit_stats(draft, context.rules)
        rename_seats(draft, min(max(len(draft["seats"]), table["min_seats"]), table["max_seats"]))

    def position(self, draft: Json, context: Context) -> Json:
        position: Json = draft["position"]
        return position

    def parts(self, draft: Json) -> dict[str, Part]:
        written, names = draft["position"]["countries"], draft["scenario"]["annotations"]
        return {
            seat: _part(written[seat], names.get(ruler_key(seat), ""))
            if seat in written
            else Part(seat, "Founded at the table.")
            for seat in prepared(draft)
        }

    def problems(self, draft: Json, context: Context) -> Iterator[Remark]:
        sheets = Sheets(draft, context.rules)
        if sheets.month.wrong:
            yield Remark(sheets.month.path, sheets.month.problem("The first month"))
        yield from sheets.problems()

    def reworded(self, refusal: str, context: Context) -> Remark:
        return Remark((), refusal.removeprefix("position.countries.").removeprefix("position."))

    def cautions(self, draft: Json, context: Context) -> Iterator[Remark]:
        first, months = draft["position"]["month"], context.rules["end"]["months"]
        later = "It waits for a later episode, as the first ends after month {}."
        return countries.missed_events(draft, first + months - 1 if months else 0, later)

    def sheets(self, draft: Json, context: Context) -> Sheets:
        return Sheets(draft, context.rules)


def _part(country: Json, ruler: str) -> Part:
    told = [f"Ruled by {apart(ruler)}."] * bool(ruler)
    told += [f"Known for {listed(map(aspect, country['aspects']))}."] * bool(country["aspects"])
    return Part(country["name"], " ".join(told))


def _add_country(draft: Json, rules: Json, name: str) -> None:
    """It takes the first seat for which nothing is prepared, or else a new one."""
    kept, most = prepared(draft), rules["table"]["max_seats"]
    if len(kept) >= most:
        raise InvalidRecord(f"These rules seat {most} countries at most.")
    written = draft["position"]["countries"]
    name = countries.new_name(name, [each["name"] for each in written.values()], "country")
    if kept == draft["seats"]:
        reseat(draft, {seat: seat for seat in kept}, [seat_name("", kept)])
    seat = next(seat for seat in draft["seats"] if seat not in kept)
    written[seat] = countries.new_country(name, rules) | countries.new_holdings(rules)
