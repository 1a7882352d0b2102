"""Chapter 5: rolling and settling, free Aspects and narration."""

from collections import Counter
from typing import Final

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted
from crownlands.core.seats import GM
from crownlands.games.nanoregent.engine import burning, outcomes, pools
from crownlands.games.nanoregent.engine.entries import Current, Defence, Entry, Result
from crownlands.games.nanoregent.engine.moves import Claim, Edict, Narrate, Roll
from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import Points, State

FACES: Final = (-1, 0, 1)


def on_table(state: State) -> Current:
    """The edict that is being resolved. Raises IllegalMove if there is none."""
    if state.current is None:
        raise IllegalMove("No edict is on the table.")
    return state.current


def dice_needed(rules: Rules, *, opposed: bool) -> int:
    """How many dice both sides roll together (N5.1)."""
    return rules.roll.dice * (2 if opposed and rules.roll.defender_rolls else 1)


def succeeds(rules: Rules, margin: int) -> bool:
    """Whether an edict succeeds with this margin (N5.2)."""
    return margin > 0 or (margin == 0 and rules.roll.ties == "declarer")


def consoles(rules: Rules, margin: int) -> bool:
    """Whether losing a roll by this margin earns a free Aspect (N5.6)."""
    least, most = rules.roll.consolation
    return least <= abs(margin) <= most


def strength(current: Current) -> int:
    """What the declarer adds to its dice: the sum of `current.points` (N5.1)."""
    return sum(current.points.values())


def defence_strength(current: Current) -> int | None:
    """What the defender adds to its dice, or None if the edict is unopposed (N5.1, N15.4)."""
    if current.defence is None:
        return None
    total = sum(current.defence.points.values())
    if current.defence.aid:
        total += aid_strength(current.defence.aid)
    return total


def aid_strength(aid: dict[str, Points]) -> int:
    """What these seats' aid adds to a defence (N15.4)."""
    return sum([sum(points.values()) for points in aid.values()])


def opposition(rules: Rules, defence: int | None) -> int:
    """What the declarer must reach, dice aside: the defence, or else the difficulty (N5.1)."""
    return rules.roll.difficulty if defence is None else defence


def rolled_total(points: int, faces: list[int]) -> int:
    """One side's total, once its dice have fallen (N5.1)."""
    return points + sum(faces)


def check_roll(state: State, move: Roll) -> None:
    current = on_table(state)
    if current.step != "roll":
        raise IllegalMove("No roll is due.")
    needed = dice_needed(state.rules, opposed=current.defence is not None)
    if len(move.faces) != needed or not all(face in FACES for face in move.faces):
        raise IllegalMove(f"The roll is {counted(needed, 'face')}, each −1, 0 or 1.")


def roll(state: State, move: Roll) -> None:
    current, rules = on_table(state), state.rules
    ours, theirs = move.faces[: rules.roll.dice], move.faces[rules.roll.dice :]
    points, against = strength(current), opposition(rules, defence_strength(current))
    margin = rolled_total(points, ours) - rolled_total(against, theirs)
    state.tell(
        "rolled",
        "N5.1",
        current.by,
        points=points,
        faces=ours,
        against=against,
        against_faces=theirs,
        defender=current.defender if current.defence else None,
    )
    settle(state, "success" if succeeds(rules, margin) else "failure", margin)


def edict_burns(state: State, edict: Edict, points: Points, result: Result) -> Points:
    """What the declarer burns (N4.6, N5.4)."""
    price, burn = state.rules.price, edict.burn or []
    queue = burning.queue(state.rules, points, burn)
    if result != "success" and not (result == "failure" and price.failure == "full"):
        return burning.paid(queue, burning.withdrawal_price(state.rules))
    burned = burning.paid(queue, outcomes.price(state, edict))
    if price.extra_burn:
        for pool, count in Counter(burning.chosen(points, burn)).items():
            burned[pool] = max(count, burned.get(pool, 0))
    return burned


def defence_burns(rules: Rules, defence: Defence) -> Points:
    """What the defender burns, win or lose (N4.5)."""
    queue = burning.queue(rules, defence.points, defence.burn or [])
    return burning.paid(queue, burning.defence_price(rules))


def settle(
    state: State, result: Result, margin: int | None = None, reason: str | None = None
) -> None:
    """Burn both sides' points, apply a success, write the chronicle and clear the table (N5.3)."""
    current, rules = on_table(state), state.rules
    seat, edict, defender = current.by, current.edict, current.defender
    resisted: Points = {}
    aid: dict[str, Points] = {}
    if defender and current.defence:
        resisted = defence_burns(rules, current.defence)
        _spend(state, defender, current.defence.points, resisted, used=rules.roll.defence_used)
        aid = current.defence.aid or aid
    aid_burned = _spend_aid(state, aid) if aid else aid
    burned = edict_burns(state, edict, current.points, result)
    _spend(state, seat, current.points, burned, used=True)
    changes = (
        state.outcomes[edict.outcome].effect(state, seat, edict) if result == "success" else []
    )
    narrator = (defender or (GM if rules.table.gm else seat)) if result == "failure" else seat
    entry = Entry(state.month, seat, edict, narrator, result, defender, margin)
    state.tell(
        "settled",
        state.outcomes[edict.outcome].rule if result == "success" else _RULES[result],
        seat,
        index=len(state.chronicle),
        entry=msgspec.to_builtins(entry),
        points=dict(current.points),
        defence=dict(current.defence.points) if current.defence else None,
        burned=burned,
        resisted=resisted,
        changes=[list(change) for change in changes],
        reason=reason,
    )
    if aid:
        state.add_fact("aid", msgspec.to_builtins(aid))
        state.add_fact("aid_burned", aid_burned)
        state.aiders = state.aiders | {len(state.chronicle): tuple(aid)}
    state.own_chronicle().append(entry)
    state.current = None
    loser = seat if result == "failure" else defender if current.defence else None
    if loser and margin is not None and consoles(rules, margin):
        state.countries[loser].free_aspects += 1
        state.tell("consoled", "N5.6", loser)
    pools.apply_limits(state)


_RULES: Final = {"failure": "N5.2", "withdrawn": "N4.6", "lapsed": "N4.3"}


def _spend(state: State, seat: str, points: Points, burned: Points, *, used: bool) -> None:
    """Burn points, and mark the rest as used (N5.5)."""
    tally = state.countries[seat].used
    for pool, count in points.items():
        if gone := burned.get(pool, 0):
            pools.add(state, seat, pool, -gone)
        if used and (left := count - gone):
            tally[pool] = tally.get(pool, 0) + left


def _spend_aid(state: State, aid: dict[str, Points]) -> dict[str, Points]:
    """Each aider burns and uses its points as a defender does (N15.5). Gives what they burned."""
    burned = {seat: defence_burns(state.rules, Defence(points)) for seat, points in aid.items()}
    for seat, points in aid.items():
        _spend(state, seat, points, burned[seat], used=state.rules.roll.defence_used)
    return burned


def check_claim(state: State, move: Claim) -> None:
    """N5.6"""
    if not state.countries[move.by].free_aspects:
        raise IllegalMove("You have no free Aspect to claim.")
    pools.check_aspect_name(state, move.aspect)
    country = state.country(move.by if move.on is UNSET else move.on)
    if move.aspect in country.aspects:
        raise IllegalMove(f"“{move.aspect}” is already an Aspect of {country.name}.")


def claim(state: State, move: Claim) -> None:
    state.countries[move.by].free_aspects -= 1
    made = pools.create_aspect(state, move.by, move.on or move.by, move.aspect)
    state.tell("claimed", "N5.6", move.by, pool=made.pool, country=made.seat)
    pools.apply_limits(state)


def check_narrate(state: State, move: Narrate) -> None:
    """N5.7, N17.6"""
    if move.entry >= len(state.chronicle):
        raise IllegalMove(f"The chronicle has {counted(len(state.chronicle), 'entry')}.")
    if (narrator := state.chronicle[move.entry].narrator) != move.by and move.by != GM:
        raise IllegalMove(f"That story is for {narrator} to tell.")
    pools.check_text(move.text, state.rules.table.text_length, "A story")


def narrate(state: State, move: Narrate) -> None:
    entries = state.own_chronicle()
    entries[move.entry] = replace(entries[move.entry], story=move.text)
    title = entries[move.entry].edict.title
    state.tell("narrated", "N5.7", move.by, index=move.entry, title=title, text=move.text)
