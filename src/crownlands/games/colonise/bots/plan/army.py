"""Where the armies go. Every worth here is in troops."""

from operator import attrgetter
from typing import final

from msgspec import UNSET

from crownlands.games.colonise.bots.evaluate.rule_cache import NOBODY, Force
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.parties import breaches, fighters, smallest_party
from crownlands.games.colonise.bots.plan.turn import Motive, Reason, TurnPlan
from crownlands.games.colonise.engine.losses import without
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Counts, Province, add

_WORTH = attrgetter("worth")

Goal = tuple[float, dict[str, int], Motive, str]
"""A Province that draws an army: how strongly, the distances to it, why, and its name."""


@final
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
        self.worth = worth
        self.party = party
        self.target = target
        """The army's own Province, to stay put."""
        self.goals = goals
        self.withdraw = withdraw


class ArmyPlanner:
    """Chooses the marches of one turn."""

    def __init__(self, plan: TurnPlan, threats: Threats) -> None:
        self._plan, self._threats, self._style = plan, threats, plan.style
        self._force, self._board = plan.rule_cache.force, plan.state.board
        self._waiting: Counts = {}
        """The ready strength of each army that has had no orders yet."""
        self._main, self._main_strength = "", -1
        for province, army in plan.state.armies(plan.seat):
            ready = self._force(army.ready)
            if ready.troops:
                self._waiting[province.name] = ready.strength
            whole = self._force(army.units) if army.spent or army.routed else ready
            if whole.strength > self._main_strength:
                self._main, self._main_strength = province.name, whole.strength
        if not self._waiting:
            return
        self._homes = [home.name for home in plan.strongholds()]
        self._invades = plan.state.round >= plan.style.invades_in_round
        style, liking = plan.style, plan.liking
        bare = style.prize * (
            1 + style.inflation * self._main_strength / plan.rule_cache.troop_strength
        )
        self._prizes = {
            name: bare
            * (1 + style.development * estate.levels + style.keep * estate.summons)
            * liking(name)
            for name, estate in (threats.estates | plan.estates).items()
        }
        """What it is worth to take each Province, or to keep it."""
        far = self._board.distances
        self._lands: list[tuple[Province, int, Goal]] = [
            (land, estate.defence, (self._prizes[name] * style.greed, far(name), "advance", name))
            for land, (name, estate) in zip(threats.lands, threats.estates.items(), strict=True)
            if self._invades
        ]

    def give_orders(self) -> None:
        """Order every ready army, the strongest first so that the others can follow it."""
        for name in sorted(self._waiting, key=self._waiting.__getitem__, reverse=True):
            del self._waiting[name]
            self._command(self._plan.state.provinces[name])

    def _command(self, origin: Province) -> None:
        plan = self._plan
        options = self._options(origin)
        if plan.detours is None:
            order = max(options, key=_WORTH)
        else:
            options.sort(key=_WORTH, reverse=True)
            sound = sum(option.worth >= 0 for option in options) or len(options)
            order = options[plan.fork(sound, "army", origin.name)]
        party = self._raid(origin, order) if self._style.raids else order.party
        if order.target is not origin:
            self._march(origin, party, order.target, self._reason(origin, order), order.withdraw)
            if origin.name == self._main and not order.withdraw:
                self._main = order.target.name

    def _options(self, origin: Province) -> list[Posting]:
        plan, rule_cache = self._plan, self._plan.rule_cache
        army = origin.army_of(plan.seat)
        units, everyone = army.units, fighters(rule_cache, army.ready)
        goals = self._goals(origin, self._force(everyone))
        stay = self._holding(origin, self._force(units)) + _pull(goals, origin.name)
        options = [Posting(stay + self._style.inertia, everyone, origin, goals)]
        self._marches(options, origin, units, everyone, goals)
        if origin.siege and self._style.raids:
            danger = self._threats.danger.get(origin.name, 0)
            defence = self._threats.estates[origin.name].defence
            holders = smallest_party(rule_cache, everyone, danger, defence)
            if holders and (force := self._force(spare := without(everyone, holders))).troops:
                self._marches(options, origin, units, spare, self._goals(origin, force))
        if origin.name == self._main and 0 < self._threats.strongest < self._main_strength:
            self._reward_cornering(options, origin)
        return options

    def _reward_cornering(self, options: list[Posting], origin: Province) -> None:
        """Favour the posts that leave the largest rival army few ways out, or it flees for ever."""
        foes, neighbours = self._threats.foes, self._board.neighbours
        quarry = max(foes, key=lambda name: foes[name].defending)
        for option in options:
            camp = origin.name if option.withdraw else option.target.name
            if (
                camp in neighbours[quarry]
                and option.target.name != quarry
                and self._force(option.party).strength > foes[quarry].defending
            ):
                ways_out = len(set(neighbours[quarry]).difference(neighbours[camp])) - 1
                option.worth += (
                    self._style.corner * foes[quarry].troops / (1 + ways_out) ** self._style.escape
                )

    def _marches(
        self,
        options: list[Posting],
        origin: Province,
        units: Counts,
        party: Counts,
        goals: list[Goal],
    ) -> None:
        """Add an option for each border that the party could cross without defeat."""
        plan, threats, style = self._plan, self._threats, self._style
        force = self._force(party)
        rest = self._force(without(units, party)) if units != party else NOBODY
        behind = self._holding(origin, rest)
        for name in self._board.neighbours[origin.name]:
            target, foe = plan.state.provinces[name], threats.foes.get(name)
            estate = threats.estates.get(name)
            if estate and not self._invades:
                continue
            onward = goals
            if foe:
                if foe.troops and force.strength <= foe.defending:
                    continue
                spoils = (style.blood + style.spoils) * foe.troops + style.triumph
                if target.owner == plan.seat:
                    spoils += self._prizes[name]
                onward = [goal for goal in goals if goal[3] != name]
                back = self._holding(origin, self._force(units), name) + _pull(onward, origin.name)
                options.append(Posting(spoils + back, party, target, onward, withdraw=True))
                worth = spoils + self._holding(origin, rest, name) + self._holding(target, force)
            elif target.army:
                there = target.army.units
                worth = behind - self._holding(target, self._force(there))
                add(there, party)
                worth += self._holding(target, self._force(there))
                options.append(Posting(worth + _pull(goals, name), party, target, goals))
                continue
            else:
                worth = behind + self._holding(target, force)
            if not (estate and estate.defence and force.attack <= estate.defence):
                options.append(Posting(worth + _pull(onward, name), party, target, onward))

    def _holding(self, province: Province, force: Force, slain: str = "") -> float:
        """The worth of ending the turn with the force in the Province."""
        if not force.troops:
            return 0.0
        name, style = province.name, self._style
        danger = self._threats.danger.get(name, 0)
        if danger and slain:
            danger = self._threats.danger_without(name, slain)
        if force.defending < danger:
            waiting = self._waiting
            help = waiting and sum([waiting.get(at, 0) for at in self._board.neighbours[name]])
            if not help or force.defending + style.trust * help < danger:
                return -style.blood * force.troops
        if province.owner == self._plan.seat:
            if not danger:
                return 0.0
            return self._prizes[name] * (style.guard if self._homes == [name] else style.sentry)
        estate = self._threats.estates.get(name)
        if estate is None or 0 < estate.defence >= force.attack:
            return 0.0
        if province.siege and name not in self._threats.foes:
            left = max(1, estate.siege_turns - province.siege.turns)
            return self._prizes[name] * (1 + style.momentum / left)
        return self._prizes[name] * (style.patience + (1 - style.patience) / estate.siege_turns)

    def _goals(self, origin: Province, force: Force) -> list[Goal]:
        plan, threats, style, board = self._plan, self._threats, self._style, self._board
        power, attack, danger = force.strength, force.attack, threats.danger
        goals = [
            goal
            for land, defence, goal in self._lands
            if land.army is None
            and (attack > defence or not defence)
            and power >= danger.get(land.name, 0)
        ]
        for name, foe in threats.foes.items():
            if power > foe.defending:
                pull = style.hunt * foe.troops + style.quarry
                if name in plan.estates:
                    goals.append((pull + self._prizes[name], board.distances(name), "hunt", name))
                elif self._invades:
                    goals.append((pull, board.distances(name), "hunt", name))
        if self._main != origin.name:
            outmatched = self._main_strength <= threats.strongest
            pull = force.troops * (style.rally if outmatched or not goals else style.gather)
            goals.append((pull, board.distances(self._main), "rally", self._main))
        elif power <= threats.strongest or not goals:
            pull = force.troops * style.homing
            goals += [(pull, board.distances(home), "return", home) for home in self._homes]
        return goals

    def _raid(self, origin: Province, order: Posting) -> Counts:
        """Send off the troops that the order does not need, and give the rest."""
        plan, threats, rule_cache = self._plan, self._threats, self._plan.rule_cache
        party = order.party
        stays = order.target is origin or order.withdraw
        for name in self._board.neighbours[origin.name]:
            if name not in threats.foes and name not in threats.estates:
                continue
            foe, estate = threats.foes.get(name), threats.estates.get(name)
            target = plan.state.provinces[name]
            if (
                target is order.target
                or (estate and not self._invades)
                or (target.army and not foe)
            ):
                continue
            if self._force(party).troops < 2:
                break
            winning = foe.defending + 1 if foe else 0
            least = max(winning, threats.danger.get(name, 0))
            raiders = smallest_party(rule_cache, party, least, estate.defence if estate else 0)
            if raiders and self._spares(origin, without(party, raiders), order, name):
                motive: Motive = "battle" if foe else "besiege"
                self._march(origin, raiders, target, (motive, "", 0), withdraw=False)
                party = without(party, raiders)
            elif foe and stays and (raiders := smallest_party(rule_cache, party, winning, 0)):
                # They come back, so only a battle still to be fought can miss them.
                rest = without(party, raiders)
                if not order.withdraw or self._wins(rest, order.target):
                    self._march(origin, raiders, target, ("battle", "", 0), withdraw=True)
                    party = rest
        return party

    def _wins(self, party: Counts, target: Province) -> bool:
        force, foe = self._force(party), self._threats.foes.get(target.name)
        return force.troops > 0 and (not foe or not foe.troops or force.strength > foe.defending)

    def _spares(self, origin: Province, party: Counts, order: Posting, raided: str) -> bool:
        """Whether a smaller party could still carry out the order, and survive it."""
        plan, threats, target = self._plan, self._threats, order.target
        if not self._wins(party, target):
            return False
        camp = origin if order.withdraw else target
        estate = threats.estates.get(camp.name)
        if estate and not breaches(plan.rule_cache, party, estate.defence):
            return False
        force = self._force(party)
        if force.defending < threats.danger.get(camp.name, 0):
            return False
        lead = threats.strongest * self._style.lead if origin.name == self._main else 0
        return (force.strength >= int(lead)) != plan.fork(2, "raid", origin.name, raided)

    def _reason(self, origin: Province, order: Posting) -> Reason:
        threats, target = self._threats, order.target
        danger = threats.danger.get(target.name, 0)
        if target.name in threats.foes:
            return "battle", "", 0
        if target.army and danger and not threats.safe(target):
            return "join", "", danger
        if target.name in threats.estates and not target.army:
            return "besiege", "", 0
        if not threats.safe(origin) and threats.danger[origin.name] > danger:
            return "flee", "", threats.danger[origin.name]
        if danger and target.owner == self._plan.seat and not target.army:
            return "guard", "", danger
        if not order.goals:
            return "post", "", 0
        _, _, motive, name = max(order.goals, key=lambda goal: goal[0] / (1 + goal[1][target.name]))
        return motive, name, 0

    def _march(
        self, origin: Province, party: Counts, target: Province, reason: Reason, withdraw: bool
    ) -> None:
        move = March(self._plan.seat, origin.name, target.name, party, withdraw or UNSET)
        self._plan.play(move, reason)
        self._threats.entered(target.name)


def _pull(goals: list[Goal], name: str) -> float:
    best = 0.0
    for pull, far, _, _ in goals:
        if pull > best and (pull := pull / (1 + far[name])) > best:
            best = pull
    return best
