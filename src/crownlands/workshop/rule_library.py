"""The rulesets that a browser may choose among: the game's, its own, and its work in progress."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from crownlands import catalog, defaults
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import title
from crownlands.core.rulesets import differences
from crownlands.core.shapes import Json
from crownlands.core.suggestions import PlayerCounts
from crownlands.core.support.slow import slow
from crownlands.lab.rules.outline import Outline, RuleChange, subjects
from crownlands.lab.rules.paths import look_up
from crownlands.lab.rules.validation import house_rules, in_force, overlaid, standard
from crownlands.storage.designs import DesignDraft, Designs
from crownlands.workshop.editor import UNSAVED, NoSuchDesign, told_apart

WORKING = "draft"
"""The key of whatever was last in the editor. With `:ID` after it, that of one tab's draft."""
STANDARD = "Standard rules"
SMALL = 2000
"""House rules of fewer characters, as JSON or TOML, are not worth sending to a worker."""


class RulesetChoice(NamedTuple):
    """One choice of rules, as its changes to the standard. A draft may be invalid."""

    key: str
    name: str
    changes: Json
    saved: bool = False

    @property
    def unsaved(self) -> bool:
        return self.key.startswith(WORKING)


@cache
def presets(game: Game) -> list[RulesetChoice]:
    return [
        RulesetChoice(f"preset:{n}", STANDARD if n == "default" else title(n), house_rules(game, n))
        for n in catalog.presets(game)
    ]


def fairest(game: Game, seats: int) -> RulesetChoice:
    """The preset on which a new table of that many seats begins."""
    key = f"preset:{defaults.rules_for(game, PlayerCounts(seats)).preset}"
    return next(each for each in presets(game) if each.key == key)


class RuleLibrary(NamedTuple):
    """The rulesets of one game that one browser may choose among."""

    game: Game
    designs: Designs
    usual_seats: int
    """How many play at the game's usual table."""

    def starting(self) -> Json:
        """The rules on which the editor begins."""
        return fairest(self.game, self.usual_seats).changes

    def choices(self, shown: DesignDraft | None = None) -> list[RulesetChoice]:
        """All of them. What is `shown` in the editor comes first, by default the latest draft."""
        game, saved, drafts = self.game, self.designs.saved(), self.designs.drafts()
        taken = [UNSAVED, *(each.name for each in presets(game))]
        named = [
            RulesetChoice(f"saved:{n}", told_apart(n, taken), c, True) for n, c in saved.items()
        ]
        named += presets(game)
        shown = shown or next(iter(drafts), DesignDraft("", self.starting()))
        same = (each for each in named if each.changes == shown.body)
        found = [next(same, RulesetChoice(f"{WORKING}:{shown.id}", UNSAVED, shown.body))]
        for id, body in drafts:
            if all(each.changes != body for each in (*found, *named)):
                name = f"Unsaved: {what_changes(game, body)}"
                found.append(RulesetChoice(f"{WORKING}:{id}", name, body))
        return [*found, *(each for each in named if each != found[0])]

    def find(self, key: str) -> RulesetChoice:
        """The one that a form chose. Raises NoSuchDesign."""
        draft = next((e for e in self.designs.drafts() if key == f"{WORKING}:{e.id}"), None)
        for each in self.choices(draft):
            if draft or key in (WORKING, each.key):
                return each
        raise NoSuchDesign("ruleset")

    def playable(self) -> Iterator[tuple[RulesetChoice, str]]:
        """The browser's own that a table can use, each with a summary."""
        for each in self.choices():
            if each.saved or each.unsaved:
                summary = slow(_summary, self.game, each.changes, small=is_small(each.changes))
                if summary:
                    yield each, summary


def is_small(changes: Json) -> bool:
    """Whether house rules are surely quick to check and to draw."""
    return len(json.dumps(changes)) < SMALL


def what_changes(game: Game, changes: Json) -> str:
    """What the house rules change, in a few words."""
    return slow(_subjects, game, changes, small=is_small(changes))


def _subjects(game: Game, changes: Json) -> str:
    return subjects(own_first(Outline(game, changes)))


def _summary(game: Game, changes: Json) -> str | None:
    try:
        in_force(game, changes)
    except InvalidRecord:
        return None
    return f"From your Workshop. It changes {_subjects(game, changes)}."


def nearest(game: Game, changes: Json, among: Iterable[RulesetChoice]) -> RulesetChoice | None:
    """The preset from which these rules were most likely made."""
    rules = overlaid(standard(game), changes)
    return min(
        (each for each in among if each in presets(game)),
        key=lambda each: len(differences(overlaid(standard(game), each.changes), rules)),
        default=None,
    )


def own_first(outline: Outline) -> list[RuleChange]:
    """Its differences from the standard, with the designer's before those of their preset."""
    preset = nearest(outline.game, outline.changes, presets(outline.game))
    given = preset.changes if preset else {}
    return sorted(
        outline.differences(),
        key=lambda each: look_up(given, each.node.path) == look_up(outline.changes, each.node.path),
    )
