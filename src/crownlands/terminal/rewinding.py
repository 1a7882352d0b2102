"""Questions about taking moves back for the whole table: a mistyped die, and another's request."""

from contextlib import suppress

from crownlands.tables.flow import rewinding
from crownlands.tables.table import Planner, Table, TableState
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back, Prompter
from crownlands.terminal.places import CREDENTIALS, access_at


def can_correct(table: Table, now: TableState) -> bool:
    return rewinding.correction(table, now, access_at(now)) is not None


def ask_to_correct(prompter: Prompter, table: Table, now: TableState) -> Planner | None:
    """The Watcher's correction of the latest roll, if there can be one and they want it."""
    if correction := rewinding.correction(table, now, access_at(now)):
        prompter.screen.say(correction.warning)
        with suppress(Back):
            if prompter.run(lambda: prompter.confirm("Correct the roll?", default=False)):
                return rewinding.correct(table, CREDENTIALS, correction.step)
    return None


def must_answer(table: Table, now: TableState) -> bool:
    """Whether a request to go back waits for someone here."""
    return bool(rewinding.answering(table, now, access_at(now)))


def ask_to_agree(prompter: Prompter, table: Table, now: TableState) -> Planner:
    """Ask whether to agree to a request to go back, which is already printed. Raises Back."""
    assert now.history.request is not None
    options = [
        Option(rewinding.agree, "Agree", also=["yes"]),
        Option(rewinding.refuse, "Refuse", also=["no"]),
    ]
    prompter.keyboard.forget()
    answer = prompter.run(lambda: prompter.choose("Do you agree to go back?", options))
    return answer(table, CREDENTIALS, now.history.request.id)
