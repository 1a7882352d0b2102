"""A whole month on the bots' fast model of the rules."""

from abc import ABC, abstractmethod
from typing import final

from mypy_extensions import mypyc_attr

from crownlands.games.nanoregent.bots.evaluate.model import (
    Countries,
    CountryModel,
    FundedEdict,
    rule_model,
)
from crownlands.games.nanoregent.engine import declaring, settling
from crownlands.games.nanoregent.engine.state import State

Hands = dict[str, list[FundedEdict]]
Dice = dict[str, list[tuple[int, int]]]
"""The sums of the dice for each seat's edicts: if one is unopposed, and if it is opposed."""


@final
class Side:
    """One seat in the month: its country, its cards, and the points that it has used (N5.5)."""

    def __init__(
        self, place: int, country: CountryModel, hand: list[FundedEdict], seats: int
    ) -> None:
        self.place = place
        self.country = country
        self.hand = hand
        self.revealed = 0
        self.used_stats = 0
        self.used_holdings = 0
        self.used_aspects = [0] * seats
        """Of each side's Aspects, by its `place`."""


@mypyc_attr(allow_interpreted_subclasses=True)
class MonthModel(ABC):
    """Plays a month's sealed edicts out on the model, each seat's in the order of writing."""

    def __init__(self, state: State, start: Countries) -> None:
        self.model, self._start = rule_model(state.rules), start
        first, cards = declaring.first_marker(state), range(state.rules.edicts.per_month)
        self.turns = [(s, n) for n in cards for s in state.seats[first:] + state.seats[:first]]
        """Each seat and card, in the order of revealing."""
        self._difficulty = settling.opposition(state.rules, None)
        self._fails_in_full = state.rules.price.failure == "full"
        self._sides: dict[str, Side] = {}
        self._sealed = 0
        self._consoled: list[CountryModel] = []

    @abstractmethod
    def answer(
        self, edict: FundedEdict, attack: int, free: FundedEdict, target: Side
    ) -> tuple[int, bool]:
        """How many of its `free` points the target opposes with, and whether the edict goes on."""

    def more_coming(self, side: Side) -> bool:
        """Whether any of the side's rivals has an edict still sealed."""
        return self._sealed > len(side.hand) - side.revealed

    def play(self, hands: Hands, dice: Dice) -> Countries:
        """The countries once every edict is settled and each free Aspect claimed, before income."""
        countries: Countries = {}
        sides = self._sides = {}
        self._sealed, self._consoled = 0, []
        for seat, start in self._start.items():
            country = countries[seat] = start.copy()
            side = sides[seat] = Side(len(sides), country, hands[seat], len(self._start))
            self._sealed += len(side.hand)
        for seat, card in self.turns:
            side = sides[seat]
            if card < len(side.hand):
                side.revealed += 1
                self._sealed -= 1
                self._resolve(side, side.hand[card].copy(), dice[seat][card])
        for loser in self._consoled:
            self.model.succeed("create", loser, loser)
        return countries

    def _resolve(self, side: Side, edict: FundedEdict, dice: tuple[int, int]) -> None:
        """Chapters 4 and 5, for one edict."""
        model, outcome = self.model, edict.outcome
        target = self._sides[edict.target] if edict.target else side
        own, rival, used = side.country, target.country, side.used_aspects
        # Points that are gone or used fall away (N4.2).
        if (
            edict.theirs
            and (left := rival.aspects + rival.banes - used[target.place]) < edict.theirs
        ):
            edict.theirs = max(0, left)
        if (left := own.aspects - used[side.place]) < edict.aspects:
            edict.aspects = max(0, left)
        if own.resources < edict.resources:
            edict.resources = own.resources
        if edict.holdings:
            left = (
                model.holdings(own) - side.used_holdings - edict.resources * model.resources_count
            )
            if left < edict.holdings:
                edict.holdings = max(0, left)
        points, due, defence = edict.points, model.prices[outcome] + edict.resources, 0
        rolled = points > 0 and points >= due and model.possible(outcome, own)
        if rolled and target is not side:
            defence, rolled = self._oppose(target, side, edict, points)
        margin = points + (dice[1] - defence if defence else dice[0] - self._difficulty)
        success = rolled and settling.succeeds(model.rules, margin)
        in_full = success or (rolled and self._fails_in_full)
        model.burn(edict, due if in_full else model.withdraw, own, rival)
        self._use(side, target, edict)
        if success:
            model.succeed(outcome, own, rival)
        if rolled and (defence or not success) and settling.consoles(model.rules, margin):
            self._consoled.append(rival if success else own)

    def _oppose(
        self, side: Side, attacker: Side, edict: FundedEdict, attack: int
    ) -> tuple[int, bool]:
        """Ask the target's side, and pay for any defence (N4.5). Gives what `answer` gave."""
        model, own, rival = self.model, side.country, attacker.country
        theirs = rival.aspects + rival.banes - edict.aspects - side.used_aspects[attacker.place]
        aspects = own.aspects - edict.theirs - side.used_aspects[side.place]
        stats, holdings = own.stats - side.used_stats, model.holdings(own) - side.used_holdings
        for card in range(side.revealed, len(side.hand)):
            sealed = side.hand[card]
            if sealed.theirs and self._sides[sealed.target] is attacker:
                theirs -= sealed.theirs
            aspects, stats = aspects - sealed.aspects, stats - sealed.stats
            holdings -= sealed.holdings + sealed.resources * model.resources_count
        free = FundedEdict("", "", max(0, theirs), max(0, aspects), stats, max(0, holdings))
        size, pressed = self.answer(edict, attack, free, side)
        if size:
            # The cheapest points pay. Holdings pad before the rest, which may pay another time.
            free.theirs = min(free.theirs, size)
            paying = min(max(0, model.least_defence - free.theirs), free.aspects + stats)
            free.holdings = min(free.holdings, size - free.theirs - paying)
            free.aspects = min(free.aspects, size - free.theirs - free.holdings)
            free.stats = size - free.theirs - free.holdings - free.aspects
            model.burn(free, model.oppose, own, rival)
            if model.rules.roll.defence_used:
                self._use(side, attacker, free)
        return size, pressed

    def _use(self, side: Side, opponent: Side, edict: FundedEdict) -> None:
        """Mark as used the points that were not burned (N5.5)."""
        side.used_aspects[opponent.place] += edict.theirs
        side.used_aspects[side.place] += edict.aspects
        side.used_stats += edict.stats
        side.used_holdings += edict.holdings + edict.resources * self.model.resources_count
