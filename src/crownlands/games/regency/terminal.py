"""Regency in a terminal: NanoRegent's court and Colonise's field, with the decrees between."""

from crownlands.core.prose import counted, title
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.games.colonise import terminal as field
from crownlands.games.colonise.terminal import board, founding, orders, reference
from crownlands.games.nanoregent.terminal import (
    cards,
    contests,
    defence_orders,
    menus,
    sheets,
    side_moves,
)
from crownlands.games.nanoregent.terminal.chronicle import Chronicle
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.games.regency.engine import decrees, state_of
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.forecast import field_forecaster
from crownlands.games.regency.presentation.reference import CourtReference
from crownlands.games.regency.presentation.telling import Historian
from crownlands.terminal.game_ui import InfoCommand, RoleContext, TableAction, TerminalUi
from crownlands.terminal.io.menu import MenuItem


def _state(context: RoleContext) -> State:
    return state_of(context.match.engine)


def _ui(context: RoleContext) -> Dialogue:
    return Dialogue(context, CourtReference(_state(context)))


class CardWriter(cards.CardWriter):
    """Writes a card that may be a decree, which is offered only where its condition holds."""

    def favourites(self) -> list[str]:
        return [*_state(self.ui.context).regency.in_force, *super().favourites()]

    def why_closed(self, name: str) -> str | None:
        if name not in _state(self.ui.context).regency.in_force:
            return super().why_closed(name)
        if any(edict["outcome"] == name for edict in self.hand):
            return "It may be declared only once a month."
        return super().why_closed(name) or (None if self._aims(name) else "It has no valid target.")

    def ask_aim(self, name: str) -> Json:
        if name not in _state(self.ui.context).regency.in_force:
            return super().ask_aim(name)
        if not decrees.KINDS[name].fields:
            return {}
        aims, voice = self._aims(name), self.ui.voice
        places = [
            MenuItem(
                aim,
                f"{aim.province} {title(aim.building)}".strip(),
                voice.aim({"outcome": name, **aim.fields}),
            )
            for aim in aims
        ]
        return self.ui.prompter.choose("Where?", places, aims[0] if len(aims) == 1 else None).fields

    def _aims(self, name: str) -> list[decrees.Aim]:
        return decrees.aims(_state(self.ui.context), self.ui.seat, name)


def _show(context: RoleContext, *, briefly: bool = False) -> None:
    board.tables(context, field_forecaster(_state(context), context.players).state, briefly=briefly)
    context.screen.gap()
    sheets.show(_ui(context))


def _opening(context: RoleContext) -> None:
    state = _state(context)
    if state.phase == "declare":
        _show(context, briefly=True)
        defence_orders.show_answers(_ui(context))
    elif not state.at_court:
        board.opening(context)


def _move(context: RoleContext) -> Json | TableAction:
    if _state(context).at_court or not context.awaited:
        return menus.move(_ui(context), CardWriter)
    if "found" in context.options():
        return founding.found(context)
    forecaster = field_forecaster(_state(context), context.players)
    entries = [*orders.items(context, forecaster), *side_moves.entries(_ui(context))]
    return orders.menu(context, forecaster, entries)


def _rules(context: RoleContext) -> None:
    reference.show(context, "month")
    sheets.rules(_ui(context))
    book = CourtReference(_state(context))
    context.screen.say(
        "The court sits first in each month, and then each realm takes a turn on the map. Up to "
        f"{counted(book.state.regency.cities.max, 'Castle')} bring the court’s income.",
        indent=2,
    )
    context.screen.gap()
    rows = [[each.label, each.price_in_words, each.effect] for each in book.decrees.values()]
    context.screen.table(("Decree", "burns", ""), rows)


def _chronicle(context: RoleContext) -> Chronicle:
    ui = _ui(context)
    return Chronicle(ui, Historian(), ui.book.voice(SPECTATOR, context.players))


UI = TerminalUi(
    aim="Take the island. Each month the court sits first, where secret decrees can change the "
    "map; then every realm takes its turn on it. Type rules to see the decrees.",
    board=_show,
    opening=_opening,
    move=_move,
    before_roll=lambda context: contests.before_roll(_ui(context)),
    ending=lambda context: _chronicle(context).show_epilogues(),
    private=menus.is_private,
    timeless=("narrate",),
    paragraphs=("revealed", "income", "happened"),
    commands={
        **field.UI.commands,
        "cards": InfoCommand(
            "The sealed Edicts that you may see", lambda context: sheets.cards(_ui(context))
        ),
        "chronicle": InfoCommand(
            "The history so far, with the rulers", lambda context: _chronicle(context).show()
        ),
        "rules": InfoCommand("The rules in brief, with this table’s numbers", _rules),
    },
)
