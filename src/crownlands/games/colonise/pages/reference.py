"""A ruleset's buildings, units and problems as players see them: an icon and a line each."""

from collections.abc import Mapping
from functools import cached_property
from itertools import cycle
from typing import Any, Self

from crownlands.core.game import Engine
from crownlands.core.prose import listed, title
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.problems import brought_by
from crownlands.games.colonise.engine.ruleset import TROOPS, Rules
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.presentation.glossary import ICONS
from crownlands.web.views.icons import has_icon

_SPARE_RESOURCES = ("gem", "package", "droplet", "leaf", "flame", "shell")
_SPARE_BUILDINGS = ("landmark", "church", "warehouse", "school", "factory", "house", "lamp")
_SPARE_UNITS = ("shield-half", "swords", "hammer", "star", "feather", "footprints")
_SHARES = {1: "all", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth"}


def one_in(count: int) -> str:
    return _SHARES.get(count, f"one in {count}")


def _icons(names: Mapping[str, object], spares: tuple[str, ...]) -> dict[str, str]:
    """What a designer adds gets the icon of that name, if there is one, or else a spare."""
    spare = cycle(spares)
    return {n: ICONS.get(n) or (n if has_icon(n) else next(spare)) for n in names}


class Reference:
    goods = staticmethod(words.goods)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.resource_icons = _icons(rules.start, _SPARE_RESOURCES)
        self.building_icons = _icons(rules.buildings, _SPARE_BUILDINGS)
        self.unit_icons = _icons(rules.units, _SPARE_UNITS)

    @classmethod
    def of(cls, engine: Engine[Any]) -> Self:
        assert isinstance(engine, Colonise)
        return cls(engine.field.rules)

    @cached_property
    def resources(self) -> list[str]:
        """Those that tax brings come first, as money does."""
        return sorted(self.rules.start, key=lambda name: not self.rules.tax.get(name))

    @property
    def summoners(self) -> str:
        return self._buildings_that("summons")

    @property
    def upgraders(self) -> str:
        return self._buildings_that("upgrades")

    @property
    def drillers(self) -> str:
        return self._buildings_that("drill")

    def building(self, kind: str, level: int = 1) -> str:
        return _line(words.building(self.rules, kind, level))

    def unit(self, kind: str) -> str:
        return _line(words.unit(self.rules, kind))

    def problem(self, name: str) -> str:
        shares = [
            f"{one_in(count)} of "
            + ("the troops in each army" if what == TROOPS else f"your {what}")
            for what, count in self.rules.problems[name].lose_one_in.items()
            if count
        ]
        return f"lose {listed(shares)}"

    def faces(self) -> list[tuple[str, list[str]]]:
        """The die's faces, with neighbours that bring the same problems joined as "4 to 6"."""
        runs: list[tuple[int, int, list[str]]] = []
        for face in range(1, self.rules.game.die + 1):
            names = brought_by(self.rules, face)
            first = runs.pop()[0] if runs and runs[-1][2] == names else face
            runs.append((first, face, names))
        return [(f"{a}" if a == b else f"{a} to {b}", names) for a, b, names in runs]

    def share(self, percent: int) -> str:
        return "half" if percent == 50 else f"{percent}%"

    def _buildings_that(self, key: str) -> str:
        kinds = [title(kind) for kind, each in self.rules.buildings.items() if getattr(each, key)]
        return listed(kinds, "or") if kinds else ""


def _line(text: str) -> str:
    return text[0].upper() + text[1:]
