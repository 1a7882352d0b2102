"""Choosing a month's edicts, and so how much to hold in reserve."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate.habits import Habits
from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import STAT, EdictModel, Sheets

TARGETS = 3
"""How many rivals are weighed as targets in one month."""
RUNGS = 4
"""An attack is weighed with each of so many equal shares of the points that are left."""


class Aim(NamedTuple):
    outcome: str
    target: str = ""
    liking: float = 0.0
    moody: bool = False
    """Whether it is a feint or an embargo, made with few points and for its own sake."""


class Prospect(NamedTuple):
    """What an aim would cost and bring, whatever points are put behind it."""

    aim: Aim
    least: int
    won: float
    lost: float
    after: Sheets


class MonthPlan(NamedTuple):
    wishes: tuple[EdictModel, ...]
    worth: float
    chances: tuple[float, ...]
    """Of each wish's success, as far as it can tell."""
    left: int
    """Points of the seat's own that are not yet allocated."""
    after: Sheets
    """The countries if every wish succeeds."""


class Planner:
    """Adds one edict at a time to the best hand of each size, and keeps the best of all."""

    def __init__(self, judge: Judge, rng: Random) -> None:
        self._judge, self._seat, self._terms = judge, judge.seat, judge.terms
        self.habits = Habits(judge)
        self._aims = list(self._list_aims(rng))
        own = judge.sheets[judge.seat]
        self._firm = own.stats + judge.terms.holdings(own)
        self._force = self._firm + own.aspects
        self._loss = self._invaded()
        self._safeties: dict[int, float] = {}

    def best(self) -> MonthPlan:
        return self.plans()[0]

    def plans(self) -> list[MonthPlan]:
        """Hands that are worth considering, the best first."""
        sheets = self._judge.sheets
        alone = self._prospects(sheets)
        plans = beam = [MonthPlan((), 0.0, (), self._force, sheets)]
        known = {id(sheets): alone}
        for _ in range(self._terms.rules.edicts.per_month):
            rungs: dict[int, tuple[float, MonthPlan]] = {}
            for plan in beam:
                if id(plan.after) not in known:
                    known[id(plan.after)] = self._prospects(plan.after)
                self._extend(plan, known[id(plan.after)], alone, rungs)
            beam = [plan for _, plan in rungs.values()]
            plans = plans + beam
        return sorted(plans, key=lambda plan: -plan.worth - self.safety(plan.left))

    def safety(self, left: int) -> float:
        """What a reserve is expected to save, now and by the attacks that it deters."""
        if (known := self._safeties.get(left)) is None:
            threats, success = self.habits.threats, self._judge.opposed.success
            reserve = min(left, self._firm, self._terms.most)
            held = sum(rate * (1 - success(points - reserve)) for points, rate in threats)
            # A point defends only once a month, however many attacks come.
            held /= max(1.0, sum(rate for _, rate in threats))
            able = reserve >= max(1, self._terms.rules.price.oppose)
            exposure = self._judge.exposure(max(0, self._firm - left))
            known = self._safeties[left] = self._loss * held * able - exposure
        return known

    def _invaded(self) -> float:
        """What losing a Territory would cost."""
        judge = self._judge
        rival = min(judge.shares, key=judge.shares.__getitem__)
        if "territory" not in self._terms.takes:
            return 0.0
        own, theirs = replace(judge.sheets[self._seat]), replace(judge.sheets[rival])
        self._terms.succeed("territory", theirs, own)
        loss = judge.worths[self._seat] - judge.worth(own)
        gain = judge.worth(theirs) - judge.worths[rival]
        return judge.style.vigilance * (loss - judge.shares[rival] * gain / 2)

    def _list_aims(self, rng: Random) -> Iterator[Aim]:
        judge, style, terms = self._judge, self._judge.style, self._terms

        def aim(outcome: str, target: str = "", extra: float = 0) -> Aim:
            return Aim(outcome, target, extra + style.whim * rng.random())

        for holding in judge.state.holdings:
            yield aim(holding, "", style.industry * judge.future * (holding != "territory"))
        # No whim here: a Stat bought with a Stat would change nothing.
        yield Aim(STAT)
        if judge.months:
            yield aim("increase")
            yield Aim("create")
        rivals = self._targets(rng)
        qualm = style.restraint * judge.neighbourliness * (0.5 + rng.random())
        qualm *= not terms.land_is_safe
        for rival in rivals:
            sheet = judge.sheets[rival]
            extra = -qualm / 2 if rival in self.habits.foes else -qualm
            if rival in self.habits.reckless:
                extra = style.zeal * judge.neighbourliness
            for holding in judge.state.holdings:
                taken = holding in terms.takes and getattr(sheet, holding)
                if taken or (holding == "territory" and sheet.aspects + sheet.banes):
                    yield aim(holding, rival, extra + style.ardour * judge.future)
            # At a large table, burning a rival's last Aspect point harms it for little gain.
            if sheet.aspects + sheet.banes > (judge.neighbourliness > 0) * terms.prices[STAT]:
                yield aim(STAT, rival, min(0, extra) / 2 + style.guile * judge.future)
        if judge.months and rng.random() < style.spite:
            yield Aim("create", rng.choice(rivals), style.mood, moody=True)
        landed = [rival for rival in rivals if judge.sheets[rival].territory]
        if judge.months and landed and not terms.land_is_safe and rng.random() < style.bluff:
            yield Aim("territory", rng.choice(landed), style.mood, moody=True)

    def _targets(self, rng: Random) -> list[str]:
        """The rival with the least in reserve, the leader, and others by lot."""
        reserves = self.habits.reserves
        if len(reserves) <= TARGETS:
            return list(reserves)
        rivals = rng.sample(list(reserves), len(reserves))
        softest = min(rivals, key=lambda rival: sum(reserves[rival]))
        leader = max(rivals, key=self._judge.worths.__getitem__)
        return list(dict.fromkeys([softest, leader, *rivals]))[:TARGETS]

    def _prospects(self, sheets: Sheets) -> dict[Aim, Prospect]:
        judge, terms, seat = self._judge, self._terms, self._seat
        worth, price, start = judge.worth, terms.rules.price, judge.sheets[seat]
        sheet = sheets[seat]
        before = worth(sheet)
        # What an earlier edict gains cannot be allocated this month.
        stats, aspects = min(sheet.stats, start.stats), min(sheet.aspects, start.aspects)
        seed = aspects > 0 and judge.keeps_seed and stats > 1
        prospects = {}
        for aim in self._aims:
            outcome, target = aim.outcome, aim.target
            due = least = terms.prices[outcome]
            mine = aspects - (seed and outcome != "increase")
            if outcome == "create" or (outcome == "cities" and stats >= due):
                mine = 0
            other = sheets[target or seat]
            theirs = other.aspects + other.banes if target and outcome != "create" else 0
            if due > theirs + mine + stats or not terms.possible(outcome, sheet):
                continue
            own = replace(sheet)
            rival = replace(other) if target else own
            if outcome == "cities":
                if start.resources < price.city_resources:
                    continue
                own.resources -= price.city_resources
                least += price.city_resources
            terms.burn(own, rival, due, theirs, mine)
            lost = worth(own) - before
            terms.succeed(outcome, own, rival)
            won = worth(own) - before
            if target:
                share, was = judge.shares[target], worth(other)
                won += share * (worth(rival) - was)
                # Beaten, it withdraws; but the defence has its price too.
                beaten, victor = replace(sheet), replace(other)
                terms.burn(beaten, victor, price.withdraw, theirs, mine)
                lost = worth(beaten) - before + share * (worth(victor) - was - price.oppose)
            if won + aim.liking > 0 and least <= terms.most:
                after = {**sheets, target or seat: rival, seat: own}
                prospects[aim] = Prospect(aim, max(1, least), won, lost, after)
        return prospects

    def _extend(
        self,
        plan: MonthPlan,
        prospects: dict[Aim, Prospect],
        alone: dict[Aim, Prospect],
        rungs: dict[int, tuple[float, MonthPlan]],
    ) -> None:
        """Keep in `rungs` the best longer hand for each size of reserve."""
        terms, judge = self._terms, self._judge
        likely = min(plan.chances, default=1.0)
        for aim, least, won, lost, after in prospects.values():
            outcome, target, liking, moody = aim
            earlier = [wish.points for wish in plan.wishes if target and wish.target == target]
            # One feint draws out a reserve as well as two, and wastes only one card.
            if moody and earlier:
                continue
            if likely < 1:
                won = likely * won + (1 - likely) * (alone[aim].won if aim in alone else 0)
            theirs = 0
            if target:
                sheet = judge.sheets[target]
                theirs = max(0, sheet.aspects + sheet.banes - sum(earlier))
            most = min(terms.most, plan.left + theirs)
            if most < least:
                continue
            contested = bool(target) and outcome in judge.state.holdings
            stakes = [terms.sure - (not target), terms.sure]
            if contested and not moody:
                stakes += [most * rung // RUNGS for rung in range(1, RUNGS + 1)]
            for points in sorted({max(least, min(max(n, stakes[0]), most)) for n in stakes}):
                chance = judge.unopposed.success(points - terms.rules.roll.difficulty)
                if contested:
                    chance = min(chance, self._breaks_through(target, points, earlier))
                gain = chance * won + (1 - chance) * lost
                gain += liking * (chance if liking > 0 and not moody else 1)
                if gain <= 0:
                    continue
                left = max(0, plan.left - max(points - theirs, min(least, points - least)))
                merit = plan.worth + gain + self.safety(left)
                rung = RUNGS * left // (self._force + 1)
                if rung not in rungs or merit > rungs[rung][0]:
                    wishes = (*plan.wishes, EdictModel(outcome, target, points))
                    chances = (*plan.chances, chance)
                    rungs[rung] = merit, MonthPlan(wishes, plan.worth + gain, chances, left, after)

    def _breaks_through(self, target: str, points: int, earlier: list[int]) -> float:
        """The chance of beating the target's reserve, less what earlier attacks drew from it."""
        judge = self._judge
        # The defender may use whichever Aspects of the two are not on the table (N4.5).
        aspects = judge.sheets[target].aspects + judge.sheets[self._seat].aspects
        loose = max(0, aspects - points + 2) // 2
        reserves, total = self.habits.reserves[target], 0.0
        for reserve in reserves:
            if earlier and self._terms.rules.roll.defence_used:
                for attack in earlier:
                    if reserve >= attack - 1:
                        reserve = max(0, reserve - attack - 3)
            defence = min(reserve + loose, self._terms.most)
            total += judge.opposed.success(points - defence) if defence else 1.0
        return total / len(reserves)
