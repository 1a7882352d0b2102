"""The single values of a ruleset that a playtest may vary."""

from typing import NamedTuple

from crownlands.core.glossary import Path
from crownlands.lab.rules.outline import Outline
from crownlands.lab.rules.values import RuleValue
from crownlands.workshop.rule_edits import MAX_VALUES

MAX_SETTINGS = 6
"""Of one value, in one playtest."""


class VariableRule(NamedTuple):
    """A single value that a playtest may vary."""

    path: Path
    name: str
    value: RuleValue
    hint: str
    """Settings to begin with, as they would be typed."""


def variables(outline: Outline) -> list[VariableRule]:
    """Those that these rules leave out come last."""
    found: list[VariableRule] = []
    # A sentence's choices depend on each other, and a clause that it lacks is no value yet.
    blanks = (value for entry in outline.entries() for value in entry.blanks.values())
    fixed = {v.path for v in blanks if v.form == "choice" or (v.optional and not v.now)}
    values = (value for value in outline.values() if value.path not in fixed)
    for value in sorted(values, key=lambda value: value.optional and not value.in_effect):
        if value.form == "amounts":
            found += (
                VariableRule(
                    (*value.path, k),
                    f"{value.name}: {word}",
                    value,
                    _pair(value.now.get(k, 0), value),
                )
                for k, word in value.choices.items()
            )
        elif value.form == "number":
            found.append(VariableRule(value.path, value.name, value, _pair(value.now, value)))
        elif value.form in ("switch", "choice"):
            words = value.choices.values() if value.form == "choice" else ("yes", "no")
            hint = ", ".join([*words][:MAX_SETTINGS])
            found.append(VariableRule(value.path, value.name, value, hint))
    return found


def _pair(number: object, value: RuleValue) -> str:
    """The number as it is, and the next: the next that its term names, if there is one."""
    if not isinstance(number, int):
        return ""
    named = (each for each in value.term.words if isinstance(each, int) and each > number)
    return f"{number}, {min(named, default=number + 1)}"


def offered(outline: Outline) -> list[VariableRule]:
    """Those that the form lists. Of too many, amounts that are not in use are the first to go."""
    found = variables(outline)
    return found if len(found) <= MAX_VALUES else sorted(found, key=_rank)[:MAX_VALUES]


def _rank(variable: VariableRule) -> int:
    value = variable.value
    return 0 if value.form != "amounts" else 1 if value.now.get(variable.path[-1]) else 2
