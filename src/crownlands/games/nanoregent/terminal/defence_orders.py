"""Defence orders in a terminal: changing them, and hearing what they did."""

from functools import partial

from crownlands.core.orders import DEFENCE
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.defence import report
from crownlands.games.nanoregent.defence.orders import read
from crownlands.games.nanoregent.defence.questions import Question, Questionnaire
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import MoveItem
from crownlands.terminal.io.menu import MenuItem


def entries(ui: Dialogue) -> list[MoveItem]:
    """The menu's entry for them, at a table where someone may be away."""
    options, held = ui.context.table_options, ui.context.orders.get(DEFENCE, {})
    if not (options.expects_absence or held):
        return []
    asked = Questionnaire(ui.state, ui.seat, read(held), ui.voice, may_wait=not options.schedule)
    return [MenuItem(partial(_change, ui, asked), "Defence orders", also=["orders"])]


def show_answers(ui: Dialogue) -> None:
    """Print what was answered for the seat last month, if anything was."""
    if made := ui.context.answered:
        for each in report.last_month(ui.context.steps, made, ui.voice):
            ui.screen.say(f"{each.told} {each.outcome}".strip(), indent=2)


def _change(ui: Dialogue, asked: Questionnaire) -> Json:
    ui.screen.say("These secret orders answer for you when you are away.", indent=2)
    while True:
        lines: list[MenuItem[Question | str]] = [
            MenuItem(each, each.label, each.options[each.chosen]) for each in asked.questions
        ]
        lines.append(MenuItem("save", "Save"))
        chosen = ui.prompter.choose("Change which?", lines, "save")
        if isinstance(chosen, str):
            return ui.context.move("orders", **{DEFENCE: asked.orders.dump()})
        answers = [MenuItem(value, words) for value, words in chosen.options.items()]
        answer = ui.prompter.choose(f"{chosen.label}?", answers, chosen.chosen)
        asked = asked.answered({chosen.key: answer})
