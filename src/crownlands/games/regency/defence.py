"""Regency's sealed defence orders: NanoRegent's, with decrees weighed by their worth on the map."""

from crownlands.core.match import Seen
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.defence import answering, before_pass, covers, in_person, revised
from crownlands.games.nanoregent.defence.orders import read
from crownlands.games.regency.bots.evaluate.evaluator import Evaluator
from crownlands.games.regency.bots.style import Style

__all__ = ["answer", "before_pass", "covers", "in_person", "revised"]

_JUDGEMENT = answering.Judgement(
    lambda state, seat: Evaluator(state, seat, Style()),
    lambda state, edict: edict.outcome in state.regency.in_force,
)


def answer(seen: Seen, orders: Json) -> Json:
    return answering.answer(seen, read(orders), _JUDGEMENT)
