"""What the chronicle suggests that rivals have written on their sealed cards."""

from typing import Final, final

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.engine.moves import Edict

MEMORY: Final = 3
"""Months of the chronicle by which a rival's habits are judged."""


@final
class ExpectedAttack:
    """An invasion or raid that the seat should be ready for."""

    def __init__(self, points: int, rate: float) -> None:
        self.points = points
        self.rate = rate
        """How often it is expected in a month."""


def own_reserve(evaluator: Evaluator, seat: str, hand: list[Edict]) -> int:
    """The Stats and Holdings that the seat would keep back if it declared this hand now."""
    spent = 0
    for edict in hand:
        for pool, count in edict.points.items():
            if ":" not in pool:
                spent += count
    return max(0, evaluator.model.firm(evaluator.countries[seat]) - spent)


@final
class Habits:
    """What one seat expects of its rivals this month: their attacks and their reserves."""

    def __init__(self, evaluator: Evaluator) -> None:
        state, seat, model = evaluator.state, evaluator.seat, evaluator.model
        self.hands = _hands(evaluator)
        """What each seat declared in each of the last months, oldest first."""
        self.reserves: dict[str, list[int]] = {}
        """Equally likely guesses at the Stats and Holdings that each rival holds back."""
        self.threats: list[ExpectedAttack] = []
        self.foes: set[str] = set()
        """Rivals who have lately attacked this seat."""
        self.reckless: set[str] = set()
        """Rivals who attacked last month and kept next to nothing in reserve."""
        self.aid: dict[str, float] = {}
        """The chance that each rival can call on a pledge against this seat."""
        rivals, guess = state.rivals(seat), evaluator.style.rivals
        wariness = evaluator.weights.wariness * min(1.0, guess.lull - evaluator.calm)
        for rival in rivals:
            country, hands = evaluator.countries[rival], self.hands[rival]
            whole = model.firm(country)
            most = min(model.most, whole + country.aspects + evaluator.countries[seat].aspects)
            # The guess for a stranger stays in the list, so that no habit is trusted entirely.
            reserves = self.reserves[rival] = [int(whole * guess.reserve)]
            self.threats.append(ExpectedAttack(int(most * guess.attack), wariness / len(rivals)))
            for hand in hands:
                reserves.append(own_reserve(evaluator, rival, hand))
                for edict in hand:
                    if edict.target and edict.outcome in model.takes:
                        rate = (1 if edict.target == seat else 1 / len(rivals)) / len(hands)
                        points = min(most, sum(edict.points.values()))
                        self.threats.append(ExpectedAttack(points, rate))
                        if edict.target == seat:
                            self.foes.add(rival)
                        # Income since then makes it seem to have kept a little.
                        if hand is hands[-1] and reserves[-1] <= 1 + whole * guess.all_in:
                            self.reckless.add(rival)
            if rival in self.reckless:
                # Going all in is a way of playing, and likelier than not to be repeated.
                reserves.append(0)
        if evaluator.relations is not None and state.rules.edicts.pledges:
            for rival in rivals:
                alone = 1.0
                for chance in evaluator.relations.guarantors(rival, rivals).values():
                    alone *= 1 - chance
                self.aid[rival] = 1 - alone


def _hands(evaluator: Evaluator) -> dict[str, list[list[Edict]]]:
    state = evaluator.state
    recent = state.chronicle[-MEMORY * len(state.seats) * state.rules.edicts.per_month - 1 :]
    first = max(state.month - MEMORY, recent[0].month if recent else state.month)
    hands: dict[str, list[list[Edict]]] = {}
    for seat in state.seats:
        hands[seat] = [[] for _ in range(first, state.month)]
    for entry in recent:
        if first <= entry.month < state.month and entry.by in hands:
            hands[entry.by][entry.month - first].append(entry.edict)
    return hands
