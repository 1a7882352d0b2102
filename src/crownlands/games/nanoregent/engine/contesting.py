"""Chapter 4: revealing, opposing and objecting."""

from collections.abc import Collection

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from crownlands.core.errors import IllegalMove
from crownlands.core.moves import Move
from crownlands.core.prose import counted
from crownlands.core.seats import GM
from crownlands.core.shapes import quote
from crownlands.games.nanoregent.engine import (
    burning,
    declaring,
    outcomes,
    pledges,
    pools,
    settling,
)
from crownlands.games.nanoregent.engine.entries import Current, Defence, Objection
from crownlands.games.nanoregent.engine.moves import Edict, Object, Oppose, Reveal
from crownlands.games.nanoregent.engine.state import Points, State


def next_to_reveal(state: State) -> str | None:
    """The seat that is awaited to reveal, if any has an edict left (N4.1)."""
    for place in range(state.marker, state.marker + len(state.seats)):
        if state.edicts.get(seat := state.seats[place % len(state.seats)]):
            return seat
    return None


def all_settled(state: State) -> bool:
    return state.phase == "resolve" and state.current is None and next_to_reveal(state) is None


def check_reveal(state: State, move: Reveal) -> None:
    if state.current is not None:
        raise IllegalMove("Another edict is still on the table.")
    left = len(state.edicts[move.by])
    if (move.edict or 0) >= left:
        raise IllegalMove(f"You have {counted(left, 'edict')} left to reveal.")


def reveal(state: State, move: Reveal) -> None:
    seat, hand = move.by, list(state.edicts[move.by])
    edict = hand.pop(move.edict or 0)
    state.edicts[seat] = tuple(hand)
    state.marker = (state.seats.index(seat) + 1) % len(state.seats)
    points = pools.cut(state, seat, edict.points)
    defender = defender_of(state, seat, edict, points)
    state.current = Current(seat, edict, points, "oppose" if defender else "roll", defender)
    state.tell("revealed", "N4.1", seat, **msgspec.to_builtins(state.current))
    lapse = state.outcomes[edict.outcome].lapse
    if reason := _unpaid(state) or (lapse and lapse(state, seat, edict)):
        settling.settle(state, "lapsed", reason=reason)


def defender_of(state: State, seat: str, edict: Edict, points: Points) -> str | None:
    """Who may oppose the edict, with these of its points on the table (N4.4)."""
    if edict.target:
        return edict.target
    if any(pools.is_foreign(pool, seat) for pool in points):
        for pool, _ in burning.queue(state.rules, points, edict.burn or []):
            if pools.is_foreign(pool, seat):
                return pools.holder_of(pool)
    return None


def _unpaid(state: State) -> str | None:
    current = settling.on_table(state)
    if not current.points:
        return "its points are gone"
    if burning.lacking(current.points, outcomes.price(state, current.edict)):
        return "its price can no longer be paid"
    return None


def spare(state: State, seat: str, *, bystanders: bool = True) -> Points:
    """What the seat may put into a defence against the edict on the table (N4.5)."""
    current = settling.on_table(state)
    free = declaring.usable(state, seat, current.by, bystanders=bystanders)
    declaring.deduct(free, state.countries[seat].used)
    declaring.deduct(free, declaring.allocated(state.edicts[seat], state.pledges.get(seat, ())))
    for pool, count in current.points.items():
        if ":" in pool:
            declaring.take(free, pool, count)
    return free


def can_oppose(state: State, seat: str) -> bool:
    """Whether the seat has enough points free for a defence, or can call for aid (N15.3)."""
    free = spare(state, seat)
    if declaring.affordable(state, free, burning.defence_price(state.rules)):
        return True
    friends = pledges.callable_by(state, seat, settling.on_table(state).by)
    return bool(friends) and bool(free or aid(state, friends))


def aid(state: State, call: Collection[str]) -> dict[str, Points]:
    """What the defender of the edict on the table would get by calling these seats (N15.4)."""
    current = settling.on_table(state)
    return pledges.aid(state, current.defender or "", current.by, call)


def check_defender(state: State, move: Move) -> None:
    current = settling.on_table(state)
    if current.step != "oppose" or move.by != current.defender:
        raise IllegalMove("You are not being asked to oppose or allow this edict.")


def check_oppose(state: State, move: Oppose) -> None:
    check_defender(state, move)
    declarer, calls = settling.on_table(state).by, move.call is not UNSET
    declaring.check_points(state, move.by, move.points, move.burn or [], declarer, optional=calls)
    if move.call is not UNSET:
        pledges.check_call(state, move.by, declarer, move.call)
        if not move.points and not aid(state, move.call):
            raise IllegalMove("Nothing is left of what was pledged, so add a point of your own.")
    elif sum(move.points.values()) < (price := burning.total(burning.defence_price(state.rules))):
        raise IllegalMove(f"A defence needs at least {counted(price, 'point')}.")
    free = spare(state, move.by)
    for pool, count in move.points.items():
        if count > free.get(pool, 0):
            raise IllegalMove(
                f"You have {pools.points_of(pool, free.get(pool, 0))} free, not {count}."
            )


def oppose(state: State, move: Oppose) -> None:
    aided: dict[str, Points] = {}
    if move.call is not UNSET:
        aided = aid(state, move.call)
        pledges.spend(state, move.by, move.call)
    defence = Defence(move.points, move.burn, aided or UNSET)
    state.current = replace(settling.on_table(state), defence=defence, step="press")
    state.tell("opposed", "N4.5", move.by, points=dict(move.points))
    if aided:
        state.add_fact("aid", msgspec.to_builtins(aided))


def allow(state: State, move: Move) -> None:
    state.current = replace(settling.on_table(state), step="roll")
    state.tell("allowed", "N4.5", move.by)


def check_declarer(state: State, move: Move) -> None:
    if move.by != settling.on_table(state).by:
        raise IllegalMove("That edict is not yours.")


def check_press(state: State, move: Move) -> None:
    check_declarer(state, move)
    if settling.on_table(state).step != "press":
        raise IllegalMove("There is no defence to press against.")


def press(state: State, move: Move) -> None:
    state.current = replace(settling.on_table(state), step="roll")
    state.tell("pressed", "N4.6", move.by)


def withdraw(state: State, move: Move) -> None:
    settling.settle(state, "withdrawn")


def aspects_in_use(current: Current) -> list[tuple[str, str]]:
    """Each Aspect on the table, as (the seat that uses it, its pool)."""
    uses = [(current.by, pool) for pool in current.points]
    if current.defender and current.defence:
        uses += [(current.defender, pool) for pool in current.defence.points]
    return [(seat, pool) for seat, pool in uses if ":" in pool]


def majority_of(seats: int) -> int:
    """How many objections strike an Aspect (N4.7)."""
    return seats // 2 + 1


def majority(state: State) -> int:
    """The same, at this table."""
    return majority_of(len(state.seats))


def strikable_users(state: State, objecting: Collection[str]) -> list[str]:
    """The seats with an Aspect on the table that a game master, or these seats, could strike."""
    uses = aspects_in_use(state.current) if state.current else []
    voters = set(objecting) & set(state.seats)
    return [
        user
        for user in dict.fromkeys(user for user, _ in uses)
        if state.rules.table.gm or len(voters - {user}) >= majority(state)
    ]


def objectors(current: Current, against: str, aspect: str) -> list[str]:
    return [
        each.by for each in current.objections if (each.against, each.aspect) == (against, aspect)
    ]


def check_object(state: State, move: Object) -> None:
    """N4.7"""
    current = settling.on_table(state)
    if (move.against, move.aspect) not in aspects_in_use(current):
        raise IllegalMove(f"{quote(move.against)} has no Aspect {quote(move.aspect)} on the table.")
    if move.by == move.against:
        raise IllegalMove("You cannot object to your own use of an Aspect.")
    if move.by in objectors(current, move.against, move.aspect):
        raise IllegalMove("You have already objected to that.")


def object_to(state: State, move: Object) -> None:
    current = settling.on_table(state)
    facts = {"against": move.against, "pool": move.aspect}
    if move.by != GM and len(objectors(current, move.against, move.aspect)) + 1 < majority(state):
        objection = Objection(move.by, move.against, move.aspect)
        state.current = replace(current, objections=[*current.objections, objection])
        state.tell("objected", "N4.7", move.by, **facts)
        return
    state.tell("struck", "N4.7", move.by, **facts)
    use = (move.against, move.aspect)
    others = [each for each in current.objections if (each.against, each.aspect) != use]
    state.current = current = replace(current, objections=others)
    if move.against == current.by:
        state.current = replace(current, points=_without(current.points, move.aspect))
        if reason := _unpaid(state):
            settling.settle(state, "lapsed", reason=reason)
    elif current.defence and (
        (points := _without(current.defence.points, move.aspect)) or current.defence.aid
    ):
        state.current = replace(current, defence=replace(current.defence, points=points))
    else:
        state.current = replace(current, defence=None, step="roll")


def _without(points: Points, struck: str) -> Points:
    return {pool: count for pool, count in points.items() if pool != struck}
