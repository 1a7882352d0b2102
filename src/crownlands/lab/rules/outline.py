"""A ruleset laid out by its game's glossary, with its differences from the standard in words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from crownlands.catalog import glossary
from crownlands.core.game import Game
from crownlands.core.glossary import ICON, PROVINCES, Chapter, Path, Term
from crownlands.core.icon_sets import IconSet
from crownlands.core.prose import a, apart, counted, listed, quoted, title
from crownlands.core.shapes import Json
from crownlands.lab.rules import sources
from crownlands.lab.rules.paths import look_up, split
from crownlands.lab.rules.sections import OutlineEntry, OutlineSection
from crownlands.lab.rules.validation import changes_between, overlaid, standard
from crownlands.lab.rules.values import RuleNode, RuleValue, input_kind

NAMED_CHANGES = 3


class RuleChange(NamedTuple):
    """One difference from the standard rules, in words."""

    node: OutlineEntry | RuleValue
    subject: str
    change: str


class Outline:
    """A game's rules with some changes, chapter by chapter. They need not be valid."""

    def __init__(
        self,
        game: Game,
        changes: Json,
        *,
        base: Json | None = None,
        has_icon: Callable[[str], bool] = lambda name: False,
        provinces: Sequence[str] = (),
        seats: Mapping[str, str] = {},
    ) -> None:
        """`base` is the whole ruleset that is changed, if that is not the standard one.

        `provinces` are those of the map in use, which a value may name. `seats` gives what each
        seat is called, if it is known who will play.
        """
        self._provinces, self._seats = provinces, seats
        self.game, self.changes, self._has_icon = game, changes, has_icon
        self.standard = base or standard(game)
        self.rules = overlaid(self.standard, changes)
        self._unused = [split(dotted) for dotted in glossary(game).idle]
        parts: list[tuple[Path, Game]] = [((), game), *(((b.name,), b) for b in game.bases)]
        instead = {chapter.title: chapter for chapter in glossary(game).instead}
        self.sections = [
            self._section(root, part, instead.get(chapter.title, chapter))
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
                yield from entry.every_value

    def nodes(self) -> Iterator[RuleNode]:
        for section in self.sections:
            yield section
            yield from section.entries
        yield from self.values()

    def entries(self) -> Iterator[OutlineEntry]:
        for section in self.sections:
            yield from section.entries

    def naming(self, entry: OutlineEntry) -> list[RuleValue]:
        """The values that would name something unknown if the entry were gone."""
        return [] if entry.known else self._naming.get(entry.path, [])

    def warning(self, entry: OutlineEntry) -> str:
        """What to say before an entry is removed, if anything is at stake."""
        places = [quoted(v.name) for v in self.naming(entry) if v not in entry.every_value]
        if not places:
            return entry.reset_drops
        return (
            f"{entry.reset_drops} {apart(entry.name)} is named in {_a_few(places)}. The name stays "
            "there, marked as an error until you choose another or bring it back."
        ).lstrip()

    def undo_warning(self, change: RuleChange) -> str:
        """What to say before a change is taken back, if anything is at stake."""
        node = change.node
        if isinstance(node, OutlineEntry) and node.added:
            return self.warning(node)
        return node.reset_drops

    def differences(self) -> Iterator[RuleChange]:
        for section in self.sections:
            yield from _changed(section.values)
            for entry in section.entries:
                if entry.removed:
                    chapter = section.chapter.title.lower()
                    yield RuleChange(entry, apart(entry.name), f"removed from the {chapter}")
                elif entry.added:
                    yield RuleChange(entry, apart(entry.name), entry.introduction)
                else:
                    yield from _reworded(entry)
                    yield from _changed(entry.values)

    @cached_property
    def _naming(self) -> dict[Path, list[RuleValue]]:
        found: dict[Path, list[RuleValue]] = {}
        for value in self.values():
            for name in value.held if value.names else ():
                found.setdefault((*value.names, name), []).append(value)
        return found

    def _section(self, root: Path, part: Game, chapter: Chapter) -> OutlineSection:
        section = OutlineSection((*root, chapter.kinds or chapter.title), chapter, part.title)
        if not chapter.kinds:
            for dotted, term in chapter.terms.items():
                path = (*root, *split(dotted))
                if not self._is_unused(path):
                    usual = look_up(self.standard, path)
                    section.values.append(self._value(root, part, path, term, term.label, usual))
            return section
        usual, entries = (look_up(each, section.path) or {} for each in (self.standard, self.rules))
        entries = dict.fromkeys(usual, False) | entries
        entries = {name: now for name, now in entries.items() if name in usual or now is not False}
        chosen = {name: look_up(entry, (ICON,)) or "" for name, entry in entries.items()}
        icons = (chapter.icons or IconSet({}, [chapter.icon])).assign(chosen, self._has_icon)
        for name, now in entries.items():
            added, removed = name not in usual, now is False
            entry = OutlineEntry((*section.path, name), chapter, root, icons[name], added, removed)
            if chapter.titled:
                entry.title = " ".join((now or usual[name]).get(chapter.titled, "").split())
            if not removed:
                self._fill(entry, part)
            section.entries.append(entry)
        return section

    def _fill(self, entry: OutlineEntry, part: Game) -> None:
        chapter, root, name = entry.chapter, entry.root, entry.path[-1]
        usual = look_up(self.standard, entry.path)
        model = next(iter(chapter.new.values()), {}) if entry.added else usual

        def values(terms: Mapping[str, Term]) -> Iterator[tuple[str, RuleValue]]:
            for key, term in terms.items():
                if (began := look_up(model, split(key))) is not None or term.unset is not None:
                    label = f"{apart(entry.name)}, {term.label.lower()}"
                    value = self._value(root, part, (*entry.path, *split(key)), term, label, began)
                    value.added = entry.added
                    if key == ICON and chapter.icons:
                        _offer_icons(value, chapter.icons)
                    yield key, value

        entry.values = [value for _, value in values(chapter.terms)]
        if chapter.summary:
            told = chapter.summary(look_up(self.rules, entry.path), self._seats)
            entry.summary = f"{a(next(iter(chapter.new)))} {told}"
        if chapter.sentence:
            entry.blanks = dict(values(chapter.blanks))
            rules, standard = (look_up(each, root) for each in (self.rules, self.standard))
            now = _without_removed(look_up(self.rules, entry.path))
            entry.sentence = chapter.sentence(rules, name, now)
            if any(value.changed for value in entry.blanks.values()):
                entry.standard_sentence = chapter.sentence(standard, name, usual)

    def _value(
        self, root: Path, part: Game, path: Path, term: Term, name: str, usual: Any
    ) -> RuleValue:
        now = look_up(self.rules, path)
        if term.unset is not None:
            # Where other rules are the base, False marks a value that they have and these lack.
            now = term.unset if now is None or (now is False and term.unset is not False) else now
            usual = term.unset if usual is None else usual
        cited = sources.cited(self.game, path)
        rule, rulebook = (cited.rule, cited.game) if cited else (term.rule, part.name)
        origin, form = sources.origin(self.game, path), input_kind(usual, term)
        value = RuleValue(path, term, name, form, now, usual, False, {}, origin, rule, rulebook)
        value.root = root
        value.names = (*root, *split(term.names)) if term.names else ()
        if term.rows:
            rules = look_up(self.rules, root)
            value.seats = self._seats
            value.cells = [term.rows.cells(rules, row, self._seats) for row in now]
        self._offer(value)
        return value

    def _offer(self, value: RuleValue) -> None:
        """Give a value its choices: its term's, those that it may name, and those that it does."""
        if value.term.names == PROVINCES:
            value.choices = {name: name for name in (*self._provinces, *value.held)}
            return
        named = look_up(self.rules, value.names) or [] if value.names else []
        if isinstance(named, dict):
            value.counts = any(isinstance(each, dict) for each in named.values())
            named = [key for key, kept in named.items() if kept is not False]
        word = _titled if value.form == "choice" or value.counts else _plain
        value.choices = dict(value.term.words)
        if value.term.by_seat and self._seats:
            places = zip(value.choices.items(), self._seats.values(), strict=False)
            value.choices = {place: f"{word} ({apart(name)})" for (place, word), name in places}
        for key in (*named, *value.held):
            if key not in value.choices:
                value.choices[key] = word(str(key))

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


def rule_changes(
    game: Game, rules: Json, base: Json | None = None, seats: Mapping[str, str] = {}
) -> list[RuleChange]:
    """How the rules in force differ from the standard, or from other rules in force."""
    base = base or standard(game)
    changes = changes_between(base, rules)
    return list(Outline(game, changes, base=base, seats=seats).differences()) if changes else []


def subjects(differences: list[RuleChange]) -> str:
    """What differs, in a few words."""
    return _a_few([each.subject.replace(", ", " ") for each in differences])


def _a_few(names: list[str]) -> str:
    rest = [counted(len(names) - NAMED_CHANGES, "other value")] if names[NAMED_CHANGES:] else []
    return listed([*names[:NAMED_CHANGES], *rest])


def _changed(values: list[RuleValue]) -> Iterator[RuleChange]:
    for value in values:
        if value.changed:
            now, usual = value.in_words(value.now), value.in_words(value.standard)
            if value.term.grows and (new := [k for k in value.now if k not in value.standard]):
                now += f" ({value.in_words(new)} {'is' if len(new) == 1 else 'are'} new)"
            yield RuleChange(value, value.name, f"{now}, instead of {usual}")


def _offer_icons(value: RuleValue, icons: IconSet) -> None:
    """A file may name any other icon, which then comes last."""
    offered = {**value.term.words, **icons.titles}
    value.form, value.choices = "icon", {**offered, value.now: offered.get(value.now, value.now)}


def _reworded(entry: OutlineEntry) -> Iterator[RuleChange]:
    if entry.standard_sentence:
        first = next(value for value in entry.blanks.values() if value.changed)
        now, usual = (str(s).removesuffix(".") for s in (entry.sentence, entry.standard_sentence))
        yield RuleChange(first, apart(entry.name), f"{now}, instead of {quoted(usual)}")


def _without_removed(table: Json) -> Json:
    """The table without the keys that `changes_between` has marked as removed."""
    return {
        key: _without_removed(value) if isinstance(value, dict) else value
        for key, value in table.items()
        if value is not False
    }


_titled = lru_cache(maxsize=1024)(title)


def _plain(key: str) -> str:
    return key.replace("_", " ")
