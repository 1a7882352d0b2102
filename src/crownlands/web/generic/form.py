"""A move as a form: one walk through a game's `compose`, with a control for each field."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from crownlands.core.ask import Pick
from crownlands.core.prose import field_label
from crownlands.core.shapes import Json

T = TypeVar("T")

MOST_BUTTONS = 16
MOST_IN_MENU = 2000
MOST_FIELDS = 500
LARGEST = 2**53 - 1
"""A browser rounds whole numbers beyond this, and so would send another move than was chosen."""


class FormField(NamedTuple):
    """One field of the move. Its `entered` text is what the browser keeps in its draft."""

    name: str
    label: str
    control: Literal["buttons", "menu", "number", "text"]
    options: Sequence[Any]
    entered: str
    position: int | None
    """The index of the chosen option. Without one, the form ends here."""
    problem: str = ""

    @property
    def value(self) -> Any:
        assert self.position is not None
        return self.options[self.position]

    def beside(self, steps: int) -> str | None:
        """The option that many places after the chosen one, as it is entered, if there is one."""
        at = -1 if self.position is None else self.position + steps
        return next(map(as_entered, self.options[at : at + 1]), None) if at >= 0 else None


def as_entered(option: object) -> str:
    return option if isinstance(option, str) else json.dumps(option)


class _Unfinished(Exception):
    pass


class MoveForm:
    """The fields that a draft leads to, and the `move` once each has a value.

    A field that the draft leaves out takes its mildest option, so that most moves need few
    presses. Those named in `explicit` wait for the player, unless they have a single option.
    """

    def __init__(
        self, compose: Callable[[Pick], Json], draft: Mapping[str, str], explicit: Collection[str]
    ) -> None:
        self._draft, self._explicit = draft, explicit
        self.fields: dict[str, FormField] = {}
        self.move: Json | None = None
        self.problem = ""
        """Why there is no move yet."""
        try:
            self.move = compose(self._pick)
        except _Unfinished as reason:
            self.problem = str(reason)

    def _pick(self, name: str, options: Sequence[T], /) -> T:
        if not options[:1]:
            raise _Unfinished("There is no such move to make now.")
        if len(self.fields) >= MOST_FIELDS:
            raise _Unfinished(f"A move can have at most {MOST_FIELDS} parts here. Choose fewer.")
        field = self.fields[name] = self._field(name, options)
        if field.position is None:
            raise _Unfinished(field.problem or f"First choose: {field.label}.")
        return options[field.position]

    def _field(self, name: str, options: Sequence[Any]) -> FormField:
        control, entered = _control(options), self._draft.get(name)
        label = "Move" if name == "do" else field_label(name)
        position = None if entered is None else _find(options, entered)
        # A button that is gone was left by an earlier choice, but typing is never overruled.
        if position is None and (entered is None or control in ("buttons", "menu")):
            waits = name in self._explicit and bool(options[1:2])
            position = None if waits else _mildest(options)
            entered = "" if position is None else as_entered(options[position])
        field = FormField(name, label, control, options, entered or "", position)
        if position is None:
            return field._replace(problem=_wanted(field) if name in self._draft else "")
        if type(field.value) is int and abs(field.value) > LARGEST:
            problem = f"A browser cannot send a number beyond {LARGEST:,}."
            return field._replace(position=None, problem=problem)
        return field


def _control(options: Sequence[Any]) -> Literal["buttons", "menu", "number", "text"]:
    """It slices, since a range may be too long for `len`."""
    if not options[MOST_BUTTONS : MOST_BUTTONS + 1]:
        return "buttons"
    if isinstance(options, range):
        return "number"
    return "text" if options[MOST_IN_MENU : MOST_IN_MENU + 1] else "menu"


def _find(options: Sequence[Any], entered: str) -> int | None:
    if not isinstance(options, range):
        return next((n for n, each in enumerate(options) if as_entered(each) == entered), None)
    if re.fullmatch(r"\s*-?[0-9]{1,100}\s*", entered) and int(entered) in options:
        return options.index(int(entered))
    return None


def _mildest(options: Sequence[Any]) -> int:
    """The index of No or of 0, or else the first."""
    return options.index(0) if isinstance(options[0], int) and 0 in options else 0


def _wanted(field: FormField) -> str:
    options = field.options
    if field.control == "text":
        return f"Type one of the choices, such as {as_entered(options[0])}."
    if field.control == "number" and isinstance(options, range):
        steps = f", in steps of {abs(options.step):,}" if abs(options.step) > 1 else ""
        return f"Type a whole number from {options[0]:,} to {options[-1]:,}{steps}."
    return ""
