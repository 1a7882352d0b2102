"""Questions about taking moves back for the whole table: a mistyped die, and another's request."""

from contextlib import suppress

from crownlands.tables.flow import rewinding
from crownlands.tables.table import Plan, Standing, Table
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back, Talk
from crownlands.terminal.places import PAPERS, access_at


def can_correct(table: Table, now: Standing) -> bool:
    return rewinding.correction(table, now, access_at(now)) is not None


def ask_to_correct(talk: Talk, table: Table, now: Standing) -> Plan | None:
    """The Watcher's correction of the latest roll, if there can be one and they want it."""
    if correction := rewinding.correction(table, now, access_at(now)):
        talk.screen.say(correction.warning)
        with suppress(Back):
            if talk.run(lambda: talk.confirm("Correct the roll?", default=False)):
                return rewinding.correct(table, PAPERS, correction.step)
    return None


def must_answer(table: Table, now: Standing) -> bool:
    """Whether a request to go back waits for someone here."""
    return bool(rewinding.answering(table, now, access_at(now)))


def ask_to_agree(talk: Talk, table: Table, now: Standing) -> Plan:
    """The news has told what is asked. Raises Back."""
    assert now.history.request is not None
    options = [
        Option(rewinding.agree, "Agree", also=["yes"]),
        Option(rewinding.refuse, "Refuse", also=["no"]),
    ]
    talk.keyboard.forget()
    answer = talk.run(lambda: talk.choose("Do you agree to go back?", options))
    return answer(table, PAPERS, now.history.request.id)
