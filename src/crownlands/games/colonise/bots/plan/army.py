"""Where the armies go. Every worth here is in troops."""

from typing import final

from msgspec import UNSET
from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate.rule_cache import NOBODY, Force, whole
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.parties import breaches, fighters, smallest_party
from crownlands.games.colonise.bots.plan.ranking import ranked
from crownlands.games.colonise.bots.plan.turn import Motive, Reason, TurnPlan
from crownlands.games.colonise.engine.losses import without
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Counts, Province, add


@final
@mypyc_attr(acyclic=True)
class Goal:
    """A Province that draws an army: how strongly, and why."""

    __slots__ = ("index", "motive", "pull")

    def __init__(self, pull: float, index: int, motive: Motive) -> None:
        self.pull, self.index, self.motive = pull, index, motive


@final
@mypyc_attr(acyclic=True)
class Posting:
    """One thing that an army could do this turn, and its worth."""

    __slots__ = ("goals", "party", "target", "withdraw", "worth")

    def __init__(
        self,
        worth: float,
        party: Counts,
        target: Province,
        goals: list[Goal],
        withdraw: bool = False,
    ) -> None:
        self.worth, self.party, self.goals, self.withdraw = worth, party, goals, withdraw
        self.target = target
        """The army's own Province, to stay put."""


@final
class ArmyPlanner:
    """Chooses the marches of one turn."""

    def __init__(self, plan: TurnPlan, threats: Threats) -> None:
        self._plan, self._threats, self._style = plan, threats, plan.style
        self._rule_cache = rule_cache = plan.rule_cache
        self._places, self._neighbours = plan.state.places, plan.routes.neighbours
        self._ready: list[int] = []
        """Where armies have troops that can march."""
        self._waiting = [0] * len(self._places)
        """In each Province, the ready strength that has had no orders yet."""
        self._main, self._main_strength = -1, -1
        for place in self._places:
            army = place.army
            if army and army.owner == plan.seat:
                ready = rule_cache.force(army.ready)
                if ready.troops:
                    self._ready.append(place.index)
                    self._waiting[place.index] = ready.strength
                force = rule_cache.force(army.units) if army.spent or army.routed else ready
                if force.strength > self._main_strength:
                    self._main, self._main_strength = place.index, force.strength
        self._invades = plan.state.round >= plan.style.invades_in_round
        inflation = plan.style.inflation * self._main_strength / rule_cache.troop_strength
        self._bare_prize = plan.style.prize * (1 + inflation)
        self._homes = plan.strongholds()
        self._lands: list[Goal] = []
        if self._ready and self._invades:
            for land in threats.lands:
                pull = self._prize(land.index) * plan.style.greed
                self._lands.append(Goal(pull, land.index, "advance"))

    def give_orders(self) -> None:
        """Order every ready army, the strongest first so that the others can follow it."""
        if len(self._ready) > 1:
            self._ready.sort(key=self._waiting.__getitem__, reverse=True)
        for index in self._ready:
            self._waiting[index] = 0
            self._command(self._places[index])

    def _prize(self, index: int) -> float:
        """What it is worth to take a Province, or to keep it."""
        style, estate = self._style, self._plan.estates[index]
        size = 1 + style.development * estate.levels + (style.keep if estate.summons else 0.0)
        return self._bare_prize * size * self._plan.likings[index]

    def _foreign(self, index: int) -> bool:
        return self._threats.distance[index] == 0

    def _defence(self, index: int) -> int:
        """What our siege of the Province would have to beat."""
        return self._plan.estates[index].defence if self._threats.distance[index] == 0 else 0

    def _command(self, origin: Province) -> None:
        options = self._options(origin)
        sound = 0
        for option in options:
            sound += option.worth >= 0
        rank = self._plan.fork(sound or len(options), "army", origin.name)
        order = options[ranked([option.worth for option in options], rank)]
        party = self._raid(origin, order) if self._style.raids else order.party
        if order.target is not origin:
            self._march(origin, party, order.target, self._reason(origin, order), order.withdraw)
            if origin.index == self._main and not order.withdraw:
                self._main = order.target.index

    def _options(self, origin: Province) -> list[Posting]:
        plan, rule_cache, here = self._plan, self._rule_cache, origin.index
        army = origin.army_of(plan.seat)
        units, everyone = whole(army), fighters(rule_cache, army.ready)
        force = rule_cache.force(everyone)
        goals = self._goals(origin, force)
        stay = self._holding(origin, rule_cache.force(units)) + self._pull(goals, here)
        options = [Posting(stay + self._style.inertia, everyone, origin, goals)]
        self._marches(options, origin, units, everyone, force, goals)
        if origin.siege and self._style.raids:
            holders = smallest_party(
                plan, everyone, self._threats.danger[here], self._defence(here)
            )
            if holders and (force := rule_cache.force(spare := without(everyone, holders))).troops:
                self._marches(options, origin, units, spare, force, self._goals(origin, force))
        if here == self._main and 0 < self._threats.strongest < self._main_strength:
            self._reward_cornering(options, origin)
        return options

    def _reward_cornering(self, options: list[Posting], origin: Province) -> None:
        """Favour the posts that leave the largest rival army few ways out, or it flees for ever."""
        threats, style = self._threats, self._style
        lair, quarry = next(
            camp for camp in threats.camps if camp[1].defending == threats.strongest
        )
        for option in options:
            far = self._plan.routes.to(origin.index if option.withdraw else option.target.index)
            if (
                far[lair.index] == 1
                and option.target is not lair
                and self._rule_cache.force(option.party).strength > quarry.defending
            ):
                ways_out = sum(far[near] > 1 for near in self._neighbours[lair.index])
                option.worth += style.corner * quarry.troops / (1 + ways_out) ** style.escape

    def _marches(
        self,
        options: list[Posting],
        origin: Province,
        units: Counts,
        party: Counts,
        force: Force,
        goals: list[Goal],
    ) -> None:
        """Add an option for each border that the party could cross without defeat."""
        rule_cache, style = self._rule_cache, self._style
        rest = rule_cache.force(without(units, party)) if units != party else NOBODY
        behind = self._holding(origin, rest)
        for index in self._neighbours[origin.index]:
            target, foe = self._places[index], self._threats.foes[index]
            if not self._invades and self._foreign(index):
                continue
            onward = goals
            if foe:
                if foe.troops and force.strength <= foe.defending:
                    continue
                spoils = (style.blood + style.spoils) * foe.troops + style.triumph
                if target.owner == self._plan.seat:
                    spoils += self._prize(index)
                onward = [goal for goal in goals if goal.index != index]
                back = self._holding(origin, rule_cache.force(units), target)
                back += self._pull(onward, origin.index)
                options.append(Posting(spoils + back, party, target, onward, withdraw=True))
                worth = spoils + self._holding(origin, rest, target) + self._holding(target, force)
            elif target.army:
                there = target.army.units
                worth = behind - self._holding(target, rule_cache.force(there))
                add(there, party)
                worth += self._holding(target, rule_cache.force(there))
                options.append(Posting(worth + self._pull(goals, index), party, target, goals))
                continue
            else:
                worth = behind + self._holding(target, force)
            if not 0 < self._defence(index) >= force.attack:
                options.append(Posting(worth + self._pull(onward, index), party, target, onward))

    def _holding(self, place: Province, force: Force, slain: Province | None = None) -> float:
        """The worth of ending the turn with the force in the Province."""
        if not force.troops:
            return 0.0
        index, style, threats = place.index, self._style, self._threats
        danger = threats.danger[index]
        if danger and slain:
            danger = threats.danger_without(place, slain)
        if force.defending < danger:
            help = 0
            for near in self._neighbours[index]:
                help += self._waiting[near]
            if not help or force.defending + style.trust * help < danger:
                return -style.blood * force.troops
        if place.owner == self._plan.seat:
            if not danger:
                return 0.0
            last = len(self._homes) == 1 and self._homes[0] is place
            return self._prize(index) * (style.guard if last else style.sentry)
        estate = self._plan.estates[index]
        if place.owner is None or 0 < estate.defence >= force.attack:
            return 0.0
        if place.siege and not threats.foes[index]:
            left = max(1, estate.siege_turns - place.siege.turns)
            return self._prize(index) * (1 + style.momentum / left)
        return self._prize(index) * (style.patience + (1 - style.patience) / estate.siege_turns)

    def _goals(self, origin: Province, force: Force) -> list[Goal]:
        plan, threats, style = self._plan, self._threats, self._style
        power, attack, danger = force.strength, force.attack, threats.danger
        goals = [
            land
            for land in self._lands
            if power >= danger[land.index]
            and self._places[land.index].army is None
            and not 0 < plan.estates[land.index].defence >= attack
        ]
        for camp, foe in threats.camps:
            if power > foe.defending:
                pull = style.hunt * foe.troops + style.quarry
                if camp.owner == plan.seat:
                    goals.append(Goal(pull + self._prize(camp.index), camp.index, "hunt"))
                elif self._invades:
                    goals.append(Goal(pull, camp.index, "hunt"))
        if self._main != origin.index:
            outmatched = self._main_strength <= threats.strongest
            pull = force.troops * (style.rally if outmatched or not goals else style.gather)
            goals.append(Goal(pull, self._main, "rally"))
        elif power <= threats.strongest or not goals:
            pull = force.troops * style.homing
            goals += [Goal(pull, home.index, "return") for home in self._homes]
        return goals

    def _pull(self, goals: list[Goal], index: int) -> float:
        """The strongest pull that is felt in a Province."""
        best, far = 0.0, self._plan.routes.to(index)
        for goal in goals:
            if goal.pull > best and (pull := goal.pull / (1 + far[goal.index])) > best:
                best = pull
        return best

    def _raid(self, origin: Province, order: Posting) -> Counts:
        """Send off the troops that the order does not need, and give the rest."""
        plan, threats, party = self._plan, self._threats, order.party
        stays = order.target is origin or order.withdraw
        for index in self._neighbours[origin.index]:
            target, foe, foreign = self._places[index], threats.foes[index], self._foreign(index)
            if (
                not (foe or foreign)
                or target is order.target
                or (foreign and not self._invades)
                or (target.army and not foe)
            ):
                continue
            if self._rule_cache.force(party).troops < 2:
                break
            winning = foe.defending + 1 if foe else 0
            least = max(winning, threats.danger[index])
            raiders = smallest_party(plan, party, least, self._defence(index))
            if raiders and self._spares(origin, rest := without(party, raiders), order, target):
                motive: Motive = "battle" if foe else "besiege"
                self._march(origin, raiders, target, (motive, "", 0), withdraw=False)
                party = rest
            elif foe and stays and (raiders := smallest_party(plan, party, winning, 0)):
                # They come back, so only a battle still to be fought can miss them.
                rest = without(party, raiders)
                if not order.withdraw or self._wins(self._rule_cache.force(rest), order.target):
                    self._march(origin, raiders, target, ("battle", "", 0), withdraw=True)
                    party = rest
        return party

    def _wins(self, force: Force, target: Province) -> bool:
        foe = self._threats.foes[target.index]
        return force.troops > 0 and (not foe or not foe.troops or force.strength > foe.defending)

    def _spares(self, origin: Province, party: Counts, order: Posting, raided: Province) -> bool:
        """Whether a smaller party could still carry out the order, and survive it."""
        plan, threats, force = self._plan, self._threats, self._rule_cache.force(party)
        camp = origin if order.withdraw else order.target
        if (
            not self._wins(force, order.target)
            or force.defending < threats.danger[camp.index]
            or not breaches(plan, party, self._defence(camp.index))
        ):
            return False
        lead = int(threats.strongest * self._style.lead) if origin.index == self._main else 0
        return (force.strength >= lead) != bool(plan.fork(2, "raid", origin.name, raided.name))

    def _reason(self, origin: Province, order: Posting) -> Reason:
        threats, target = self._threats, order.target
        danger = threats.danger[target.index]
        if threats.foes[target.index]:
            return "battle", "", 0
        if target.army and danger and not threats.safe(target):
            return "join", "", danger
        if self._foreign(target.index) and not target.army:
            return "besiege", "", 0
        if threats.danger[origin.index] > danger and not threats.safe(origin):
            return "flee", "", threats.danger[origin.index]
        if danger and target.owner == self._plan.seat and not target.army:
            return "guard", "", danger
        if not order.goals:
            return "post", "", 0
        far = self._plan.routes.to(target.index)
        goal = order.goals[ranked([each.pull / (1 + far[each.index]) for each in order.goals], 0)]
        return goal.motive, self._places[goal.index].name, 0

    def _march(
        self, origin: Province, party: Counts, target: Province, reason: Reason, withdraw: bool
    ) -> None:
        move = March(self._plan.seat, origin.name, target.name, party, withdraw or UNSET)
        self._plan.play(move, reason)
        self._threats.entered(target)
