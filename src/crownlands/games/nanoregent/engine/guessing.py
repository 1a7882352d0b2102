"""Blanking out or making up the sealed edicts that a role cannot see."""

from random import Random
from typing import Final, TypeVar

from crownlands.core.support import lots
from crownlands.games.nanoregent.engine import burning, declaring, outcomes, pledges, view
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points, State

S = TypeVar("S", bound=State)

_USUAL: Final = 6
"""The most points on a made-up edict, where the rules set no limit."""
_TITLE: Final = "A sealed edict"
_FACE_DOWN: Final = Edict(_TITLE, {}, "story")


def face_down(state: State, role: str) -> dict[str, tuple[Edict, ...]]:
    """The sealed edicts, with a blank for each that the role can count but not read (N11.1)."""
    hands, known = state.edicts.copy(), view.hands_seen_by(state, role)
    for seat, hand in state.edicts.items():
        if hand and seat not in known:
            hands[seat] = (_FACE_DOWN,) * len(hand) if _counts_are_public(state) else ()
    return hands


def hide_pledges(state: State, role: str) -> None:
    """Take away the pledges that the role cannot see (N18.2)."""
    if state.pledges:
        state.pledges = pledges.seen_by(state, view.hands_seen_by(state, role))


def imagine(state: S, role: str, seed: int | None) -> S:
    """A copy of the state in which the edicts that the role cannot see are made up.

    It has no pledge but those that the role can see.
    """
    imagined, known = state.copy(), view.hands_seen_by(state, role)
    hide_pledges(imagined, role)
    public, rng = _counts_are_public(state), None
    for seat in state.seats:
        if seat in state.edicts and seat not in known:
            count = len(state.edicts[seat]) if public else state.rules.edicts.per_month
            if count:
                rng = rng or Random(seed)
                imagined.edicts[seat] = tuple(_hand(imagined, seat, count, rng, exactly=public))
    return imagined


def _counts_are_public(state: State) -> bool:
    """How many edicts a seat holds is secret until all have declared."""
    return state.phase == "resolve"


def _affordable_outcomes(state: State, points: Points) -> list[str]:
    """The outcomes that need no further field, and that these points pay for."""
    return [
        name
        for name, outcome in state.outcomes.items()
        if outcome.check is None and not burning.lacking(points, outcome.price)
    ]


def _hand(state: State, seat: str, count: int, rng: Random, *, exactly: bool) -> list[Edict]:
    """Edicts paid for from the seat's unused Stats."""
    country, most = state.countries[seat], state.rules.edicts.max_points or _USUAL
    spent = declaring.allocated((), state.pledges.get(seat, ()))
    declaring.count_in(spent, country.used)
    free = {stat: points - spent.get(stat, 0) for stat, points in country.stats.items()}
    hand = []
    for _ in range(count):
        stat = lots.choice(rng, [stat for stat in free if free[stat] > 0] or list(free))
        points = {stat: lots.between(rng, 1, max(1, min(free[stat], most)))}
        affordable = _affordable_outcomes(state, points)
        if not exactly and (free[stat] <= 0 or not affordable):
            break
        free[stat] -= points[stat]
        outcome = lots.choice(rng, affordable or ["story"])
        if outcomes.takes(state.rules, outcome) and rng.random() < 0.5:
            hand.append(Edict(_TITLE, points, outcome, lots.choice(rng, state.rivals(seat))))
        else:
            hand.append(Edict(_TITLE, points, outcome))
    return hand
