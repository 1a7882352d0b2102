"""A table's review: whose it may be, asking a worker for it, and putting it into words."""

from typing import NamedTuple

from crownlands import catalog
from crownlands.core.seats import GM, SPECTATOR
from crownlands.core.support.slow import slow
from crownlands.lab.review.costs import SECONDS, CostlyTurn, Review, review
from crownlands.lab.review.telling import ToldTurn, tell
from crownlands.tables.lifecycle import exporting
from crownlands.tables.log.authors import movers
from crownlands.tables.state import TableState
from crownlands.tables.table import Table
from crownlands.web.game_pages import pages_of
from crownlands.web.views.table.scene import Scene

PATIENCE = 5 * SECONDS
"""By the clock. A review stops itself by processor time, of which a busy server has little."""


class TurnCard(NamedTuple):
    """One costly turn, as the page shows it."""

    called: str
    step: int
    """The step of the replay at which it began."""
    percents: tuple[int, int]
    told: ToldTurn
    picture: object


def reviewed_seats(state: TableState) -> list[str]:
    """The seats in which a person made any move."""
    moved = {by for by, in_person in movers(state.history) if in_person}
    return [seat for seat in state.match.seats if seat in moved]


def review_of(table: Table, state: TableState, viewer: str, seat: str) -> Review:
    """It is made from the record that the viewer may download, so it can show no more than that."""
    if viewer not in (seat, GM) or not table.setup.game.unrevealed:
        viewer = SPECTATOR
    played_for = {n for n, mover in enumerate(movers(state.history)) if mover == (seat, False)}
    # Stories may still be told after the end, but only a rewind changes a finished game.
    key = table.id, state.history.rewinds, seat, viewer, state.history.held_since(viewer)
    record = exporting.record(table, state, viewer)
    return slow(review, record, seat, played_for, key=key, seconds=PATIENCE)


def turn_card(scene: Scene, state: TableState, turn: CostlyTurn, reader: str) -> TurnCard:
    drawn = pages_of(scene.setup.game).picture
    own, hards = ([played.move for played in way] for way in (turn.own, turn.hards))
    return TurnCard(
        turn.called,
        sum(entry.only is None for entry in state.history.line[1 : turn.after + 1]),
        turn.percents,
        tell(scene.setup.game, turn, reader, scene.names),
        drawn and catalog.part(drawn)(scene, turn.start, own, hards),
    )
