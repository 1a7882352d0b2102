"""NanoRegent in a terminal. Every figure is worked out by the engine."""

from crownlands.core.seats import SPECTATOR
from crownlands.games.nanoregent.history.telling import Historian
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.games.nanoregent.terminal import contests, menus, sheets
from crownlands.games.nanoregent.terminal.cards import CardWriter
from crownlands.games.nanoregent.terminal.chronicle import Chronicle
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import InfoCommand, RoleContext, TerminalUi


def _ui(context: RoleContext) -> Dialogue:
    return Dialogue(context, Reference.of(context.match.engine))


def _chronicle(context: RoleContext) -> Chronicle:
    ui = _ui(context)
    return Chronicle(ui, Historian(), ui.book.voice(SPECTATOR, context.players))


UI = TerminalUi(
    aim="Rule a country with secret Edicts. Put points behind them, keep some back for defence, "
    "and hold the highest score when the episode ends.",
    players=4,
    board=lambda context: sheets.show(_ui(context)),
    opening=lambda context: sheets.opening(_ui(context)),
    move=lambda context: menus.move(_ui(context), CardWriter),
    before_roll=lambda context: contests.before_roll(_ui(context)),
    ending=lambda context: _chronicle(context).show_epilogues(),
    private=menus.is_private,
    timeless=("narrate",),
    paragraphs=("revealed", "happened"),
    commands={
        "cards": InfoCommand(
            "The sealed Edicts that you may see", lambda context: sheets.cards(_ui(context))
        ),
        "chronicle": InfoCommand(
            "The history so far, with rulers and lands", lambda context: _chronicle(context).show()
        ),
        "rules": InfoCommand(
            "The rules in brief, with this table’s numbers",
            lambda context: sheets.rules(_ui(context)),
        ),
    },
)
