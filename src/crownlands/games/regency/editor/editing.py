"""Regency's part of the scenario editor, which joins those of the other two games."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from crownlands.core.game import Engine
from crownlands.core.glossary import Path
from crownlands.core.scenario_editing import Context, Remark
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.games.colonise.editor.editing import ColoniseEditor
from crownlands.games.colonise.editor.shape import FieldShape
from crownlands.games.colonise.editor.sheets import Sheets as FieldSheets
from crownlands.games.nanoregent.editor import countries, seats
from crownlands.games.nanoregent.editor.countries import CountryShape, Figures
from crownlands.games.nanoregent.editor.sheets import Sheets as CourtSheets

COURT = "nanoregent"


class _Position(FieldShape, kw_only=True):
    month: int | str
    countries: dict[str, CountryShape]
    world: Figures


class Sheets(NamedTuple):
    """What `editor.html` shows."""

    field: FieldSheets
    court: CourtSheets


class RegencyEditor(ColoniseEditor):
    """`PositionEditor` in core/scenario_editing.py."""

    root = ("colonise",)
    tables: tuple[Path, ...] = ("colonise", "victory"), (COURT, "timeline")
    period = "month"
    first_phase = "declare"
    position_shape = _Position

    def begin_at(self, draft: Json, engine: Engine[Any]) -> None:
        super().begin_at(draft, engine)
        countries.take_from(_at_court(draft), engine.view(SPECTATOR))
        _give_countries(draft, engine.rules[COURT])

    def check_shape(self, draft: Json) -> None:
        super().check_shape(draft)
        countries.check_shape(_at_court(draft))

    def edit(self, draft: Json, context: Context, do: str, path: Path, text: str) -> None:
        if path[:1] in (("countries",), ("world",)):
            rules = context.base_rules[COURT]
            countries.edit(_at_court(draft), rules, _court(draft, context), do, path, text)
        elif (do, path, text) == ("set", ("turn",), ""):
            self.begin_turn(draft["position"], draft["seats"][0], self.first_phase)
        else:
            super().edit(draft, context, do, path, text)

    def refit(self, draft: Json, context: Context) -> None:
        super().refit(draft, context)
        _give_countries(draft, context.base_rules[COURT])
        countries.refit_stats(draft, context.base_rules[COURT])

    def position(self, draft: Json, context: Context) -> Json | None:
        position = super().position(draft, context)
        if position and position["phase"] == self.first_phase:
            del position["turn"]
        return position

    def problems(self, draft: Json, context: Context) -> Iterator[Remark]:
        yield from super().problems(draft, context)
        if not draft["position"]["founding"]:
            yield from _court(draft, context).problems()

    def cautions(self, draft: Json, context: Context) -> Iterator[Remark]:
        yield from super().cautions(draft, context)
        last = context.rules["colonise"]["game"]["round_limit"]
        too_late = "It never happens, as the game ends after month {}."
        if not draft["position"]["founding"]:
            for path, text in countries.missed_events(_at_court(draft), last, too_late):
                yield Remark((COURT, *path), text)

    def sheets(self, draft: Json, context: Context) -> Sheets:
        return Sheets(self.field(draft, context), _court(draft, context))

    def reseat(self, draft: Json, names: Mapping[str, str], added: Sequence[str] = ()) -> None:
        for seat, country in draft["position"]["countries"].items():
            if country["name"] == seat:
                country["name"] = names.get(seat, seat)
        seats.follow_seats(_at_court(draft), names)
        super().reseat(draft, names, added)


def _at_court(draft: Json) -> Json:
    """The draft as NanoRegent's editor reads it. It shares its tables, so changes to them last."""
    return draft | {"rules": draft["rules"].get(COURT, {})}


def _court(draft: Json, context: Context) -> CourtSheets:
    return CourtSheets(_at_court(draft), context.rules[COURT], holdings=())


def _give_countries(draft: Json, rules: Json) -> None:
    for seat in draft["seats"]:
        draft["position"]["countries"].setdefault(seat, countries.new_country(seat, rules))
