"""A ruleset laid out by its game's glossary, with its differences from the standard in words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from crownlands.catalog import glossary
from crownlands.core.game import Game
from crownlands.core.glossary import Chapter, Path, Term
from crownlands.core.prose import apart, counted, listed, title
from crownlands.core.shapes import Json
from crownlands.lab.rules import sources
from crownlands.lab.rules.validation import changes_between, overlaid, standard
from crownlands.lab.rules.values import RuleNode, RuleValue, input_kind

NAMED_CHANGES = 3


@dataclass
class OutlineEntry(RuleNode):
    """One of a chapter's named things, such as a building or a unit, with its values."""

    values: list[RuleValue]
    icon: str
    added: bool
    removed: bool

    @property
    def name(self) -> str:
        return title(self.path[-1])

    @property
    def reset_drops(self) -> str:
        """The warning before it is removed or set back, if that would drop a designer's work."""
        if self.added:
            return f"{apart(self.name)} will be gone, with every value that you gave it."
        changed = any(value.changed for value in self.values)
        return f"Your changes to {apart(self.name)} will be lost." if changed else ""

    @property
    def summary(self) -> str:
        return "; ".join(
            value.term.label.lower()
            + ("" if value.now is True else f": {value.in_words(value.now)}")
            for value in self.values
            if value.in_effect
        )


@dataclass
class OutlineSection(RuleNode):
    """One chapter of the glossary, with its values or its entries."""

    chapter: Chapter
    part: str
    """The title of the game whose chapter it is."""
    values: list[RuleValue] = field(default_factory=list)
    entries: list[OutlineEntry] = field(default_factory=list)


class RuleChange(NamedTuple):
    """One difference from the standard rules, in words."""

    node: RuleNode
    subject: str
    change: str


def look_up(rules: Any, path: Path) -> Any:
    """The value at a path, or None."""
    for key in path:
        rules = rules.get(key) if isinstance(rules, dict) else None
    return rules


class Outline:
    """A game's rules with some changes, chapter by chapter. They need not be valid."""

    def __init__(
        self,
        game: Game,
        changes: Json,
        *,
        base: Json | None = None,
        has_icon: Callable[[str], bool] = lambda name: False,
    ) -> None:
        """`base` is the whole ruleset that is changed, if that is not the standard one."""
        self.game, self.changes, self._has_icon = game, changes, has_icon
        self.standard = base or standard(game)
        self.rules = overlaid(self.standard, changes)
        self._unused = [_path(dotted) for dotted in glossary(game).idle]
        parts: list[tuple[Path, Game]] = [((), game), *(((b.name,), b) for b in game.bases)]
        self.sections = [
            self._section(root, part, chapter)
            for root, part in parts
            for chapter in glossary(part).chapters
        ]
        rest = {".".join(path): Term(title(" ".join(path)), "") for path in self._undescribed()}
        if rest:
            self.sections.append(self._section((), game, Chapter("Other values", "list", rest)))

    def values(self) -> Iterator[RuleValue]:
        for section in self.sections:
            yield from section.values
            for entry in section.entries:
                yield from entry.values

    def nodes(self) -> Iterator[RuleNode]:
        for section in self.sections:
            yield section
            yield from section.entries
        yield from self.values()

    def differences(self) -> Iterator[RuleChange]:
        for section in self.sections:
            yield from _changed(section.values)
            for entry in section.entries:
                if entry.removed:
                    chapter = section.chapter.title.lower()
                    yield RuleChange(entry, apart(entry.name), f"removed from the {chapter}")
                elif entry.added:
                    yield RuleChange(entry, apart(entry.name), f"new ({entry.summary})")
                else:
                    yield from _changed(entry.values)

    def _section(self, root: Path, part: Game, chapter: Chapter) -> OutlineSection:
        section = OutlineSection((*root, chapter.kinds or chapter.title), chapter, part.title)
        if not chapter.kinds:
            for dotted, term in chapter.terms.items():
                path = (*root, *_path(dotted))
                if not self._is_unused(path):
                    usual = look_up(self.standard, path)
                    section.values.append(self._value(root, part, path, term, term.label, usual))
            return section
        for name, now in look_up(self.rules, section.path).items():
            path = (*section.path, name)
            usual = look_up(self.standard, path)
            icon = glossary(part).icons.get(name, name if self._has_icon(name) else chapter.icon)
            entry = OutlineEntry(path, [], icon, added=usual is None, removed=now is False)
            model = next(iter(chapter.new.values()), {}) if usual is None else usual
            for key, term in chapter.terms.items():
                if not entry.removed and (began := look_up(model, _path(key))) is not None:
                    label = f"{apart(entry.name)}, {term.label.lower()}"
                    value = self._value(root, part, (*path, *_path(key)), term, label, began)
                    value.added = entry.added
                    entry.values.append(value)
            section.entries.append(entry)
        return section

    def _value(
        self, root: Path, part: Game, path: Path, term: Term, name: str, usual: Any
    ) -> RuleValue:
        form, now = input_kind(usual, term), look_up(self.rules, path)
        named = look_up(self.rules, (*root, *_path(term.names))) if term.names else []
        if isinstance(named, dict):
            named = [key for key, kept in named.items() if kept is not False]
        held = now if form == "amounts" else [now] if form == "choice" else []
        choices = dict(term.words)
        for key in (*named, *held):
            choices.setdefault(key, title(key) if form == "choice" else key.replace("_", " "))
        cited = sources.cited(self.game, path)
        rule, rulebook = (cited.rule, cited.game) if cited else (term.rule, part.name)
        origin = sources.origin(self.game, path)
        return RuleValue(path, term, name, form, now, usual, False, choices, origin, rule, rulebook)

    def _is_unused(self, path: Path) -> bool:
        return any(path[: len(idle)] == idle for idle in self._unused)

    def _undescribed(self) -> Iterator[Path]:
        shown = {value.path for value in self.values()}
        shown |= {e.path for section in self.sections for e in section.entries if e.removed}
        left: list[Path] = [()]
        while left:
            path = left.pop(0)
            if path not in shown and not self._is_unused(path):
                if isinstance(table := look_up(self.standard, path), dict):
                    left += [(*path, key) for key in table]
                else:
                    yield path


def rule_changes(game: Game, rules: Json, base: Json | None = None) -> list[RuleChange]:
    """How the rules in force differ from the standard, or from other rules in force."""
    base = base or standard(game)
    return list(Outline(game, changes_between(base, rules), base=base).differences())


def subjects(differences: list[RuleChange]) -> str:
    """What differs, in a few words."""
    names = [each.subject.replace(", ", " ") for each in differences]
    if len(names) > NAMED_CHANGES:
        names[NAMED_CHANGES:] = [counted(len(names) - NAMED_CHANGES, "other value")]
    return listed(names)


def _changed(values: list[RuleValue]) -> Iterator[RuleChange]:
    for value in values:
        if value.changed:
            now, usual = value.in_words(value.now), value.in_words(value.standard)
            if value.term.grows and (new := [k for k in value.now if k not in value.standard]):
                now += f" ({value.in_words(new)} {'is' if len(new) == 1 else 'are'} new)"
            yield RuleChange(value, value.name, f"{now}, instead of {usual}")


def _path(dotted: str) -> Path:
    return tuple(dotted.split(".")) if dotted else ()
