"""Playtests that go on from a moment of a recorded game."""

from collections.abc import Sequence

from msgspec.structs import replace

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.match import Match
from crownlands.core.record import Record
from crownlands.core.replay import play_through
from crownlands.core.rulesets import merge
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
    first = Plan(game.name, seats, seated(game, bots, len(seats)), {}, (record.map,), seed)
    first = replace(first, position=record.position)
    plans = [replace(first, rules=bounded(game, rules)) for rules in rulesets]
    changed = any(plan.rules != match.setup.rules for plan in plans)
    return [_going_on(plan, match, record, changed=changed).checked() for plan in plans]


def _going_on(plan: Plan, match: Match, record: Record, *, changed: bool) -> Plan:
    if changed and record.moves:
        # Only rules that have been checked are safe to read.
        plan.begin()
        changes = catalog.metrics(match.setup.game).resumed(match.engine, plan.rules)
        if changes is not None:
            return replace(plan, rules=merge(plan.rules, changes), position=match.state())
    return replace(plan, opening=tuple(record.moves))
