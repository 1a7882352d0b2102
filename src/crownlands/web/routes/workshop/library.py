"""The rulesets that a browser may choose among: the game's, its own, and its work in progress."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from fastapi import HTTPException, Request

from crownlands import catalog, defaults
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import title
from crownlands.core.rulesets import differences
from crownlands.core.shapes import Json
from crownlands.core.slow import slow
from crownlands.core.suggestions import PlayerCounts
from crownlands.lab.rules.outline import Outline, RuleChange, at, subjects
from crownlands.lab.rules.soundness import house_rules, in_force, overlaid, seat_counts, standard
from crownlands.lab.run.plan import SEATS
from crownlands.storage.designs import DesignDraft
from crownlands.web.game_pages import pages_of
from crownlands.web.routes.workshop.shell import designs_of
from crownlands.web.routes.workshop.tabs import UNSAVED, told_apart

WORKING = "draft"
"""The key of whatever was last in the editor. With `:ID` after it, that of one tab's draft."""
STANDARD = "Standard rules"
SMALL = 2000
"""Characters of house rules, as JSON or TOML."""


class Ruleset(NamedTuple):
    """One choice of rules, as its changes to the standard."""

    key: str
    name: str
    changes: Json
    saved: bool = False

    @property
    def unsaved(self) -> bool:
        return self.key.startswith(WORKING)


@cache
def presets(game: Game) -> list[Ruleset]:
    return [
        Ruleset(f"preset:{n}", STANDARD if n == "default" else title(n), house_rules(game, n))
        for n in catalog.presets(game)
    ]


def usual_seats(game: Game) -> int:
    return len(pages_of(game).quick_start["seats"])


def usual_among(game: Game, counts: Iterable[int]) -> int:
    return min(counts, key=lambda count: abs(count - usual_seats(game)))


def fairest(game: Game, seats: int) -> Ruleset:
    """The preset on which a new table of that many seats begins."""
    key = f"preset:{defaults.rules_for(game, PlayerCounts(seats)).preset}"
    return next(each for each in presets(game) if each.key == key)


def rulesets(request: Request, game: Game, shown: DesignDraft | None = None) -> list[Ruleset]:
    """What is `shown` in the editor comes first, by default its latest. Drafts may be unsound."""
    designs = designs_of(request, game, "ruleset")
    taken = [UNSAVED, *(each.name for each in presets(game))]
    named = [
        *(Ruleset(f"saved:{n}", told_apart(n, taken), c, True) for n, c in designs.saved().items()),
        *presets(game),
    ]
    drafts = designs.drafts()
    shown = shown or next(iter(drafts), DesignDraft("", fairest(game, usual_seats(game)).changes))
    same = (each for each in named if each.changes == shown.body)
    found = [next(same, Ruleset(f"{WORKING}:{shown.id}", UNSAVED, shown.body))]
    for id, body in drafts:
        if all(each.changes != body for each in (*found, *named)):
            found.append(Ruleset(f"{WORKING}:{id}", f"Unsaved: {what_changes(game, body)}", body))
    return [*found, *(each for each in named if each != found[0])]


def ruleset_called(request: Request, game: Game, key: str) -> Ruleset:
    drafts = designs_of(request, game, "ruleset").drafts()
    draft = next((each for each in drafts if key == f"{WORKING}:{each.id}"), None)
    found = rulesets(request, game, draft)
    chosen = found[0] if draft or key == WORKING else next((e for e in found if e.key == key), None)
    if chosen is None:
        raise HTTPException(404, "There is no such ruleset. It may have been deleted.")
    return chosen


def own_rulesets(request: Request, game: Game) -> Iterator[tuple[Ruleset, str]]:
    """Those of the browser's that a table can use, each with a summary."""
    for each in rulesets(request, game):
        if each.saved or each.unsaved:
            summary = slow(_summary, game, each.changes, small=is_small(each.changes))
            if summary:
                yield each, summary


def is_small(changes: Json) -> bool:
    """Whether house rules are surely quick to check and to draw."""
    return len(json.dumps(changes)) < SMALL


def what_changes(game: Game, changes: Json) -> str:
    return slow(_subjects, game, changes, small=is_small(changes))


def _subjects(game: Game, changes: Json) -> str:
    return subjects(own_first(Outline(game, changes)))


def _summary(game: Game, changes: Json) -> str | None:
    try:
        in_force(game, changes)
    except InvalidRecord:
        return None
    return f"From your Workshop. It changes {_subjects(game, changes)}."


def nearest(game: Game, changes: Json, among: Iterable[Ruleset]) -> Ruleset | None:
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
        key=lambda each: at(given, each.node.path) == at(outline.changes, each.node.path),
    )


def quick_table(game: Game, changes: Json) -> Json:
    """The game's usual table against the computer, with as many seats as the rules allow.

    It is a body for `POST /api/tables`. Raises InvalidRecord.
    """
    pages = pages_of(game)
    usual = pages.quick_start["seats"]
    count = usual_among(game, seat_counts(game, changes))
    taken = {seat["name"] for seat in usual}
    spare = (usual[-1] | {"name": n} for n in chain(pages.names, SEATS) if n not in taken)
    return defaults.with_rules(pages.quick_start | {"seats": [*usual, *spare][:count]}, changes)
