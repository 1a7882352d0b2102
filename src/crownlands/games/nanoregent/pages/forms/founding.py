"""A country while it is being founded."""

from functools import cached_property
from typing import NamedTuple

from crownlands.core.errors import IllegalMove
from crownlands.core.match import refusal
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.pages.forms.drafts import Draft, Patch, lost_founding, whole
from crownlands.games.nanoregent.presentation import founding
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.web.views.table.scene import Scene


class SpreadRow(NamedTuple):
    """One pool of the new country, and what its two buttons would change."""

    field: str
    name: str
    points: int
    less: Patch | None
    more: Patch | None


class Spread:
    """One total of points, as a draft spreads it over some pools, which are named by field."""

    def __init__(self, draft: Draft, names: dict[str, str], total: int, most: int = -1) -> None:
        points = {field: whole(draft, field) for field in names}
        self.total, self.left = total, total - sum(points.values())
        self.rows: list[SpreadRow] = []
        for field, count in points.items():
            less = {field: str(count - 1)} if count else None
            more = {field: str(count + 1)} if self.left > 0 and count != most else None
            self.rows.append(SpreadRow(field, names[field], count, less, more))


class FoundingForm:
    """Reads a new country from its draft, which begins as the first ready-made one."""

    def __init__(self, scene: Scene, seat: str, book: Reference) -> None:
        self._match, self._state = scene.match, book.state
        self.seat, self.key = seat, f"setup {seat}"
        self.offers = book.ready_made(seat)
        earlier = lost_founding(scene, seat)
        begun = self.patch_for(earlier or self.offers[0].fields)
        self.draft = draft = begun | scene.drafts.get(self.key, {})
        rules = self._state.rules.setup
        self.stats = Spread(draft, {f"s.{stat}": stat for stat in rules.stats}, rules.stat_points)
        self.holdings = Spread(
            draft, {f"h.{h}": h for h in self._state.holdings}, rules.holding_points
        )
        named = {f"a.{n}": self.draft.get(f"a.{n}.name", "") for n in range(rules.aspect_points)}
        used = [n for n, field in enumerate(named) if named[field] or whole(self.draft, field)]
        shown = dict(list(named.items())[: max(used, default=-1) + 2])
        self.aspects = Spread(draft, shown, rules.aspect_points, rules.aspect_max)

    def patch_for(self, made: Json) -> Patch:
        """Replace the draft with the fields of a `setup` move."""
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
        """Aspects for the first empty row. With no point left, the largest gives one up."""
        names = [row.name for row in self.aspects.rows]
        empty = next((row for row in self.aspects.rows if not row.name), None)
        if empty is None:
            return []
        points = {empty.field: str(empty.points or 1)}
        if not empty.points and self.aspects.left < 1:
            points |= max(self.aspects.rows, key=lambda row: row.points).less or {}
        ideas = founding.aspect_ideas(names)[:6]
        return [(name, {f"{empty.field}.name": name, **points}) for name in ideas]

    @property
    def typed_in(self) -> bool:
        """Whether it has a name or an Aspect that no button would bring back."""
        offered = {"", self.seat, *founding.BOONS}
        for template in founding.TEMPLATES:
            offered |= {template.name, *template.aspects}
        names = (self.draft["name"], *(row.name for row in self.aspects.rows))
        return any(name.strip() not in offered for name in names)

    @property
    def unbacked(self) -> list[str]:
        """The Aspects that have a name but no point, and so would be left out."""
        return [row.name for row in self.aspects.rows if row.name.strip() and not row.points]

    @cached_property
    def move(self) -> Json:
        move: Json = {"by": self.seat, "do": "setup", "name": self.draft["name"].strip()}
        move["stats"] = {row.name: row.points for row in self.stats.rows}
        if self.holdings.rows:
            move["holdings"] = {row.name: row.points for row in self.holdings.rows}
        move["aspects"] = {row.name.strip(): row.points for row in self.aspects.rows if row.points}
        return move

    @cached_property
    def problem(self) -> str | None:
        if len(self.move["aspects"]) < sum(row.points > 0 for row in self.aspects.rows):
            return "Each Aspect needs a name of its own."
        try:
            founding.check_name(self._state, self.seat, self.move.get("name", self.seat))
        except IllegalMove as error:
            return str(error)
        return refusal(self._match, self.move)
