"""Helps a program at a table to build its move a field at a time. It changes nothing."""

from functools import partial
from typing import Any

from crownlands.core.ask import Ask, ask
from crownlands.core.game import Engine
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.tables.state import TableState

SMALL_DRAFT = 100
"""Fields up to which following a draft costs less than asking a worker process to."""


def next_field(state: TableState, role: str, draft: Json) -> Json:
    """The draft's next open `field` and its `options`, or the `move`. Raises IllegalMove."""
    if state.history.options.gathering or (state.held and role != GM):
        return _as_json(Ask("do", []))
    # The engine is imagined from the role's view, so no game's options can give a secret away.
    engine = state.match.engine.imagine(role, 0)
    return slow(_follow, engine, role, draft, keep=False, small=len(draft) <= SMALL_DRAFT)


def _follow(engine: Engine[Any], role: str, draft: Json) -> Json:
    return _as_json(ask(partial(engine.compose, role), draft))


def _as_json(asked: Ask) -> Json:
    if asked.move is not None:
        return {"move": asked.move}
    options = asked.options
    if not (isinstance(options, range) and options):
        return {"field": asked.field, "options": list(options)}
    counts = options if options.step > 0 else options[::-1]
    step = {"step": counts.step} if counts.step > 1 else {}
    return {"field": asked.field, "options": {"from": counts[0], "to": counts[-1], **step}}
