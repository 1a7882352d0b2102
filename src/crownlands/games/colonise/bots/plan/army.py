"""Where the armies go. Every worth here is in troops."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate import fights
from crownlands.games.colonise.bots.evaluate.aims import Need
from crownlands.games.colonise.bots.evaluate.claims import on_side
from crownlands.games.colonise.bots.evaluate.posts import Posts
from crownlands.games.colonise.bots.evaluate.routes import UNREACHABLE
from crownlands.games.colonise.bots.evaluate.rule_cache import NOBODY, Force, whole
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.parties import (
    ON_FOOT,
    Job,
    march,
    rides,
    smallest_party,
    spare,
)
from crownlands.games.colonise.bots.plan.postings import Goal, Posting
from crownlands.games.colonise.bots.plan.raids import Raids
from crownlands.games.colonise.bots.plan.ranking import ranked
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.engine import ways
from crownlands.games.colonise.engine.losses import without
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.ways import Via

_NEAR: Final = 2


@final
@mypyc_attr(acyclic=True)
class _Column:
    """A party whose marches are being weighed, and what it would leave behind."""

    __slots__ = ("behind", "force", "goals", "origin", "party", "rest")

    def __init__(
        self,
        origin: Province,
        party: Counts,
        force: Force,
        goals: list[Goal],
        rest: Force,
        behind: float,
    ) -> None:
        self.origin, self.party, self.force, self.goals = origin, party, force, goals
        self.rest = rest
        self.behind = behind
        """The worth of leaving the rest there."""


@final
class ArmyPlanner:
    """Chooses the marches of one turn. `pinned` has the troops that must stay where they are."""

    def __init__(self, plan: TurnPlan, threats: Threats, pinned: dict[int, Counts]) -> None:
        self._plan, self._threats, self._style = plan, threats, plan.style
        self._rule_cache = rule_cache = plan.rule_cache
        self._aims, self._routes, self._pinned = threats.aims, threats.aims.routes, pinned
        self._places, self._neighbours = plan.state.places, plan.routes.neighbours
        self._ready: list[int] = []
        """Where armies have troops that can march."""
        self._waiting = [0] * len(self._places)
        """In each Province, the ready strength that has had no orders yet."""
        self._main, self._main_strength, self._all_strength = -1, -1, 0
        for place in self._places:
            army = place.army
            if army and army.owner == plan.seat:
                ready = rule_cache.force(army.ready)
                if ready.troops:
                    self._ready.append(place.index)
                    self._waiting[place.index] = ready.strength
                force = rule_cache.force(army.units) if army.spent or army.routed else ready
                self._all_strength += force.strength
                if force.strength > self._main_strength:
                    self._main, self._main_strength = place.index, force.strength
        self._invades = plan.state.round >= plan.style.invades_in_round
        self._homes = plan.strongholds()
        self._posts = Posts(plan, threats, self._homes, self._waiting, self._main_strength)
        self._lands: list[Goal] = []
        if self._ready and self._invades:
            for land in threats.lands:
                pull = self._posts.prize(land.index) * plan.style.greed
                self._lands.append(Goal(pull, land.index, "advance"))

    def give_orders(self) -> None:
        """Order every ready army, the strongest first so that the others can follow it."""
        if len(self._ready) > 1:
            self._ready.sort(key=self._waiting.__getitem__, reverse=True)
        for index in self._ready:
            self._waiting[index] = 0
            self._command(self._places[index])

    def _foreign(self, index: int) -> bool:
        return self._threats.distance[index] == 0

    def _command(self, origin: Province) -> None:
        plan = self._plan
        if origin.army is None:
            return
        everyone = spare(plan, origin.army.ready, self._pinned.get(origin.index))
        force = self._rule_cache.force(everyone)
        if not force.troops:
            return
        options = self._options(origin, everyone, force)
        sound = 0
        for option in options:
            sound += option.worth >= 0
        rank = plan.fork(sound or len(options), "army", origin.name)
        order = options[ranked([option.worth for option in options], rank)]
        party, main = order.party, origin.index == self._main
        if self._style.raids and force.troops > 1:
            party = Raids(plan, self._threats, origin, order, main).send()
        if order.target is not origin:
            reason, withdraw = self._reason(origin, order), order.camp is not order.target
            march(plan, self._threats, origin, party, order.target, order.via, reason, withdraw)
            if order.via and order.party is not everyone:  # The slower troops are still to march.
                self._command(origin)
            elif main:
                self._main = order.camp.index

    def _options(self, origin: Province, everyone: Counts, force: Force) -> list[Posting]:
        plan, threats, here = self._plan, self._threats, origin.index
        units = whole(origin.army_of(plan.seat))
        column = self._column(origin, units, everyone, force)
        stay = self._posts.holding(origin, self._rule_cache.force(units)) + self._pull(
            column.goals, here
        )
        stay += self._style.inertia
        options = [Posting(stay, everyone, origin, ON_FOOT, origin, column.goals)]
        self._marches(options, column)
        if origin.siege and self._style.raids:
            job = Job(origin, threats.danger[here], threats.defence(here))
            holders = smallest_party(plan, threats, everyone, job)
            if (
                holders
                and (some := self._rule_cache.force(free := without(everyone, holders))).troops
            ):
                self._marches(options, self._column(origin, units, free, some))
        if plan.state.tables.top_speed > 1 and self._style.raids:
            for part in fights.faster_parts(plan.state, everyone):
                column = self._column(origin, units, part, self._rule_cache.force(part))
                for target, via in rides(plan, origin, part):
                    if threats.foes[target.index]:
                        self._weigh(options, column, target, via)
        if here == self._main and 0 < threats.strongest < self._main_strength:
            self._reward_cornering(options)
        if threats.need is not None and threats.need.motive != "clear":
            self._reward_haste(options, origin, threats.need)
        return options

    def _column(self, origin: Province, units: Counts, party: Counts, force: Force) -> _Column:
        rest = self._rule_cache.force(without(units, party)) if units != party else NOBODY
        goals = self._goals(origin, force)
        return _Column(origin, party, force, goals, rest, self._posts.holding(origin, rest))

    def _reward_cornering(self, options: list[Posting]) -> None:
        """Favour the posts that leave the largest rival army few ways out, or it flees for ever."""
        threats, style = self._threats, self._style
        lair, quarry = next(
            camp for camp in threats.camps if camp[1].defending == threats.strongest
        )
        for option in options:
            far = self._plan.routes.to(option.camp.index)
            if (
                far[lair.index] == 1
                and option.target is not lair
                and self._rule_cache.force(option.party).strength > quarry.defending
            ):
                ways_out = sum(far[near] > 1 for near in self._neighbours[lair.index])
                option.worth += style.corner * quarry.troops / (1 + ways_out) ** style.escape

    def _reward_haste(self, options: list[Posting], origin: Province, need: Need) -> None:
        """Favour the safe posts nearer to the Province that decides a victory."""
        far = self._routes.to(need.place.index)
        if far[origin.index] == UNREACHABLE or self._met(need, origin):
            return
        for option in options:
            if option.worth >= 0:
                share = min(1.0, self._rule_cache.force(option.party).strength / need.strength)
                nearer = far[origin.index] - far[option.camp.index]
                option.worth += self._style.dash * self._posts.bare_prize * share * max(-1, nearer)

    def _met(self, need: Need, origin: Province) -> bool:
        """Whether another army of ours already does what is needed."""
        place, army = need.place, need.place.army
        if place is origin or army is None or army.owner != self._plan.seat:
            return False
        force = self._rule_cache.force(whole(army))
        return need.motive == "block" or self._threats.defending(place, force) >= need.strength

    def _marches(self, options: list[Posting], column: _Column) -> None:
        for index in self._neighbours[column.origin.index]:
            self._weigh(options, column, self._places[index], ON_FOOT)
        if self._plan.state.tables.top_speed > 1:
            for target, via in rides(self._plan, column.origin, column.party):
                self._weigh(options, column, target, via)

    def _weigh(self, options: list[Posting], column: _Column, target: Province, via: Via) -> None:
        """Add the options of marching on a Province, unless that is barred or would fail."""
        plan, index = self._plan, target.index
        if not self._invades and self._foreign(index):
            return
        if plan.state.tables.teams and ways.barred(plan.state, plan.seat, target):
            return
        if fights.defended(plan, target):
            self._weigh_battle(options, column, target, via)
        elif target.army or self._posts.passes(target, column.force):
            worth = self._posts.joining(column.behind, target, column.force)
            worth += self._pull(column.goals, index)
            options.append(Posting(worth, column.party, target, via, target, column.goals))

    def _weigh_battle(
        self, options: list[Posting], column: _Column, target: Province, via: Via
    ) -> None:
        """Add the options of winning a battle: to go back afterwards, and to stay."""
        plan, style, origin, index = self._plan, self._style, column.origin, target.index
        foe = self._threats.foes[index]
        if foe and not self._rule_cache.fights_vary and 0 < foe.defending >= column.force.strength:
            return
        left = fights.victors(plan, column.force, target)
        if left is None:
            return
        allied = plan.state.allied(plan.seat, target.owner)
        if foe:
            spoils = (style.blood + style.spoils) * foe.troops + style.triumph
            if allied or target.owner == plan.seat:
                spoils += self._posts.prize(index) * (style.loyalty if allied else 1.0)
        elif index in self._aims.garrisons:
            spoils = self._posts.bare_prize * self._aims.garrisons[index]
        else:
            return
        spoils -= style.blood * (column.force.troops - left.troops)
        onward = [goal for goal in column.goals if goal.index != index]
        behind = self._posts.holding(origin, column.rest, target)
        if via:
            camp = plan.state.provinces[via[-1]]
            back = self._posts.joining(behind, camp, left, target)
        else:
            camp, back = (
                origin,
                self._posts.holding(origin, self._posts.together(column.rest, left), target),
            )
        back += self._pull(onward, camp.index)
        options.append(Posting(spoils + back, column.party, target, via, camp, onward))
        if not allied and self._posts.passes(target, left):
            worth = spoils + behind + self._posts.holding(target, left) + self._pull(onward, index)
            options.append(Posting(worth, column.party, target, via, target, onward))

    def _goals(self, origin: Province, force: Force) -> list[Goal]:
        plan, threats, style = self._plan, self._threats, self._style
        power, danger, places = force.strength, threats.danger, self._places
        goals = [
            land
            for land in self._lands
            if power >= danger[land.index]
            and places[land.index].army is None
            and self._posts.passes(places[land.index], force)
        ]
        for camp, foe in threats.camps:
            if self._beats(force, origin, camp, foe):
                pull = style.hunt * foe.troops + style.quarry
                if on_side(plan.state, plan.seat, camp.owner):
                    share = 1.0 if camp.owner == plan.seat else style.loyalty
                    goals.append(
                        Goal(pull + share * self._posts.prize(camp.index), camp.index, "hunt")
                    )
                elif self._invades:
                    goals.append(Goal(pull, camp.index, "hunt"))
        for index, worth in self._aims.garrisons.items():
            if places[index].garrison and fights.victors(plan, force, places[index]):
                goals.append(Goal(self._posts.bare_prize * worth * style.greed, index, "clear"))
        if (need := threats.need) is not None and need.motive == "clear":
            # No army can beat that garrison alone, so they gather before it.
            pull = self._posts.bare_prize * self._aims.garrisons[need.place.index] * style.greed
            if origin.index != self._main:
                goals.append(Goal(pull, self._main, "rally"))
            elif self._all_strength >= need.strength:
                goals.append(Goal(pull, need.place.index, "post"))
        if self._routes is not plan.routes:
            far = self._routes.to(origin.index)
            goals = [goal for goal in goals if far[goal.index] < UNREACHABLE]
        if self._main != origin.index:
            outmatched = self._main_strength <= threats.strongest
            pull = force.troops * (style.rally if outmatched or not goals else style.gather)
            goals.append(Goal(pull, self._main, "rally"))
        elif power <= threats.strongest or not goals:
            pull = force.troops * style.homing
            goals += [Goal(pull, home.index, "return") for home in self._homes]
        return goals

    def _beats(self, force: Force, origin: Province, camp: Province, foe: Force) -> bool:
        """An army that is far off will have moved by then, so only a near one is judged exactly."""
        if self._rule_cache.fights_vary and self._routes.to(origin.index)[camp.index] <= _NEAR:
            return fights.victors(self._plan, force, camp) is not None
        return force.strength > foe.defending

    def _pull(self, goals: list[Goal], index: int) -> float:
        """The strongest pull that is felt in a Province."""
        best, far = 0.0, self._routes.to(index)
        for goal in goals:
            if goal.pull > best and (pull := goal.pull / (1 + far[goal.index])) > best:
                best = pull
        return best

    def _reason(self, origin: Province, order: Posting) -> Reason:
        threats, target, need = self._threats, order.target, self._threats.need
        danger = threats.danger[target.index]
        if fights.defended(self._plan, target):
            return "battle", "", 0
        if target.army and danger and not threats.safe(target):
            return "join", "", danger
        if self._foreign(target.index) and not target.army:
            return "besiege", "", 0
        if threats.danger[origin.index] > danger and not threats.safe(origin):
            return "flee", "", threats.danger[origin.index]
        far = self._routes.to(target.index)
        if need and need.motive != "clear" and not self._met(need, origin):
            to_need = self._routes.to(need.place.index)
            if to_need[target.index] < to_need[origin.index]:
                return need.motive, need.place.name, need.strength
        if danger and target.owner == self._plan.seat and not target.army:
            return "guard", "", danger
        if not order.goals:
            return "post", "", 0
        goal = order.goals[ranked([each.pull / (1 + far[each.index]) for each in order.goals], 0)]
        return goal.motive, self._places[goal.index].name, 0
