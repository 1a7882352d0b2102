"""Combining at court against a realm that is running away with the map."""

from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.nanoregent.bots.plan import pledging
from crownlands.games.nanoregent.engine import declaring
from crownlands.games.nanoregent.engine.moves import Edict, Pledge
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine.state import State


def runaway(state: State, seat: str, style: Style) -> str | None:
    """The rival, if any, whose chance of winning is far above an even share."""
    odds = chances(state.field)
    leader = max(state.seats, key=odds.__getitem__)
    far_ahead = odds[leader] * len(state.seats) >= style.alliances.runaway
    return leader if far_ahead and leader != seat else None


def pledges(state: State, seat: str, style: Style, hand: list[Edict]) -> list[Pledge]:
    """Spare Stats for those whom the leader threatens, or who have come to the seat's aid."""
    most = state.rules.edicts.pledges
    if not most or len(state.seats) < 3 or style.idleness >= 1:
        return []
    leader = runaway(state, seat, style)
    friends = [rival for rival in state.rivals(seat) if rival != leader]
    if leader is None:
        friends = [rival for rival in friends if _is_owed(state, seat, rival)]
    made: list[Pledge] = []
    for friend in friends[:most]:
        free = declaring.pledgeable(state, seat, declaring.allocated(hand, made))
        size = round(sum(free.values()) * style.alliances.pledged)
        if size and (pledge := pledging.written(state, seat, friend, size, hand, made)):
            made.append(pledge)
    return made


def _is_owed(state: State, seat: str, rival: str) -> bool:
    """Whether the rival has aided the seat more often than the seat has aided it."""
    balance = 0
    for index, aiders in state.aiders.items():
        defender = state.chronicle[index].defender
        balance += (defender == seat and rival in aiders) - (defender == rival and seat in aiders)
    return balance > 0
