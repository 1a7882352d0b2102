"""What a bot remembers from the chronicle: who has helped or harmed whom, and who runs away."""

from typing import Final, final

from crownlands.games.nanoregent.bots.evaluate.designs import kind_of
from crownlands.games.nanoregent.bots.style import Ties
from crownlands.games.nanoregent.engine import custom, outcomes, pools
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange
from crownlands.games.nanoregent.engine.state import State

MONTHS: Final = 6
"""How far back it reads, so that a long game makes it no slower."""
AID: Final = 1.5
"""For how many points of help an honoured pledge counts."""
SPENT: Final = 0.3
"""The harm of burning one point of another's Aspects."""
ATTEMPT: Final = 0.6
"""What an edict that came to nothing counts for, against one that succeeded."""


def effect_on(state: State, edict: Edict) -> float:
    """The help that an edict would give its target, in points of price. Harm is negative."""
    target, effect = edict.target, 0.0
    if not target:
        return effect
    for change in edict.changes or _plain_changes(state, edict, target):
        if change.country == target:
            size = max(1, custom.price_of(state.rules, change, target)) * change.amount
            effect += -size if kind_of(state, change.pool) == "bane" else size
    if edict.outcome == "create":
        effect -= 1
    for pool in edict.burn or edict.points:
        if pools.holder_of(pool) == target and kind_of(state, pool) == "aspect":
            effect -= SPENT
    return effect


def _plain_changes(state: State, edict: Edict, target: str) -> list[EdictChange]:
    if outcomes.takes(state.rules, edict.outcome):
        return [EdictChange(target, edict.outcome, -1)]
    raises = edict.outcome == "increase"
    return [EdictChange(target, f"{target}:{edict.aspect}", 1)] if raises else []


def _bounded(points: float) -> float:
    return points / (abs(points) + 1)


@final
class Relations:
    """How one seat stands with each of its rivals. It reads nothing but public facts."""

    def __init__(self, state: State, seat: str, ties: Ties, worths: dict[str, float]) -> None:
        self._ties, place = ties, state.seats.index(seat)
        # Starting from its own seat, so that ties favour no seat at the table.
        rivals = state.seats[place + 1 :] + state.seats[:place]
        self.help: dict[tuple[str, str], float] = {}
        """What one seat has lately done for another, less any harm. Older deeds count for less."""
        self._read(state)
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)
        self.leader = ranked[0]
        mean = max(1.0, sum(worths.values()) / len(worths))
        self._league = {r: max([0.0, *[self.bond(r, x) for x in rivals]]) for r in rivals}
        """How firmly each rival is in league with another."""
        lead = (worths[ranked[0]] - worths[ranked[1]]) / mean
        lead += ties.league * self._league.get(self.leader, 0.0)
        self.runaway = min(1.0, max(0.0, lead / ties.safe_lead - 1)) * (len(rivals) > 1)
        """How far the leader is out of reach, from 0 to 1. In a duel, nobody can combine."""
        self.warmth: dict[str, float] = {}
        """From -1 for a sworn foe to 1 for a firm friend."""
        self.debt: dict[str, float] = {}
        """The help of each rival's that is still unanswered."""
        self.plight: dict[str, float] = {}
        """How far each has fallen behind the rest, from 0 to 1."""
        self._slight: dict[str, float] = {}
        """The help of its own that each has left unanswered, and any harm."""
        for rival in rivals:
            received = self.help.get((rival, seat), 0.0)
            given = max(0.0, self.help.get((seat, rival), 0.0))
            # Its own gifts bind it only as far as they have been answered.
            felt = received + min(given, max(0.0, received)) / 2
            self._slight[rival] = max(0.0, given - received)
            # The foe of its foe is its friend, and the friend of its foe is its foe.
            sides = [self.bond(seat, x) * self.bond(rival, x) for x in rivals if x != rival]
            warmth = _bounded(felt + ties.solidarity * sum(sides))
            kept = 1 - self.alarm(rival) * (1 - ties.fidelity)
            self.warmth[rival] = warmth * kept if warmth > 0 else warmth
            self.debt[rival] = max(0.0, received - given) * kept
            self.plight[rival] = min(1.0, max(0.0, 3 * (1 - worths[rival] / mean)))

    def _read(self, state: State) -> None:
        for index in range(len(state.chronicle) - 1, -1, -1):
            entry = state.chronicle[index]
            age = state.month - entry.month
            if age > MONTHS:
                break
            if defender := entry.defender:
                weight = self._ties.memory ** max(0, age - 1)
                effect = effect_on(state, entry.edict) if entry.edict.target else -SPENT
                tried = 1.0 if entry.result == "success" else ATTEMPT * (effect < 0)
                self._note(entry.by, defender, effect * tried * weight)
                for aider in state.aiders.get(index, ()):
                    self._note(aider, defender, AID * weight)

    def _note(self, doer: str, other: str, effect: float) -> None:
        self.help[doer, other] = self.help.get((doer, other), 0.0) + effect

    def bond(self, one: str, other: str) -> float:
        """How any two seats stand with each other, from -1 at war to 1 in league."""
        return _bounded(self.help.get((one, other), 0.0) + self.help.get((other, one), 0.0))

    def alarm(self, rival: str) -> float:
        """`runaway` for the leader, and 0 for anyone else."""
        return self.runaway if rival == self.leader else 0.0

    def sympathy(self, rival: str) -> float:
        """What to add to the share that the rival's gains count for."""
        return self._ties.sympathy * self.warmth[rival] - self._ties.alarm * self.alarm(rival)

    def hostility(self, rival: str, manners: float = 1.0) -> float:
        """Its liking for harming the rival, which is negative for a friend or a fallen country.

        As the game ends, `manners` fall to 0, and only a faithful bot still spares a friend.
        """
        ties, warmth = self._ties, self.warmth[rival]
        policy = manners * (ties.rally * self.alarm(rival) - ties.mercy * self.plight[rival])
        if warmth > 0:
            return policy - warmth * ties.loyalty * max(manners, ties.fidelity)
        return policy - warmth * ties.vengeance * manners

    def goodwill(self, rival: str) -> float:
        """Its liking for helping the rival: to answer a kindness, or to win a first friend."""
        ties, warmth = self._ties, self.warmth[rival]
        # In a duel there is nobody to be friends against.
        lonely = max(0.0, 1 - 2 * max(0.0, max(self.warmth.values()))) * (len(self.warmth) > 1)
        courting = ties.courtship * lonely * max(0.0, 1 + 2 * min(0.0, warmth))
        courting *= (1 - self._league[rival] / 2) / (1 + self._slight[rival] / 2)
        return ties.gratitude * min(1.0, self.debt[rival]) + courting * (1 - self.alarm(rival))

    def guarantors(self, rival: str, seats: list[str]) -> dict[str, float]:
        """The chance that each of these seats has pledged to the rival, by the chronicle."""
        ties, chances = self._ties, {}
        for seat in seats:
            if seat != rival:
                stranger = ties.suspicion / len(seats) * (1 - self.alarm(rival))
                chance = stranger + ties.suspicion_of_friends * self.bond(rival, seat)
                chances[seat] = min(1.0, max(0.0, chance))
        return chances

    def swear(self, friend: str) -> None:
        """Take the rival for a firm friend who is owed a gift, whatever the chronicle says."""
        self.warmth[friend] = self.debt[friend] = 1.0
        if friend == self.leader:
            self.runaway = 0.0
