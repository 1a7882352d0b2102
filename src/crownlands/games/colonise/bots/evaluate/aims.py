"""What sets one Province above another: victories, allies, garrisons and its ground.

Every worth here is in prizes, a prize being what a bare Province is worth.
"""

from typing import Final, Literal, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate import claims
from crownlands.games.colonise.bots.evaluate.claims import NEVER, Bid, on_side
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.routes import UNREACHABLE
from crownlands.games.colonise.bots.evaluate.rule_cache import NOBODY, Force, whole
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas, losses, ways
from crownlands.games.colonise.engine.state import Province

_NEARBY: Final = 2
"""Borders from the realm within which land is at hand."""
_RECRUITS_A_TURN: Final = 2


@final
class Need:
    """A Province where the realm wants one party of some strength and attack, and why."""

    def __init__(
        self,
        motive: Literal["block", "protect", "clear"],
        place: Province,
        strength: int,
        attack: int = 0,
    ) -> None:
        self.motive, self.place, self.strength, self.attack = motive, place, strength, attack


@final
@mypyc_attr(acyclic=True)
class Aims:
    """What a realm is after in one turn, beyond more land. The published game has none of it."""

    def __init__(
        self, plan: TurnPlan, lands: list[Province], camps: list[tuple[Province, Force]]
    ) -> None:
        self._plan, self._lands, self._camps = plan, lands, camps
        self.routes = plan.routes
        """The ways that are open to our armies: around allies and garrisons."""
        self.leader: Bid | None = None
        """The enemy's bid that is nearest to winning."""
        self.alarm = 0.0
        """From 0 up to 1, when that is about to win before we do."""
        self.land_hunger = 0.0
        """The same for our own bid for a share of the land."""
        self.need: Need | None = None
        self.garrisons: dict[int, float] = {}
        """The worth of beating each garrison that pays, before losses."""
        self.site: Province | None = None
        """The guarded Province that will soon want a Settler."""
        self._stakes: dict[int, float] = {}
        self._grounds: dict[str, float] = {}
        """The worth of each terrain."""
        self._purse: Purse | None = None
        state = plan.state
        guarded = [place for place in state.places if place.garrison is not None]
        friends = [at for at in state.places if self._an_allys(at)] if state.tables.teams else []
        if guarded or friends:
            self.routes = plan.routes.around([at.index for at in guarded + friends])
        if state.tables.victories:
            self._weigh_victories()
        if friends:
            self._weigh_allies(friends)
        if guarded:
            self._weigh_garrisons(guarded)

    def stake(self, index: int) -> float:
        """What victories and allies add to the worth of taking or keeping a Province."""
        return self._stakes.get(index, 0.0) if self._stakes else 0.0

    @property
    def lookout(self) -> int:
        """Borders beyond the nearest unowned land within which better land is worth looking for."""
        most = 0.0
        for index, stake in self._stakes.items():
            if stake > most and self._plan.state.places[index].owner is None:
                most = stake
        varies = bool(self._stakes) or self._plan.rule_cache.ground_varies
        return int(most * self._plan.style.detour) + (_NEARBY if varies else 0)

    def lure(self, place: Province) -> float:
        """What an unowned Province is worth beyond a bare one."""
        plan = self._plan
        if not plan.rule_cache.ground_varies:
            return self.stake(place.index)
        ground = self._grounds.get(place.terrain)
        if ground is None:
            if self._purse is None:
                self._purse = Purse(plan)
            basket = dict.fromkeys(plan.rule_cache.resources, 1)
            goods = self._purse.land_worth(place) * len(basket) / self._purse.worth(basket)
            ground = plan.style.harvest * goods
            if place.garrison is None:  # Garrisons are weighed before `plan.coveted` is known.
                self._grounds[place.terrain] = ground
        return ground + self.stake(place.index)

    def _an_allys(self, place: Province) -> bool:
        state, seat = self._plan.state, self._plan.seat
        return state.allied(seat, place.owner) or ways.barred(state, seat, place)

    def _raise(self, places: list[Province], worth: float) -> None:
        for place in places:
            self._stakes[place.index] = self._stakes.get(place.index, 0.0) + worth

    def _weigh_victories(self) -> None:
        state, seat, style = self._plan.state, self._plan.seat, self._plan.style
        ours: list[Bid] = []
        theirs: list[Bid] = []
        for other in state.survivors:
            (ours if on_side(state, seat, other) else theirs).extend(claims.bids(state, other))
        for name, victory in state.tables.victories.items():
            if bid := claims.soonest([each for each in ours if each.victory == name]):
                self._raise(claims.key_provinces(state, bid), style.ambition * bid.urgency)
                if victory.share:
                    self.land_hunger = max(self.land_hunger, bid.urgency)
            if bid := claims.soonest([each for each in theirs if each.victory == name]):
                self._raise(claims.key_provinces(state, bid), style.spite * bid.urgency)
        best, self.leader = claims.soonest(ours), claims.soonest(theirs)
        leader = self.leader
        if (
            leader
            and style.spite
            and leader.turns <= min(style.foreboding, best.turns if best else NEVER)
        ):
            self._turn_on(leader)
        if self.need is None and best and best.turns <= style.foreboding:
            self._protect(best)

    def _turn_on(self, leader: Bid) -> None:
        """Put the leader's land before any other enemy's, and find the Province that stops it."""
        state, style = self._plan.state, self._plan.style
        self.alarm = leader.urgency**2
        for land in self._lands:
            theirs = on_side(state, leader.seat, land.owner)
            self._raise([land], self.alarm * (style.spite if theirs else -style.truce))
        camp, army = self._main()
        far = self.routes.to(camp.index) if camp else self.routes.to_nearest(self._plan.realm)
        least = NEVER
        for place in claims.rests_on(state, leader):
            if (
                place.siege is None
                and far[place.index] <= leader.turns * state.tables.top_speed + 1
            ):
                need = self._to_besiege(place, army)
                turns = far[place.index] + self._turns_to_raise(need, army)
                if turns < least:
                    self.need, least = need, turns
        if leader.turns > least + style.leeway:
            self.need = None

    def _to_besiege(self, place: Province, army: Force) -> Need:
        """What it takes to beat the army in an enemy's Province, if any, and then its defence."""
        plan, strength = self._plan, 1
        if (foe := place.army) is not None:
            theirs = plan.rule_cache.force_at(plan.state, place, foe.owner, whole(foe), army.units)
            strength += theirs.defending
        defence = formulas.defence(plan.state, place)
        return Need("block", place, strength, defence + 1 if defence else 0)

    def _turns_to_raise(self, need: Need, army: Force) -> float:
        plan, rule_cache = self._plan, self._plan.rule_cache
        there = rule_cache.force_at(plan.state, need.place, plan.seat, army.units)
        troops = max(
            (need.strength - there.strength) / rule_cache.troop_strength,
            (need.attack - there.attack) / rule_cache.troop_attack,
        )
        return 1 + troops / _RECRUITS_A_TURN if troops > 0 else 0.0

    def _protect(self, bid: Bid) -> None:
        """Find the Province of ours on which the bid rests that the strongest enemy could reach."""
        plan, state = self._plan, self._plan.state
        keys = claims.key_provinces(state, bid)
        if not keys and len(plan.realm) == 1:  # Whatever its victory is, it must live to see it.
            keys = plan.realm
        reach = min(bid.turns * state.tables.top_speed, plan.style.watch)
        for place in keys:
            if place.owner == plan.seat:
                far, defence = plan.routes.to(place.index), plan.estates[place.index].defence
                for camp, foe in self._camps:
                    if far[camp.index] <= reach and foe.troops:
                        rival = camp.army_of("").owner
                        there = plan.rule_cache.force_at(state, place, rival, foe.units)
                        worst = self.need.strength if self.need else 0
                        if there.strength > worst and not 0 < defence >= there.attack:
                            besieged = camp is place
                            strength = foe.defending + 1 if besieged else there.strength
                            self.need = Need("protect", place, strength)

    def _weigh_allies(self, friends: list[Province]) -> None:
        """Leave an ally the land that is as near to it, and make for the enemies that it faces."""
        plan, state = self._plan, self._plan.state
        theirs, ours = plan.routes.to_nearest(friends), plan.routes.to_nearest(plan.realm)
        self._raise([at for at in self._lands if theirs[at.index] <= 1], plan.style.solidarity)
        nearer = [at for at in state.places if not at.owner and theirs[at.index] <= ours[at.index]]
        self._raise(nearer, -plan.style.courtesy)

    def _weigh_garrisons(self, guarded: list[Province]) -> None:
        plan, state = self._plan, self._plan.state
        far, front = self.routes.to_nearest(plan.realm), plan.routes.to_nearest(self._lands)
        walled_in = min([far[land.index] for land in self._lands]) == UNREACHABLE
        room = 0
        for place in state.places:
            room += far[place.index] <= _NEARBY and not place.owner and not place.garrison
        best, lair = 0.0, None
        for place in guarded:
            steps, worth = far[place.index], 0.0
            if steps == UNREACHABLE or not (
                steps <= _NEARBY or walled_in or not room or self.stake(place.index) > 0
            ):
                continue
            if state.tables.settler_kinds:
                worth = self.lure(place) + 1 / (1 + room)
                if steps > front[place.index]:  # An enemy's Settler would be there first.
                    worth -= 1
            toll = self._toll(place)
            if walled_in:
                worth = max(worth, toll + 1 / front[place.index])
            if worth > toll:
                self.garrisons[place.index] = worth
                if (gain := (worth - toll) / steps) > best:
                    best, lair = gain, place
        if lair is not None:
            self._aim_at(lair, best, walled_in)

    def _aim_at(self, lair: Province, gain: float, must: bool) -> None:
        """Have a Settler follow an army that will beat the garrison, or else ask for troops."""
        plan, rule_cache, style = self._plan, self._plan.rule_cache, self._plan.style
        camp, army = self._main()
        guards = rule_cache.force_at(plan.state, lair, None, lair.garrison or {}, army.units)
        ours = rule_cache.force_at(plan.state, lair, plan.seat, army.units, guards.units)
        missing = (guards.defending + 1 - ours.strength) / rule_cache.troop_strength
        if missing <= 0:
            if camp is not None and self.routes.to(lair.index)[camp.index] <= _NEARBY:
                self.site = lair
        elif self.need is None and (must or gain > style.venture * missing):
            self.need = Need("clear", lair, guards.defending + 1)

    def _toll(self, place: Province) -> float:
        """What the troops are worth that would fall in beating the Province's garrison."""
        state, style, guards = self._plan.state, self._plan.style, place.garrison or {}
        victors = {state.tables.troop_kinds[0]: formulas.troops(state, guards) + 1}
        dead = losses.winners_dead(state, victors, guards)
        return formulas.troops(state, dead) * style.blood / style.prize

    def _main(self) -> tuple[Province | None, Force]:
        """Our strongest army, and where it is."""
        plan, camp, main = self._plan, None, NOBODY
        for place, army in plan.state.armies(plan.seat):
            force = plan.rule_cache.force(whole(army))
            if force.troops and (camp is None or force.strength > main.strength):
                camp, main = place, force
        return camp, main
