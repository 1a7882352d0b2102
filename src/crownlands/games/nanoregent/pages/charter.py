"""A country while it is being founded."""

from functools import cached_property
from typing import NamedTuple

from crownlands.core.errors import IllegalMove
from crownlands.core.match import refusal
from crownlands.core.shapes import Json
from crownlands.core.text import distinct_names
from crownlands.games.nanoregent import countries
from crownlands.games.nanoregent.engine.choices import unused_name
from crownlands.games.nanoregent.pages.drafts import lost_founding
from crownlands.games.nanoregent.pages.stakes import Patch, whole
from crownlands.games.nanoregent.presentation.reference import court_of
from crownlands.web.views.scene import Scene


class Line(NamedTuple):
    field: str
    name: str
    points: int
    less: Patch | None
    more: Patch | None


class Group(NamedTuple):
    lines: list[Line]
    left: int
    total: int


class Charter:
    def __init__(self, scene: Scene, seat: str) -> None:
        self._match, self._state = scene.match, court_of(scene.match.engine)
        self.seat = seat
        self.key = f"setup {seat}"
        self.templates = countries.free_templates(self._state, seat) or [countries.TEMPLATES[0]]
        earlier = lost_founding(scene, seat)
        begun = self._patch(earlier) if earlier else self.patch_for(self.templates[0])
        self.draft = begun | scene.drafts.get(self.key, {})
        rules = self._state.rules.setup
        self.stats = self._group({f"s.{stat}": stat for stat in rules.stats}, rules.stat_points)
        self.holdings = self._group(
            {f"h.{h}": h for h in self._state.holdings}, rules.holding_points
        )
        named = {f"a.{n}": self.draft.get(f"a.{n}.name", "") for n in range(rules.aspect_points)}
        used = [n for n, field in enumerate(named) if named[field] or whole(self.draft, field)]
        shown = dict(list(named.items())[: max(used, default=-1) + 2])
        self.aspects = self._group(shown, rules.aspect_points, rules.aspect_max)

    def patch_for(self, template: countries.Template) -> Patch:
        return self._patch(countries.ready_made(self._state, template))

    def _patch(self, made: Json) -> Patch:
        """For the fields of a `setup` move."""
        patch = {"name": made.get("name", self.seat)}
        patch |= {f"s.{stat}": str(points) for stat, points in made["stats"].items()}
        patch |= {f"h.{kind}": str(points) for kind, points in made.get("holdings", {}).items()}
        aspects = list(made["aspects"].items())
        for slot in range(self._state.rules.setup.aspect_points):
            name, points = aspects[slot] if slot < len(aspects) else ("", 0)
            patch |= {f"a.{slot}.name": name, f"a.{slot}": str(points)}
        return patch

    @property
    def suggestions(self) -> list[tuple[str, Patch]]:
        """Aspects for the first empty line. With no point left, the largest gives one up."""
        names = [line.name for line in self.aspects.lines]
        empty = next((line for line in self.aspects.lines if not line.name), None)
        if empty is None:
            return []
        points = {empty.field: str(empty.points or 1)}
        if not empty.points and self.aspects.left < 1:
            points |= max(self.aspects.lines, key=lambda line: line.points).less or {}
        ideas = [name for name in (*countries.BOONS[:5], unused_name(names)) if name not in names]
        return [(name, {f"{empty.field}.name": name, **points}) for name in ideas]

    @property
    def typed_in(self) -> bool:
        """Whether it has a name or an Aspect that no button would bring back."""
        offered = {"", *countries.BOONS}
        for template in countries.TEMPLATES:
            offered |= {template.name, *template.aspects}
        names = (self.draft["name"], *(line.name for line in self.aspects.lines))
        return any(name.strip() not in offered for name in names)

    @property
    def unbacked(self) -> list[str]:
        """The Aspects that have a name but no point, and so would be left out."""
        return [line.name for line in self.aspects.lines if line.name.strip() and not line.points]

    @cached_property
    def move(self) -> Json:
        move: Json = {"by": self.seat, "do": "setup", "name": self.draft["name"].strip()}
        move["stats"] = {line.name: line.points for line in self.stats.lines}
        if self.holdings.lines:
            move["holdings"] = {line.name: line.points for line in self.holdings.lines}
        move["aspects"] = {
            line.name.strip(): line.points for line in self.aspects.lines if line.points
        }
        return move

    @cached_property
    def problem(self) -> str | None:
        if len(self.move["aspects"]) < sum(line.points > 0 for line in self.aspects.lines):
            return "Each Aspect needs a name of its own."
        others = (country.name for country in self._state.countries.values())
        try:
            if self._state.holdings and self.move["name"] != self.seat:
                distinct_names.check_country(self.move["name"], others)
        except IllegalMove as error:
            return str(error)
        return refusal(self._match, self.move)

    def _group(self, names: dict[str, str], total: int, most: int | None = None) -> Group:
        points = {field: whole(self.draft, field) for field in names}
        left = total - sum(points.values())
        lines = [
            Line(
                field,
                names[field],
                count,
                {field: str(count - 1)} if count else None,
                {field: str(count + 1)} if left > 0 and count != most else None,
            )
            for field, count in points.items()
        ]
        return Group(lines, left, total)
