"""Playtests that go on from a moment of a recorded game."""

from collections.abc import Sequence

from msgspec.structs import replace

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.record import Record
from crownlands.core.replay import play_through
from crownlands.core.shapes import Json
from crownlands.lab.plan import Plan, bounded, seated


def plans_from(
    record: Record, at: int | None, rulesets: Sequence[Json], bots: Sequence[str], seed: int
) -> list[Plan]:
    """A plan for each ruleset, from after the record's first `at` moves. Raises InvalidRecord.

    Those moves may be illegal under other rules. So if any ruleset is not the record's, all the
    plans start from the state as a position.
    """
    if at is not None and not 0 <= at <= len(record.moves):
        raise InvalidRecord(f"There is no move {at}: the record has {len(record.moves)}.")
    record = replace(record, moves=record.moves[:at])
    match = setups.reopen(record)
    play_through(match, record)
    if match.over:
        raise InvalidRecord(
            f"That game is over after {len(record.moves)} moves. Start from an earlier move."
        )
    game, seats = match.setup.game, match.setup.seats
    rulesets = [bounded(game, rules) for rules in rulesets]
    position, opening = record.position, tuple(record.moves)
    changed = any(rules != match.setup.rules for rules in rulesets)
    if changed and opening and catalog.metrics(game).under_way(match.engine):
        position, opening = match.state(), ()
    filled = seated(game, bots, len(seats))
    return [
        Plan(game.name, seats, filled, rules, (record.map,), seed, position, opening).checked()
        for rules in rulesets
    ]
