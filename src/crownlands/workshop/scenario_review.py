"""Finds what is wrong with a scenario's draft, and what is doubtful, each beside its cause."""

from typing import NamedTuple

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Path
from crownlands.core.maps.terrain import lacking_terrains
from crownlands.core.prose import apart
from crownlands.core.records import annotations
from crownlands.core.records.record import read_record
from crownlands.core.scenario_editing import Context, Figure, Remark
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.core.text import distinct_names
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.validation import seat_counts
from crownlands.workshop import scenario_drafts as drafts
from crownlands.workshop.diagnostics import Diagnostic, mark_errors, mark_missing_provinces


class Finding(NamedTuple):
    """One error or caution, as a list shows it."""

    text: str
    subject: str = ""
    path: Path = ()
    """The place of its cause, unless that is a rule."""
    rule: str = ""
    """The id of the rule that causes it."""

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text


class Review(NamedTuple):
    """A draft's errors and cautions. Those of rules are also marked in the outline."""

    context: Context
    outline: Outline
    problems: list[Finding]
    cautions: list[Finding]


def par_of(draft: Json) -> Figure:
    return Figure(("par",), "Par", draft["scenario"]["par"], most=10**6)


def review(game: Game, draft: Json) -> Review:
    editor, context = drafts.editor_of(game), drafts.context_of(game, draft)
    outline = drafts.outline_of(game, draft, context)
    remarks = list(editor.problems(draft, context))
    if (par := par_of(draft)).wrong:
        remarks.append(Remark(par.path, par.problem(par.label)))
    terrains = catalog.terrains(game, context.base_rules)
    if context.board and terrains and (lacking := lacking_terrains(context.board, terrains)):
        remarks.append(Remark(("map",), lacking))
    counts = seat_counts(game, drafts.base_changes(game, draft["rules"]))
    if len(draft["seats"]) not in counts:
        text = f"These rules seat {counts[0]} to {counts[-1]} players, not {len(draft['seats'])}."
        remarks.append(Remark(("rules",), text))
    faults = mark_errors(outline) or mark_missing_provinces(outline, context.board)
    if not (remarks or faults):
        try:
            _start(game, draft, context)
        except InvalidRecord as error:
            remarks.append(editor.reworded(str(error), context))
    problems = [*map(_found, remarks), *map(_of_rule, faults)]
    entries, cautions = {entry.path: entry for entry in outline.entries()}, []
    for remark in () if problems else editor.cautions(draft, context):
        if entry := entries.get(remark.path):
            entry.caution = remark.text
        cautions.append(
            Finding(remark.text, entry.name, rule=entry.id) if entry else _found(remark)
        )
    if not draft["scenario"]["title"].strip():
        problems.insert(0, Finding("Give the scenario a title.", path=("title",)))
    return Review(context, outline, problems, cautions)


def playable(game: Game, draft: Json) -> Json:
    """The draft's record. Raises InvalidRecord unless it can be played."""
    return slow(_playable, game, draft, small=drafts.is_small(draft))


def _playable(game: Game, draft: Json) -> Json:
    found = review(game, draft)
    if found.problems:
        raise InvalidRecord(str(found.problems[0]))
    return drafts.record_of(game, draft, found.context)


def _start(game: Game, draft: Json, context: Context) -> None:
    titled = draft | {"scenario": draft["scenario"] | {"title": drafts.title_of(draft)}}
    record = read_record(drafts.record_of(game, titled, context))
    distinct_names.check_setup(setups.reopen(record).setup)
    annotations.check_annotations(annotations.of_scenario(record.scenario), record.seats)


def _found(remark: Remark) -> Finding:
    subject = apart(remark.path[1]) if remark.path[:1] == ("provinces",) else ""
    return Finding(remark.text, subject, remark.path)


def _of_rule(fault: Diagnostic) -> Finding:
    return Finding(fault.text, fault.subject, rule=fault.node.id if fault.node else "")
