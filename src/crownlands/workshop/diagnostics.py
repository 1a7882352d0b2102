"""Finds a ruleset's errors and warnings, and puts each beside the value that it names."""

import re
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.glossary import PROVINCES, Path
from crownlands.core.maps.board import Board
from crownlands.core.prose import apart, listed
from crownlands.core.shapes import MAX_NAME, quote
from crownlands.lab.rules.cautions import dead_rules
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.sections import OutlineEntry, OutlineSection
from crownlands.lab.rules.validation import changes_between, in_force
from crownlands.lab.rules.values import RuleNode, RuleValue
from crownlands.workshop.rule_edits import set_back

MAX_DIAGNOSTICS = 8


class Diagnostic(NamedTuple):
    """One error or warning about a ruleset, and where in the editor it belongs."""

    node: RuleNode | None
    subject: str
    text: str

    @property
    def after_subject(self) -> str:
        """The text as it follows the subject in a list, without saying the subject twice."""
        opens = self.text.startswith(f"{self.subject} ")
        return self.text.removeprefix(self.subject) if opens else f". {self.text}"


def mark_errors(outline: Outline) -> list[Diagnostic]:
    """Mark the outline's errors on its nodes, and list them.

    A game stops at its first complaint, so each faulty value is set back to hear the next.
    """
    found: list[Diagnostic] = []
    rules = outline.rules
    while len(found) < MAX_DIAGNOSTICS:
        try:
            in_force(outline.game, changes_between(outline.standard, rules))
            break
        except InvalidRecord as error:
            diagnostic = _located(outline, str(error))
        node = diagnostic.node
        if node and node.problem:
            break
        found.append(diagnostic)
        if node:
            node.problem = diagnostic.text
        if not isinstance(node, RuleValue):
            break
        rules = set_back(outline, rules, node)
    return found


def mark_missing_provinces(outline: Outline, board: Board | None) -> list[Diagnostic]:
    """Mark and list the values that name a Province which the map lacks."""
    found = []
    for value in outline.values():
        named = value.held if board and value.term.names == PROVINCES else ()
        if missing := [apart(name) for name in named if board and name not in board.neighbours]:
            value.problem = f"This map has no {listed(missing, 'or')}."
            found.append(Diagnostic(value, _subject(value), value.problem))
    return found


def mark_cautions(outline: Outline, board: Board | None = None) -> list[Diagnostic]:
    """Mark and list a valid ruleset's free endless loops, and its rules that are dead on a map."""
    game, rules = outline.game, outline.rules
    nodes, found = {node.path: node for node in outline.nodes()}, []
    for path, text in (*catalog.free_loops(game, rules), *dead_rules(game, rules, [board])):
        node = nodes[path]
        node.caution = text
        found.append(Diagnostic(node, _subject(node), text))
    return found


def _located(outline: Outline, message: str) -> Diagnostic:
    where, _, cause = message.partition(": ")
    named = [node for node in outline.nodes() if _is_within(where, node.path)]
    node = max(reversed(named), key=lambda each: len(each.path), default=None)
    if not isinstance(node, RuleValue):
        beside = [value for value in outline.values() if where in _spellings(value.path[:-1])]
        meant = [v for v in beside if re.search(rf"\b{re.escape(v.path[-1])}\b", cause)]
        node = max(meant, key=lambda value: value.changed, default=node)
        for value in meant:
            if "_" in value.path[-1]:
                cause = cause.replace(value.path[-1], f"“{value.term.label}”")
    if node is None or not cause:
        return Diagnostic(node, _subject(node), message)
    if isinstance(node, RuleValue) and node.form == "amounts":
        keys = (key for key in node.now if where in _spellings((*node.path, key)))
        cause = "".join(f"{node.choices[key]}: " for key in keys) + cause
    return Diagnostic(node, _subject(node), cause[:1].upper() + cause[1:])


def _spellings(path: Path) -> tuple[str, str]:
    """The two ways in which an engine's messages write a path."""
    bare = (f".{k}" if k.isidentifier() and len(k) <= MAX_NAME else f"[{quote(k)}]" for k in path)
    return ".".join(("rules", *path)), "".join(("rules", *bare))


def _is_within(where: str, path: Path) -> bool:
    return any(
        f"{where}.".startswith((f"{each}.", f"{each}[", f"{each} ")) for each in _spellings(path)
    )


def _subject(node: RuleNode | None) -> str:
    if isinstance(node, OutlineSection):
        return node.chapter.title
    return node.name if isinstance(node, OutlineEntry | RuleValue) else "These rules"
