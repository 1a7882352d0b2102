"""NanoRegent's sealed defence orders, as `DefenceOrders` in core/orders.py.

They answer all that a month asks once the cards are sealed: which card to reveal, whether to
oppose and with whose aid, and whether to press on.
"""

from crownlands.core.match import Seen
from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.defence import answering
from crownlands.games.nanoregent.defence.orders import check, read
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.moves import Renew

_JUDGEMENT = answering.Judgement(
    lambda state, seat: Evaluator(state, seat, Style()), answering.takes_holdings
)


def revised(seen: Seen, orders: Json, edit: Json) -> Json:
    """An edit is the whole of the new orders, so that sending it twice does no harm."""
    state, given = court_of(seen.peek()), read(edit)
    check(given, state.rules, state.rivals(seen.seat))
    return given.dump()


def in_person(orders: Json) -> bool:
    return read(orders).in_person


def covers(seen: Seen) -> bool:
    return court_of(seen.peek()).phase == "resolve"


def answer(seen: Seen, orders: Json) -> Json:
    return answering.answer(seen, read(orders), _JUDGEMENT)


def before_pass(seen: Seen) -> Json | None:
    """Income must be placed before a pass. It goes to the largest Stat, which suits the country."""
    state = court_of(seen.peek())
    if state.phase != "declare" or not (country := state.countries[seen.seat]).income:
        return None
    largest = max(country.stats, key=country.stats.__getitem__)
    return as_dict(Renew(seen.seat, [largest] * country.income))
