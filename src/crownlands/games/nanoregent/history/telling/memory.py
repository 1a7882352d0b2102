"""What later months and the epilogues recall. Its size does not grow with the months."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crownlands.games.nanoregent.history.lands import Place, Transfer
from crownlands.games.nanoregent.history.months import Month, Standing
from crownlands.games.nanoregent.history.telling.acts import Act

FEUD = 3
"""So many attacks make a feud, if both sides have made one."""

Pair = tuple[str, str]
"""Who did it, and to whom."""


class Tally(NamedTuple):
    """How often something has happened, and in which months first and last."""

    times: int = 0
    first: int = 0
    last: int = 0

    def again(self, month: int) -> "Tally":
        return Tally(self.times + 1, self.first or month, month)


class Favour(NamedTuple):
    """A gift, or aid in a defence."""

    kind: str
    month: int


class Loss(NamedTuple):
    """The last time that a land or a City was lost. `to` is whoever took it by force."""

    place: Place
    by: str
    to: str | None
    month: int


@dataclass
class Memory:
    """An episode so far. Keep one unchanged, and note a month's events in a `copy`."""

    start: Standing | None = None
    """The countries as the first month began."""
    attacks: dict[Pair, Tally] = field(default_factory=dict)
    gifts: dict[Pair, Tally] = field(default_factory=dict)
    aid: dict[Pair, Tally] = field(default_factory=dict)
    favours: dict[Pair, Favour] = field(default_factory=dict)
    """The last favour of each friendship that no attack has since ended."""
    betrayals: dict[Pair, int] = field(default_factory=dict)
    losses: dict[str, Loss] = field(default_factory=dict)
    conquests: dict[str, int] = field(default_factory=dict)
    """How often each land has been taken by force."""
    founded: dict[str, int] = field(default_factory=dict)
    """The month of each City that was built in this episode, and stands."""
    fallen: dict[str, Loss] = field(default_factory=dict)
    """The last City that each seat lost."""
    ruins: dict[str, int] = field(default_factory=dict)
    """The last month in which each seat was left with no land."""
    acts: dict[tuple[str, str], int] = field(default_factory=dict)
    """How many there have been of each kind and result, so that the next is worded afresh."""
    counts: dict[tuple[str, str], Tally] = field(default_factory=dict)
    """Whatever else a game counts, by seat and kind."""
    leader: str | None = None
    leading_since: int = 0

    def copy(self) -> "Memory":
        twin = replace(self)
        vars(twin).update({k: v.copy() for k, v in vars(self).items() if isinstance(v, dict)})
        return twin

    def blows(self, by: str, target: str) -> Tally:
        return self.attacks.get((by, target), Tally())

    def feud(self, one: str, other: str) -> Tally | None:
        """All the attacks between the two, if they amount to a feud."""
        ours, theirs = self.blows(one, other), self.blows(other, one)
        if not (ours.times and theirs.times and ours.times + theirs.times >= FEUD):
            return None
        first, last = min(ours.first, theirs.first), max(ours.last, theirs.last)
        return Tally(ours.times + theirs.times, first, last)

    def betrayed(self, act: Act) -> Favour | None:
        """The favour from its target that the act betrays, if it is not yet noted."""
        return self.favours.get((act.target, act.by)) if act.attack and act.target else None

    def owed(self, debtor: str, creditor: str, month: int) -> Favour | None:
        """A favour of an earlier month that the debtor has yet to return."""
        favour, returned = (
            self.favours.get((creditor, debtor)),
            self.favours.get((debtor, creditor)),
        )
        due = favour and favour.month < month and not (returned and returned.month >= favour.month)
        return favour if due else None

    def like(self, act: Act) -> int:
        return self.acts.get((act.kind, act.result), 0)

    def count(self, seat: str, kind: str, month: int) -> None:
        _add(self.counts, (seat, kind), month)

    def note_act(self, act: Act, month: int) -> None:
        self.acts[act.kind, act.result] = self.like(act) + 1
        if act.target and act.attack:
            if self.betrayed(act):
                self.betrayals[act.by, act.target] = month
            self.favours.pop((act.by, act.target), None)
            self.favours.pop((act.target, act.by), None)
            _add(self.attacks, (act.by, act.target), month)
        if act.target and act.is_gift:
            self.favours[act.by, act.target] = Favour("gift", month)
            _add(self.gifts, (act.by, act.target), month)
        for aider in act.aiders:
            assert act.defender is not None
            self.favours[aider, act.defender] = Favour("aid", month)
            _add(self.aid, (aider, act.defender), month)

    def note_transfer(self, moved: Transfer, act: Act | None, month: int) -> None:
        place, key = moved.place, moved.place.key
        if moved.cause == "moved":
            return
        if place.kind == "city" and moved.giver:
            self.founded.pop(key, None)
            self.fallen[moved.giver] = Loss(place, moved.giver, None, month)
        elif place.kind == "city" and month:
            self.founded[key] = month
        elif moved.giver:
            forced = act and act.kind == "invade" and moved.taker == act.by
            self.losses[key] = Loss(place, moved.giver, moved.taker if forced else None, month)
            if forced:
                self.conquests[key] = self.conquests.get(key, 0) + 1

    def note_end(self, month: Month) -> None:
        if not month.number:
            self.start = month.end
            return
        for seat in ruined(month):
            self.ruins[seat] = month.number
        if (first := sole_leader(month.end)) and first != self.leader:
            self.leader, self.leading_since = first, month.number


def ruined(month: Month) -> list[str]:
    """The seats that began the month with land, and ended it with none."""
    before = month.start.countries
    landless = (seat for seat, country in month.end.countries.items() if not country.territory)
    return [seat for seat in landless if seat in before and before[seat].territory]


def sole_leader(standing: Standing) -> str | None:
    best = max(standing.scores.values(), default=0)
    top = [seat for seat, score in standing.scores.items() if score == best]
    return top[0] if len(top) == 1 else None


def _add(tallies: dict[Pair, Tally], key: Pair, month: int) -> None:
    tallies[key] = tallies.get(key, Tally()).again(month)
