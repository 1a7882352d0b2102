"""Putting a computer rival's offer to surrender to the player at this keyboard."""

from functools import partial

from crownlands.core.prose import UNMARKED
from crownlands.tables.flow import surrender
from crownlands.tables.state import TableState
from crownlands.terminal.game_ui import TableAction
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.prompter import Prompter


def ask(prompter: Prompter, state: TableState, seat: str) -> TableAction | None:
    """The seat's answer, if it has an offer to answer."""
    if (offer := surrender.offer_to(state, seat)) is None or not offer.rivals:
        return None
    options = [MenuItem(True, "Accept", also=["yes"]), MenuItem(False, "Play on", also=["no"])]
    prompter.keyboard.forget()
    accepts = prompter.run(
        lambda: prompter.choose(f"{offer.sentence.translate(UNMARKED)} Do you accept?", options)
    )
    return TableAction(partial(surrender.answer, accepts=accepts))
