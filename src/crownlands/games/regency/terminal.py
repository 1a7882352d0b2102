"""Regency in a terminal: NanoRegent's court and Colonise's field, with the decrees between."""

from functools import partial
from typing import cast

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise import terminal as field
from crownlands.games.colonise.presentation import words as field_words
from crownlands.games.colonise.terminal import board, orders, reference
from crownlands.games.nanoregent.terminal import chores, contests, menus, sheets
from crownlands.games.nanoregent.terminal.court import Court, Customs, court_of
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.ruleset import Ambush, Annex, Decree, Levy, Sap
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.forecast import Forecast
from crownlands.games.regency.presentation.words import Voice, foretell
from crownlands.terminal.guide import Desk, Guide, Page

_MEANINGS = {
    "windfall": "collect the tax again",
    "bribe": "a nearby rival army sits out the month",
    "improve": "raise a building a level, free",
    "incite": "take a nearby open, empty Province",
}


def _state(desk: Desk) -> State:
    return cast(State, court_of(desk))


def _meaning(name: str, rule: Decree) -> str:
    match rule:
        case Levy():
            return f"raise {field_words.party({rule.unit: rule.amount})} beside a rival’s troops"
        case Ambush():
            return f"a nearby rival army loses 1 troop in {rule.one_in}"
        case Sap():
            return f"your siege gains {counted(rule.turns, 'turn')}"
        case Annex():
            return f"claim nearby land for {field_words.goods(rule.cost)}"
    return _MEANINGS[name]


def _meanings(desk: Desk) -> dict[str, str]:
    return {name: _meaning(name, rule) for name, rule in _state(desk).regency.in_force.items()}


def _aims(desk: Desk, name: str) -> list[Json]:
    found = decrees.aims(_state(desk), desk.role, name)
    return [{key: value for key, value in aim._asdict().items() if value} for aim in found]


_CUSTOMS = Customs(Voice, _meanings, _aims, Forecast)


def _show(desk: Desk, *, briefly: bool = False) -> None:
    board.show(desk, briefly=briefly, between_rounds=_state(desk).at_court)
    desk.screen.gap()
    sheets.show(_CUSTOMS, desk)


def _opening(desk: Desk) -> None:
    state = _state(desk)
    if state.phase == "declare":
        _show(desk, briefly=True)
    elif not state.at_court:
        board.opening(desk)


def _move(desk: Desk) -> Json:
    if _state(desk).at_court or not desk.awaited:
        return menus.move(_CUSTOMS, desk)
    return orders.give(desk, chores.deeds(Court(_CUSTOMS, desk)), "month", foretell)


def _rules(desk: Desk) -> None:
    reference.show(desk)
    sheets.rules(desk)
    book = _state(desk).regency
    desk.screen.say(
        "The court sits first in each month, and then each realm takes a turn on the map. Up to "
        f"{counted(book.cities.max, 'Castle')} bring the court’s income.",
        indent=2,
    )
    desk.screen.gap()
    rows = [
        [title(name), f"{rule.price} {title(rule.stat)}", _meaning(name, rule)]
        for name, rule in book.in_force.items()
    ]
    desk.screen.table(("Decree", "burns", ""), rows)


GUIDE = Guide(
    aim="Take the island. Each month the court sits first, where secret decrees can change the "
    "map; then every realm takes its turn on it. Type rules to see the decrees.",
    board=_show,
    opening=_opening,
    move=_move,
    before_roll=partial(contests.before_roll, _CUSTOMS),
    private=menus.is_private,
    timeless=("narrate",),
    paragraphs=("revealed", "income"),
    pages={
        **field.GUIDE.pages,
        "cards": Page("The sealed Edicts that you may see", partial(sheets.cards, _CUSTOMS)),
        "rules": Page("The rules in brief, with this table’s numbers", _rules),
    },
)
