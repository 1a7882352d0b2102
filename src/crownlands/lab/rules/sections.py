"""The chapters of an outline, and the named entries in them."""

from dataclasses import dataclass, field

from crownlands.core.blanks import RuleSentence
from crownlands.core.glossary import Chapter, Path
from crownlands.core.prose import apart, title
from crownlands.lab.rules.values import RuleNode, RuleValue

_DECORATIVE = ("icon", "text")


@dataclass
class OutlineEntry(RuleNode):
    """One of a chapter's named things, such as a building or a unit, with its values."""

    chapter: Chapter
    root: Path
    """Where the ruleset of its chapter's game is."""
    icon: str
    added: bool
    removed: bool
    values: list[RuleValue] = field(default_factory=list)
    blanks: dict[str, RuleValue] = field(default_factory=dict)
    """The values that are edited in its sentence, by their blanks' keys."""
    sentence: RuleSentence | None = None
    standard_sentence: RuleSentence | None = None
    """What the standard rules say instead, if one of its blanks has been changed."""
    title: str = ""
    """What it is called, in a chapter whose entries hold their own titles."""
    summary: str = ""
    """What it is, in a chapter that words its entries."""

    @property
    def name(self) -> str:
        return self.title or title(self.path[-1])

    @property
    def known(self) -> bool:
        """Whether its name may be used even without it."""
        return self.path[-1] in self.chapter.known

    @property
    def every_value(self) -> list[RuleValue]:
        return [*self.blanks.values(), *self.values]

    @property
    def says(self) -> str:
        """Its sentence, unless every blank is left out."""
        if self.summary:
            return f"{self.summary[0].upper()}{self.summary[1:]}."
        used = any(value.in_effect for value in self.blanks.values())
        return str(self.sentence) if used else ""

    @property
    def reset_drops(self) -> str:
        """The warning before it is removed or set back, if that would drop a designer's work."""
        if self.added:
            return f"{apart(self.name)} will be gone, with every value that you gave it."
        changed = any(value.changed for value in self.every_value)
        return f"Your changes to {apart(self.name)} will be lost." if changed else ""

    @property
    def facts(self) -> list[RuleValue]:
        """The values that say what it does."""
        told = [] if self.summary else self.values
        return [each for each in told if each.in_effect and each.form not in _DECORATIVE]

    @property
    def introduction(self) -> str:
        """What is said of it as a new thing, without a full stop."""
        if self.summary:
            return self.summary
        facts = "; ".join(
            value.term.label.lower()
            + ("" if value.now is True else f": {value.in_words(value.now)}")
            for value in self.facts
        )
        sort = next(iter(self.chapter.new), "")
        new = f"new {sort}" if self.chapter.about else "new"
        return f"{new}{f' ({facts})' if facts else ''}. {self.says}".rstrip().removesuffix(".")


@dataclass
class OutlineSection(RuleNode):
    """One chapter of the glossary, with its values or its entries."""

    chapter: Chapter
    part: str
    """The title of the game whose chapter it is."""
    values: list[RuleValue] = field(default_factory=list)
    entries: list[OutlineEntry] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        """Whether it has nothing to show, and nothing can be added to it."""
        return not (self.values or self.entries or self.chapter.new)
