"""Queues the playtest of how hard a scenario is."""

from functools import partial

import msgspec

from crownlands.core.game import Game
from crownlands.core.records.record import read_record
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.storage import playtest_queue
from crownlands.storage.playtest_queue import PlaytestQueue
from crownlands.workshop import scenario_drafts as drafts
from crownlands.workshop.confirmation import Confirmations
from crownlands.workshop.playtest_form import add_making_room
from crownlands.workshop.scenario_review import playable

SUMMARY = "How hard the scenario is"


def enqueue(game: Game, draft: Json, queue: PlaytestQueue, confirmed: Confirmations) -> str:
    """Give the playtest's id. It takes the place of the last one of a scenario with that title."""
    job, total = slow(_job, playable(game, draft), keep=False, small=drafts.is_small(draft))
    title = drafts.title_of(draft)
    for each in queue.all():
        if (each.title, each.summary) == (title, SUMMARY):
            playtest_queue.discard(queue.store, each.id)
    return add_making_room(partial(queue.add, title, SUMMARY, job, total), confirmed)


def _job(record: Json) -> tuple[str, int]:
    # Only here, as most servers never need the lab's statistics or its templates.
    from crownlands.lab.difficulty import difficulty_job

    job = difficulty_job(read_record(record))
    return msgspec.json.encode(job).decode(), job.total
