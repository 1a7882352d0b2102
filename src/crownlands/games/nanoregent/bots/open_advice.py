"""The advisor's words for edicts of one's own design and for pledges, from public facts alone."""

# Not compiled: it is seldom run.

from collections.abc import Sequence

from crownlands.core.prose import counted, listed
from crownlands.games.nanoregent.engine import burning, custom, ending, outcomes, pools
from crownlands.games.nanoregent.engine.entries import Current
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange, Pledge
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation.words import pool_name


def design_purpose(state: State, seat: str, edict: Edict) -> str:
    """The reason for an edict with `changes`, with no full stop."""
    changes, target = edict.changes or [], edict.target or ""
    cost = f"costs {counted(burning.total(outcomes.price(state, edict)), 'point')}"
    if given := custom.sacrifices(edict):
        cost += f" and 1 of your {listed(map(pools.label, given))}"
    if target and any(pools.holder_of(pool) == target for pool in edict.burn or ()):
        cost += f", towards which the Aspects of {state.countries[target].name} pay"
    theirs = [change for change in changes if change.country == target]
    if theirs and all(_helps(state, change) for change in theirs):
        reason = _friendship(state, seat, target)
    elif theirs:
        reason = _enmity(state, seat, target)
    elif shed := [pool_name(c.pool) for c in changes if c.amount < 0 and _helps(state, c)]:
        reason = f"Rivals can spend {listed(shed)} against you"
    else:
        reason = "One card makes all of these changes" * (len(changes) > 1)
    return f"{reason}. It {cost}" if reason else f"Your design {cost}"


def pledge_deed(state: State, pledge: Pledge) -> str:
    size = counted(sum(pledge.points.values()), "point")
    return f"pledge {size} to {state.countries[pledge.to].name}"


def pledge_reason(state: State, seat: str, pledges: Sequence[Pledge], said: str) -> str:
    """Whole sentences on why to pledge and what it costs, besides what has been `said`."""
    reasons = [_friendship(state, seat, pledge.to) for pledge in pledges]
    price = burning.total(burning.defence_price(state.rules))
    cost = "Pledged points cannot defend you"
    if price:
        cost += f", and {price} of them will burn if the pledge is called"
    return " ".join(f"{each}." for each in (*reasons, cost) if each not in said)


def is_welcome(state: State, seat: str, current: Current) -> bool:
    """Whether the edict on the table only helps the seat, and uses none of its Aspects."""
    mine = [change for change in current.edict.changes or () if change.country == seat]
    uses = any(pools.holder_of(pool) == seat for pool in current.points)
    return bool(mine) and not uses and all(_helps(state, change) for change in mine)


def _helps(state: State, change: EdictChange) -> bool:
    """Whether the change's country is the better for it. An imposed Aspect is a burden."""
    is_burden = ":" in change.pool and (
        pools.label(change.pool) in state.countries[change.country].imposed
    )
    return (change.amount > 0) != is_burden


def _leader(state: State) -> str | None:
    """The seat that is alone in the lead, in a game that is won by score."""
    if not state.holdings:
        return None
    scores = {seat: ending.score(state.rules, each) for seat, each in state.countries.items()}
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _friendship(state: State, seat: str, other: str) -> str:
    name, leader = state.countries[other].name, _leader(state)
    aided = (state.chronicle[index] for index, aiders in state.aiders.items() if other in aiders)
    if times := sum(entry.defender == seat for entry in aided):
        return f"{name} came to your aid {_times(times)}"
    if leader not in (None, seat, other):
        return f"You and {name} both trail {state.countries[leader or ''].name}"
    return ""


def _enmity(state: State, seat: str, other: str) -> str:
    country = state.countries[other]
    if other == _leader(state):
        return f"The lead is with {country.name}, on {ending.score(state.rules, country)}"
    aimed = (e.edict for e in state.chronicle if e.by == other and e.edict.target == seat)
    if times := sum(_is_attack(state, seat, edict) for edict in aimed):
        return f"{country.name} moved against you {_times(times)}"
    return f"It sets {country.name} back unless it is stopped"


def _is_attack(state: State, victim: str, edict: Edict) -> bool:
    losses = (c for c in edict.changes or () if c.country == victim and ":" not in c.pool)
    return outcomes.takes(state.rules, edict.outcome) or any(c.amount < 0 for c in losses)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
