"""NanoRegent in a terminal. Every figure is worked out by the engine."""

from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.games.nanoregent.terminal import contests, menus, sheets
from crownlands.games.nanoregent.terminal.cards import CardWriter
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.guide import Desk, Guide, Page


def _ui(desk: Desk) -> Dialogue:
    return Dialogue(desk, Reference.of(desk.match.engine))


GUIDE = Guide(
    aim="Rule a country with secret Edicts. Put points behind them, keep some back for defence, "
    "and hold the highest score when the episode ends.",
    players=4,
    board=lambda desk: sheets.show(_ui(desk)),
    opening=lambda desk: sheets.opening(_ui(desk)),
    move=lambda desk: menus.move(_ui(desk), CardWriter),
    before_roll=lambda desk: contests.before_roll(_ui(desk)),
    private=menus.is_private,
    timeless=("narrate",),
    paragraphs=("revealed",),
    pages={
        "cards": Page("The sealed Edicts that you may see", lambda desk: sheets.cards(_ui(desk))),
        "rules": Page(
            "The rules in brief, with this table’s numbers", lambda desk: sheets.rules(_ui(desk))
        ),
    },
)
