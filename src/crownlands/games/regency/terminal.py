"""Regency in a terminal: NanoRegent's court and Colonise's field, with the decrees between."""

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise import terminal as field
from crownlands.games.colonise.terminal import board, orders, reference
from crownlands.games.nanoregent.terminal import cards, contests, menus, sheets, side_moves
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.games.regency.engine import decrees, state_of
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.forecast import field_forecaster
from crownlands.games.regency.presentation.reference import CourtReference
from crownlands.terminal.guide import Desk, Guide, Page
from crownlands.terminal.io.menu import Option


def _state(desk: Desk) -> State:
    return state_of(desk.match.engine)


def _ui(desk: Desk) -> Dialogue:
    return Dialogue(desk, CourtReference(_state(desk)))


class CardWriter(cards.CardWriter):
    """Writes a card that may be a decree, which is offered only where its condition holds."""

    def favourites(self) -> list[str]:
        return [*_state(self.ui.desk).regency.in_force, *super().favourites()]

    def why_closed(self, name: str) -> str | None:
        if name not in _state(self.ui.desk).regency.in_force:
            return super().why_closed(name)
        if any(edict["outcome"] == name for edict in self.hand):
            return "It may be declared only once a month."
        return super().why_closed(name) or (None if self._aims(name) else "It has no valid target.")

    def ask_aim(self, name: str) -> Json:
        if name not in _state(self.ui.desk).regency.in_force:
            return super().ask_aim(name)
        if not decrees.KINDS[name].fields:
            return {}
        aims, voice = self._aims(name), self.ui.voice
        places = [
            Option(
                aim,
                f"{aim.province} {title(aim.building)}".strip(),
                voice.aim({"outcome": name, **aim.fields}),
            )
            for aim in aims
        ]
        return self.ui.prompter.choose("Where?", places, aims[0] if len(aims) == 1 else None).fields

    def _aims(self, name: str) -> list[decrees.Aim]:
        return list(decrees.aims(_state(self.ui.desk), self.ui.seat, name))


def _show(desk: Desk, *, briefly: bool = False) -> None:
    board.tables(desk, field_forecaster(_state(desk), desk.players).state, briefly=briefly)
    desk.screen.gap()
    sheets.show(_ui(desk))


def _opening(desk: Desk) -> None:
    state = _state(desk)
    if state.phase == "declare":
        _show(desk, briefly=True)
    elif not state.at_court:
        board.opening(desk)


def _move(desk: Desk) -> Json:
    if _state(desk).at_court or not desk.awaited:
        return menus.move(_ui(desk), CardWriter)
    if "found" in desk.options():
        return orders.found(desk)
    forecaster = field_forecaster(_state(desk), desk.players)
    entries = [*orders.deeds(desk, forecaster), *side_moves.entries(_ui(desk))]
    return orders.menu(desk, forecaster, entries)


def _rules(desk: Desk) -> None:
    reference.show(desk)
    sheets.rules(_ui(desk))
    book = CourtReference(_state(desk))
    desk.screen.say(
        "The court sits first in each month, and then each realm takes a turn on the map. Up to "
        f"{counted(book.state.regency.cities.max, 'Castle')} bring the court’s income.",
        indent=2,
    )
    desk.screen.gap()
    rows = [[each.label, each.price_in_words, each.effect] for each in book.decrees.values()]
    desk.screen.table(("Decree", "burns", ""), rows)


GUIDE = Guide(
    aim="Take the island. Each month the court sits first, where secret decrees can change the "
    "map; then every realm takes its turn on it. Type rules to see the decrees.",
    board=_show,
    opening=_opening,
    move=_move,
    before_roll=lambda desk: contests.before_roll(_ui(desk)),
    private=menus.is_private,
    timeless=("narrate",),
    paragraphs=("revealed", "income"),
    pages={
        **field.GUIDE.pages,
        "cards": Page("The sealed Edicts that you may see", lambda desk: sheets.cards(_ui(desk))),
        "rules": Page("The rules in brief, with this table’s numbers", _rules),
    },
)
