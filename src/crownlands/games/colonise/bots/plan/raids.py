"""Sending off the troops that an army's order does not need."""

from typing import final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate import fights
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.parties import (
    ON_FOOT,
    Job,
    march,
    rides,
    smallest_party,
)
from crownlands.games.colonise.bots.plan.postings import Posting
from crownlands.games.colonise.bots.plan.turn import Motive, TurnPlan
from crownlands.games.colonise.engine.losses import without
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.ways import Via


@final
@mypyc_attr(acyclic=True)
class Raids:
    """The side attacks of one army, made before it carries out its order."""

    def __init__(
        self, plan: TurnPlan, threats: Threats, origin: Province, order: Posting, main: bool
    ) -> None:
        self._plan, self._threats, self._origin, self._order = plan, threats, origin, order
        self._main = main
        self._party = order.party

    def send(self) -> Counts:
        """Make them, and give the units that are left for the order."""
        plan, origin = self._plan, self._origin
        for index in plan.routes.neighbours[origin.index]:
            if self._tempts(target := plan.state.places[index]):
                self._raid(self._party, target, ON_FOOT)
        if plan.state.tables.top_speed > 1:
            for part in [self._party, *fights.faster_parts(plan.state, self._party)]:
                for target, via in rides(plan, origin, part):
                    if self._tempts(target):
                        left = {kind: n for kind, n in self._party.items() if kind in part}
                        self._raid(left, target, via)
        return self._party

    def _tempts(self, target: Province) -> bool:
        plan, threats, index = self._plan, self._threats, target.index
        if target is self._order.target:
            return False
        if threats.distance[index] == 0:
            invades = plan.state.round >= plan.style.invades_in_round
            return invades and (target.army is None or threats.foes[index] is not None)
        if target.garrison is not None:
            return index in threats.aims.garrisons
        return threats.foes[index] is not None

    def _raid(self, group: Counts, target: Province, via: Via) -> None:
        plan, threats, order, origin = self._plan, self._threats, self._order, self._origin
        if plan.rule_cache.force(self._party).troops < 2:
            return
        index, battle = target.index, fights.defended(plan, target)
        motive: Motive = "battle" if battle else "besiege"
        if not plan.state.allied(plan.seat, target.owner):
            job = Job(target, threats.danger[index], threats.defence(index))
            raiders = smallest_party(plan, threats, group, job)
            if raiders and self._spares(rest := without(self._party, raiders), target):
                march(plan, threats, origin, raiders, target, via, (motive, "", 0))
                self._party = rest
                return
        if battle and not via and order.camp is origin:
            # They come back, so only a battle still to be fought can miss them.
            raiders = smallest_party(plan, threats, group, Job(target, 0, 0))
            if raiders:
                force = plan.rule_cache.force(rest := without(self._party, raiders))
                if order.target is origin or (
                    force.troops and fights.victors(plan, force, order.target)
                ):
                    march(plan, threats, origin, raiders, target, via, (motive, "", 0), True)
                    self._party = rest

    def _spares(self, party: Counts, raided: Province) -> bool:
        """Whether a smaller party could still carry out the order, and survive it."""
        plan, threats, camp = self._plan, self._threats, self._order.camp
        force = plan.rule_cache.force(party)
        left = fights.victors(plan, force, self._order.target) if force.troops else None
        if (
            left is None
            or threats.defending(camp, left) < threats.danger[camp.index]
            or not fights.breaches(plan, left, camp, threats.defence(camp.index))
        ):
            return False
        lead = int(threats.strongest * plan.style.lead) if self._main else 0
        need = threats.need
        if self._main and need is not None and need.motive != "clear" and raided is not need.place:
            lead = max(lead, need.strength)
            if fights.attack_on(plan, need.place, force) < need.attack:
                return False
        detour = plan.fork(2, "raid", self._origin.name, raided.name)
        return (force.strength >= lead) != bool(detour)
