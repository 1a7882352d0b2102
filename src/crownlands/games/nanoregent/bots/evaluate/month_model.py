"""A whole month on the bots' fast model of the rules."""

from abc import ABC, abstractmethod
from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.nanoregent.bots.evaluate.model import (
    COMMONS,
    NEW_COMMONS,
    Countries,
    CountryModel,
    FundedEdict,
    rule_model,
)
from crownlands.games.nanoregent.engine import declaring, settling
from crownlands.games.nanoregent.engine.state import State

Hands = dict[str, list[FundedEdict]]
Promises = dict[str, list[FundedEdict]]
"""Each seat's pledges. The `target` of one is the seat to which it is made."""
Dice = dict[str, list[tuple[int, int]]]
"""The sums of the dice for each seat's edicts: if one is unopposed, and if it is opposed."""


_NO_PLEDGES: Final[list[FundedEdict]] = []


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
        self.used_world = 0
        self.pledges = _NO_PLEDGES
        """Those that it has made and that are not yet called. Replace the list to change it."""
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
        self._commons, self._world_aspects = sum(state.world.values()), len(state.world)
        self.world = 0
        """The points that the world's Aspects hold."""
        self._pledged = False
        self._open = self.model.social or state.rules.aspects.world
        self._consoled: list[CountryModel] = []

    @abstractmethod
    def answer(
        self, edict: FundedEdict, attack: int, free: FundedEdict, target: Side
    ) -> tuple[int, bool]:
        """How many of its `free` points the target opposes with, and whether the edict goes on."""

    @abstractmethod
    def answer_aided(
        self, edict: FundedEdict, attack: int, aid: int, free: FundedEdict, target: Side
    ) -> tuple[int, bool, bool]:
        """The same, and whether it calls its pledges, which together would bring this aid."""

    def more_coming(self, side: Side) -> bool:
        """Whether any of the side's rivals has an edict still sealed."""
        return self._sealed > len(side.hand) - side.revealed

    def play(self, hands: Hands, dice: Dice, pledges: Promises | None = None) -> Countries:
        """The countries once every edict is settled and each free Aspect claimed, before income."""
        countries: Countries = {}
        sides = self._sides = {}
        self._sealed, self._consoled = 0, []
        for seat, start in self._start.items():
            country = countries[seat] = start.copy()
            side = sides[seat] = Side(len(sides), country, hands[seat], len(self._start))
            self._sealed += len(side.hand)
        self.world, self._pledged = self._commons, bool(pledges)
        if pledges:
            for seat, made in pledges.items():
                sides[seat].pledges = made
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
        if edict.world:
            edict.world = max(0, min(edict.world, self.world - side.used_world))
        if model.social:
            edict.stats = max(0, min(edict.stats, own.stats - side.used_stats))
        points, due, defence = edict.points, model.prices[outcome] + edict.resources, 0
        rolled = points > 0 and points >= due and model.possible(outcome, own)
        if rolled and self._open:
            rolled = self._stands(edict, own, rival)
        if rolled and target is not side:
            defence, rolled = self._oppose(target, side, edict, points)
        margin = points + (dice[1] - defence if defence else dice[0] - self._difficulty)
        success = rolled and settling.succeeds(model.rules, margin)
        in_full = success or (rolled and self._fails_in_full)
        self._burn(edict, due if in_full else model.withdraw, own, rival)
        self._use(side, target, edict)
        if success:
            model.succeed(outcome, own, rival)
            if self._open and outcome == COMMONS:
                self.world += model.world_gain(self.world, self._world_aspects)
            elif self._open and outcome == NEW_COMMONS:
                self.world += model.new_aspect
        if rolled and (defence or not success) and settling.consoles(model.rules, margin):
            self._consoled.append(rival if success else own)

    def _stands(self, edict: FundedEdict, own: CountryModel, rival: CountryModel) -> bool:
        """Whether the edict escapes the lapses of chapters 14 and 16."""
        if (design := self.model.designed(edict.outcome)) is None:
            return edict.outcome != COMMONS or self.world > 0
        spare = own.stats - edict.stats >= design.stats_given
        return spare and self.model.feasible(design, own, rival)

    def _burn(self, edict: FundedEdict, due: int, own: CountryModel, rival: CountryModel) -> None:
        held = edict.world
        self.model.burn(edict, due, own, rival)
        self.world -= held - edict.world

    def _oppose(
        self, side: Side, attacker: Side, edict: FundedEdict, attack: int
    ) -> tuple[int, bool]:
        """Ask the target's side, and pay for any defence (N4.5).

        Gives the defence's points with any aid, and whether the edict goes on.
        """
        model, own, rival = self.model, side.country, attacker.country
        theirs = rival.aspects + rival.banes - edict.aspects - side.used_aspects[attacker.place]
        aspects = own.aspects - edict.theirs - side.used_aspects[side.place]
        stats, holdings = own.stats - side.used_stats, model.holdings(own) - side.used_holdings
        world = self.world - edict.world - side.used_world
        for card in range(side.revealed, len(side.hand)):
            sealed = side.hand[card]
            if sealed.theirs and self._sides[sealed.target] is attacker:
                theirs -= sealed.theirs
            aspects, stats = aspects - sealed.aspects, stats - sealed.stats
            holdings -= sealed.holdings + sealed.resources * model.resources_count
            world -= sealed.world
            if (design := model.designed(sealed.outcome)) is not None:
                stats, holdings = (
                    stats - design.stats_given,
                    holdings - model.holdings_given(design),
                )
        if self._pledged:
            for pledge in side.pledges:
                stats, holdings = stats - pledge.stats, holdings - pledge.holdings
        stats, world = max(0, stats), max(0, world)
        free = FundedEdict(
            "", "", max(0, theirs), max(0, aspects), stats, max(0, holdings), 0, world
        )
        aid = self._aid(edict.target, attacker, calling=False) if self._pledged else 0
        if aid:
            size, pressed, called = self.answer_aided(edict, attack, aid, free, side)
            aid = self._aid(edict.target, attacker, calling=True) if called else 0
        else:
            size, pressed = self.answer(edict, attack, free, side)
        if size:
            # The cheapest points pay. Holdings pad before the rest, which may pay another time.
            free.world = min(free.world, size)
            free.theirs = min(free.theirs, size - free.world)
            borrowed = free.world + free.theirs
            paying = min(max(0, model.least_defence - borrowed), free.aspects + stats)
            free.holdings = min(free.holdings, size - borrowed - paying)
            free.aspects = min(free.aspects, size - borrowed - free.holdings)
            free.stats = size - borrowed - free.holdings - free.aspects
            self._burn(free, model.oppose, own, rival)
            if model.rules.roll.defence_used:
                self._use(side, attacker, free)
        return size + aid, pressed

    def _aid(self, defender: str, attacker: Side, *, calling: bool) -> int:
        """What the pledges to the defender bring (N15.4). Calling spends and burns them (N15.5)."""
        model, total = self.model, 0
        for side in self._sides.values():
            for pledge in side.pledges:
                if pledge.target != defender or side is attacker:
                    continue
                own = side.country
                stats = max(0, min(pledge.stats, own.stats - side.used_stats))
                holdings = max(0, min(pledge.holdings, model.holdings(own) - side.used_holdings))
                total += stats + holdings
                if calling:
                    side.pledges = [each for each in side.pledges if each is not pledge]
                    aid = FundedEdict("", "", 0, 0, stats, holdings)
                    model.burn(aid, model.oppose, own, own)
                    if model.rules.roll.defence_used:
                        self._use(side, side, aid)
        return total

    def _use(self, side: Side, opponent: Side, edict: FundedEdict) -> None:
        """Mark as used the points that were not burned (N5.5)."""
        side.used_aspects[opponent.place] += edict.theirs
        side.used_aspects[side.place] += edict.aspects
        side.used_stats += edict.stats
        side.used_world += edict.world
        side.used_holdings += edict.holdings + edict.resources * self.model.resources_count
