"""Asking a Watcher for real dice."""

from crownlands.core.game import Throw
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.terminal.io import answers
from crownlands.terminal.io.prompter import Prompter

ROLL: Json = {"by": DICE, "do": "roll"}
"""With no faces, the table rolls."""


def ask_watcher(prompter: Prompter, throw: Throw) -> Json:
    dice, possible = throw
    each = "+, 0 or -" if answers.is_fate(possible) else f"{possible[0]} to {possible[-1]}"
    wanted = f"the {dice} dice, each {each}" if dice > 1 else f"the die, {each}"

    def read(typed: str) -> Json:
        if typed.lower() in ("", "roll"):
            return ROLL
        return ROLL | {"faces": answers.faces(typed, dice, possible)}

    return prompter.ask(f"Watcher, type {wanted}, or let the table roll.", read, "roll", final=True)
