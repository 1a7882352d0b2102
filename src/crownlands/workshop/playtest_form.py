"""Turns the playtest form into the lab's job. The form chooses from lists: never code or a path."""

import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

import msgspec

from crownlands.atlas import islands
from crownlands.catalog import named_bots
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Path
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import unknown_terrains
from crownlands.core.prose import counted, listed, quoted
from crownlands.core.records.record import read_record
from crownlands.core.shapes import Json, quote, suggest
from crownlands.core.support.slow import slow
from crownlands.lab.rules.outline import Outline, rule_changes, subjects
from crownlands.lab.rules.validation import house_rules, in_force
from crownlands.lab.run.plan import PlaytestPlan, plan_for
from crownlands.lab.run.resuming import CannotResume, plans_from, with_same_length
from crownlands.storage.designs import LATEST_DRAFT
from crownlands.storage.playtest_queue import MAX_KEPT, PlaytestQueue, TooManyKept
from crownlands.workshop import map_editor, map_terrains
from crownlands.workshop.confirmation import Confirmations
from crownlands.workshop.rule_edits import RuleEdit, edited
from crownlands.workshop.rule_library import (
    SMALL,
    WORKING,
    RuleLibrary,
    RulesetChoice,
    what_changes,
)
from crownlands.workshop.variable_rules import MAX_SETTINGS, variables
from crownlands.workshop.what_if import BranchPoint

MAX_GAMES = 5000
"""Of each ruleset."""
AT_THE_TABLE = "table"
EVERY_ISLAND = "islands"


class PlaytestForm(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The playtest form, as a page sends it."""

    bots: Annotated[list[str], msgspec.Meta(min_length=1, max_length=8)]
    games: Annotated[int, msgspec.Meta(ge=1, le=MAX_GAMES)]
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    rules: str = WORKING
    map: str = EVERY_ISLAND
    compare: Literal["nothing", "standard", "values"] = "nothing"
    against: str = "preset:default"
    """The rules that a comparison takes as its standard."""
    path: Path = ()
    values: Annotated[str, msgspec.Meta(max_length=500)] = ""
    table: str | None = None
    step: Annotated[int, msgspec.Meta(ge=0)] = 0


class PlaytestBuilder:
    """Gives the form its choices, and turns a filled form into a queued playtest."""

    def __init__(self, library: RuleLibrary, start: BranchPoint | None) -> None:
        """With a `start`, the games go on from that point of a table."""
        self.library, self.game, self.start = library, library.game, start
        self._maps = library.designs._replace(kind="map")

    def rulesets(self) -> list[RulesetChoice]:
        return [*([self.ruleset(AT_THE_TABLE)] if self.start else []), *self.library.choices()]

    def ruleset(self, key: str) -> RulesetChoice:
        if not (self.start and key == AT_THE_TABLE):
            return self.library.find(key)
        rules = self.start.record["rules"]
        changes = slow(house_rules, self.game, rules, small=len(json.dumps(rules)) < 10 * SMALL)
        return RulesetChoice(AT_THE_TABLE, "The table’s rules", changes)

    def map_names(self) -> dict[str, str]:
        if self.start or not self.game.has_map:
            return {}
        return {
            EVERY_ISLAND: "Each island in turn",
            **({WORKING: "The map in progress"} if self._maps.get(LATEST_DRAFT) else {}),
            **map_editor.map_names(self._maps),
        }

    def enqueue(self, form: PlaytestForm, queue: PlaytestQueue, confirmed: Confirmations) -> str:
        """Add the form's playtest to the queue, and give its id.

        It asks first if the games could only go on from an earlier point, or if an old playtest
        must make room. Raises InvalidRecord, and whatever `queue.add` does.
        """
        # Only here, as most servers never need the lab's statistics or its templates.
        from crownlands.lab.playtest import PlaytestJob, Variant

        game, known = self.game, bot_names(self.game)
        for name in form.bots:
            if name not in known:
                raise InvalidRecord(
                    f"{game.title} has no bot {quote(name)}. {suggest(name, known)}"
                )
        title, rulesets = self._variants(form)
        if self.start:
            plans, where = _resumed(self.start, rulesets, form, confirmed)
        else:
            plans, where = self._from_the_start(rulesets, form)
        job = PlaytestJob(tuple(map(Variant, rulesets, plans)), form.games).checked()
        bots = plans[0].bots
        who = counted(len(bots), f"{bots[0]} bot") if len(set(bots)) == 1 else listed(bots)
        games = f"{counted(form.games, 'game')}{' each' * (len(plans) > 1)}"
        summary = " · ".join(filter(None, (games, who, where, f"seed {form.seed}")))
        add = partial(queue.add, title, summary, msgspec.json.encode(job).decode(), job.total)
        return add_making_room(add, confirmed)

    def _variants(self, form: PlaytestForm) -> tuple[str, dict[str, Json]]:
        """A title, and the house rules of each variant by its label."""
        game, keys = self.game, [form.rules, *[form.against] * (form.compare == "standard")]
        found = list(map(self.ruleset, keys))
        if found[1:] and found[0].changes == found[1].changes:
            raise InvalidRecord("Those are the same rules. Change one first, or vary a value.")
        base, rival = found[0], found[-1]
        label = "Your rules" if base.unsaved else base.name
        title = f"Changes to {what_changes(game, base.changes)}" if base.unsaved else base.name
        if self.start:
            whole = with_same_length(game, self.start.record["rules"], [e.changes for e in found])
            base, rival = (found[n]._replace(changes=house_rules(game, whole[n])) for n in (0, -1))
        if form.compare == "nothing":
            return title, {label: base.changes}
        if form.compare == "values":
            return _varied(game, base, form)
        if base.unsaved:
            changed = rule_changes(game, *(in_force(game, each.changes) for each in found))
            title = f"Changes to {subjects(changed)}"
        other = rival.name if rival.name != label else f"{rival.name} (saved)"
        return f"{title}, against {other}", {other: rival.changes, label: base.changes}

    def _from_the_start(
        self, rulesets: dict[str, Json], form: PlaytestForm
    ) -> tuple[list[PlaytestPlan], str]:
        """A plan for each ruleset, and where they are played."""
        where, chosen = self._chosen_maps(form.map)
        maps = dict.fromkeys(rulesets, chosen)
        if form.compare == "standard" and isinstance(chosen[0], dict):
            # The map was not painted for the rules compared with, which might refuse it.
            rival, board = next(iter(rulesets)), Board.read(chosen[0])
            terrains = map_terrains.terrains_under(self.game, rulesets[rival])
            if lacking := unknown_terrains(board, terrains) if terrains else []:
                kept = {name: kind for name, kind in board.terrain.items() if kind not in lacking}
                maps[rival] = [board.with_terrain(kept).dump()]
                where += f", with plains for {listed(map(quote, lacking))} under {rival}"
        plan = partial(plan_for, self.game.name, bots=form.bots, seed=form.seed)
        return [plan(rules=each, maps=maps[label]) for label, each in rulesets.items()], where

    def _chosen_maps(self, key: str) -> tuple[str, list[Json | str | None]]:
        """What they are called, and the maps."""
        if not (names := self.map_names()):
            return "", [None]
        if key not in names:
            raise InvalidRecord(f"There is no map {quote(key)}. {suggest(key, names)}")
        if key == EVERY_ISLAND:
            return "every island", [*islands.NAMES]
        if key in islands.EVERY:
            return names[key], [key]
        kept = self._maps.get(LATEST_DRAFT if key == WORKING else key.removeprefix("saved:"))
        return names[key], [Board.read(kept).dump()]


def add_making_room(add: Callable[..., str], confirmed: Confirmations) -> str:
    """Call a queue's `add`, and ask first if an old playtest must make room."""
    try:
        return add()
    except TooManyKept as full:
        question = (
            f"Only your last {MAX_KEPT} playtests are kept. To make room, "
            f"{listed(map(quoted, full.oldest.values()))} will be deleted."
        )
        confirmed.require(question, "Delete and run", full.oldest)
        return add(expendable=full.oldest)


def bot_names(game: Game) -> list[str]:
    return [name for name in named_bots.names(game) if not named_bots.is_own(name)]


def _varied(game: Game, base: RulesetChoice, form: PlaytestForm) -> tuple[str, dict[str, Json]]:
    """A title, and a variant for each setting of the form's one value."""
    outline = Outline(game, base.changes)
    variable = next((each for each in variables(outline) if each.path == form.path), None)
    if variable is None:
        raise InvalidRecord(f"That value is not in {quote(base.name)}. Choose another to vary.")
    texts = dict.fromkeys(filter(None, map(str.strip, form.values.split(","))))
    if not 2 <= len(texts) <= MAX_SETTINGS:
        raise InvalidRecord(f"Give from 2 to {MAX_SETTINGS} different values, parted by commas.")
    name = variable.name.replace(", ", " ").replace(": ", " in ")
    varied = {f"{name} = {t}": edited(outline, RuleEdit("set", form.path, t)) for t in texts}
    return f"{name}: {listed(texts, 'or')}", varied


def _resumed(
    start: BranchPoint, rulesets: dict[str, Json], form: PlaytestForm, confirmed: Confirmations
) -> tuple[list[PlaytestPlan], str]:
    """The plans that go on from a table, and where they start, in words."""
    record = read_record(start.record)
    given = (list(rulesets.values()), form.bots, form.seed, list(rulesets))
    try:
        plans = slow(plans_from, record, None, *given, keep=False)
    except CannotResume as refusal:
        question = f"{refusal.cause} The games can go on from {refusal.called} instead."
        confirmed.require(question, "Go on from there", refusal.at, no="Cancel")
        return slow(plans_from, record, refusal.at, *given, keep=False), f"from {refusal.called}"
    return plans, f"from {plans[0].stepped_back or f'{start.called}, move {start.step}'}"
