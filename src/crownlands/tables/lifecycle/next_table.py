"""Going on from one table to another: a rematch, or a campaign's next episode."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from crownlands import setups
from crownlands.core.errors import IllegalMove
from crownlands.core.game import Setup
from crownlands.core.records.annotations import EPILOGUE, is_prose, seat_of, subject_of
from crownlands.core.records.dice import DiceSource
from crownlands.storage.errors import NoSuchTable
from crownlands.storage.store import Store
from crownlands.tables import progress
from crownlands.tables.access import links
from crownlands.tables.change import Actor, Change
from crownlands.tables.lifecycle import creating
from crownlands.tables.log.notes import Note
from crownlands.tables.options import Options, TableOrder, arms_of, options_for, places
from crownlands.tables.table import Table

_REMATCH, _NEXT = "rematch", "next episode"
"""Each is a request that a table answers once, whoever asks, and in whichever worker."""


def rematch(store: Store, table: Table, creator: str | None) -> str:
    """The id of the table's one rematch, which is made if there is none."""
    if found := _answered(store, table, _REMATCH) or _announced_rematch(store, table):
        return found
    options = replace(table.options, episode=1, sequel=None, branch=None, holds={})
    scenario = table.setup.scenario
    if not (progress.counts(table.state) or (scenario and scenario.bots == options.bots)):
        options = replace(options, scenario=None)
    elif options.scenario and (maker := table.creator or creator):
        options = replace(options, attempt=progress.next_attempt(store, maker, options.scenario))
    # An imported table begins with all that its game had written, even how it ended.
    first = table.state.history.line[0].annotations
    begun = {key: text for key, text in first.items() if subject_of(key) != EPILOGUE}
    return _follow(table, _REMATCH, table.setup, options, creator, begun)


def next_episode(
    store: Store,
    table: Table,
    order: TableOrder,
    creator: str | None,
    annotations: Mapping[str, str] | None = None,
) -> str:
    """The id of the table's one next episode, which is made to the `order` if there is none.

    It begins with the names among the `annotations`, which by default are the table's own.
    """
    if found := existing_episode(store, table):
        return found
    setup, before = creating.ordered(order, table), table.options
    order = replace(order, timer=before.timer, schedule=before.schedule)
    options = options_for(order, setup)
    # Whoever was game master or Watcher stays so, even if the host has left every seat to guests.
    others = {*places(setup.game.start(setup), setup.seats, options)} - {*setup.seats}
    kept = {*options.free, *others} if options.free else set()
    guests = {place: name for place, name in before.guests.items() if place in kept}
    free = [place for place in options.free if place not in guests]
    options = replace(
        options,
        arms=arms_of(table.setup.seats, before),
        names={seat: name for seat, name in before.names.items() if seat in setup.seats}
        | options.names,
        episode=before.episode + 1,
        adopted=before.adopted,
        guests=guests,
        free=free,
        gathering=bool(free),
    )
    carried = {
        key: text
        for key, text in (table.state.annotations if annotations is None else annotations).items()
        if not is_prose(key) and seat_of(key) in (None, *setup.seats)
    }
    return _follow(table, _NEXT, setup, options, creator, carried)


def existing_episode(store: Store, table: Table) -> str | None:
    """The id of the episode after this one. The first release kept no answer for it."""
    episodes = store.tables.episodes(table.campaign)
    later = (each.id for each in episodes if each.number > table.options.episode)
    return _answered(store, table, _NEXT) or next(later, None)


def _answered(store: Store, table: Table, request: str) -> str | None:
    """The table that the request made. If that has been deleted, it may be asked anew."""
    answer = store.answers.get(table.id, request)
    if answer is None:
        return None
    id: str = answer["body"]["id"]
    if store.entries.last([id]):
        return id
    store.answers.forget(table.id, request, answer)
    return None


def _announced_rematch(store: Store, table: Table) -> str | None:
    """The rematch that the table's options point to. The first release kept no answer for it."""
    with suppress(NoSuchTable):
        if (id := table.options.sequel) and store.tables.get(id).campaign is None:
            return id
    return None


def _follow(
    table: Table,
    request: str,
    setup: Setup,
    options: Options,
    creator: str | None,
    annotations: dict[str, str],
) -> str:
    """Make the next table, in one commit with the answer and the note that tells the guests."""
    grants = links.carried(table, setup.seats, options)
    campaign = table.campaign if request == _NEXT else None
    secret = creating.secret_for(setup)
    log = creating.new_log(setups.begin(setup, DiceSource(None)), options)
    log.amend(annotations=annotations)
    for entry in table.state.history.line[1 : options.opening + 1]:
        move = log.match.engine.read(entry.move or {})
        log.add_move(move, False, log.match.advance(move, verified=False))
    new, _ = creating.prepared(log, secret).issue(table.creator or creator, None, campaign, grants)

    def make(change: Change) -> None:
        change.next_table = new
        change.note(Note("sequel"), replace(change.options, sequel=new.row.id))

    answer = table.write(Actor(), make, request=request)
    if answer["outcome"] != "done":
        raise IllegalMove(answer["body"]["detail"])
    return str(answer["body"]["id"])
