"""Making up the sealed edicts that a role cannot see, with decrees among them."""

from random import Random
from typing import Final

from msgspec.structs import replace

from crownlands.core.support import lots
from crownlands.games.nanoregent.engine import burning, guessing, view
from crownlands.games.nanoregent.engine.declaring import allocated, most_points
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.state import State

LIKELIHOOD: Final = 0.5
"""The chance that a rival has sealed a decree which it could pay for, and whose condition holds."""


def imagine(state: State, role: str, seed: int | None) -> State:
    imagined = guessing.imagine(state, role, seed)
    known = view.hands_seen_by(state, role)
    for seat, hand in imagined.edicts.items():
        if hand and seat not in known:
            rng = Random(None if seed is None else f"{seed} {seat}")
            imagined.edicts[seat] = tuple(_with_decrees(imagined, seat, list(hand), rng))
    return imagined


def _with_decrees(state: State, seat: str, hand: list[Edict], rng: Random) -> list[Edict]:
    """The same number of edicts, unless that is still secret and the points run out."""
    free, revealed = _unspent(state, seat), _revealed(state, seat)
    guessed: list[Edict] = []
    for name in lots.shuffled(rng, list(state.regency.in_force)):
        rule = state.regency.in_force[name]
        price = burning.fewest_points(state.outcomes[name].price)
        if not hand or name in revealed or price > most_points(state.rules, free[rule.stat]):
            continue
        if rng.random() < LIKELIHOOD and (aims := decrees.aims(state, seat, name)):
            free[rule.stat] -= price
            guessed.append(lots.choice(rng, aims).edict(hand.pop().title, {rule.stat: price}, name))
    for edict in hand:
        stat, points = max(free, key=free.__getitem__), sum(edict.points.values())
        if free[stat] >= points:
            free[stat] -= points
            guessed.append(replace(edict, points={stat: points}))
        elif state.phase == "resolve":
            guessed.append(edict)
    return guessed


def _unspent(state: State, seat: str) -> Points:
    country, current = state.countries[seat], state.current
    tabled = current.points if current and current.by == seat else {}
    pledged = allocated((), state.pledges.get(seat, ()))
    return {
        stat: held - country.used.get(stat, 0) - tabled.get(stat, 0) - pledged.get(stat, 0)
        for stat, held in country.stats.items()
    }


def _revealed(state: State, seat: str) -> set[str]:
    """The outcomes of the seat's edicts that have been shown this month."""
    recent = state.chronicle[-len(state.seats) * state.rules.edicts.per_month :]
    shown = [entry for entry in recent if entry.month == state.month]
    return {each.edict.outcome for each in (*shown, state.current) if each and each.by == seat}
