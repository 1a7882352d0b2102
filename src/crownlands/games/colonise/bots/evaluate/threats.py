"""What the enemies could do before our next turn."""

from typing import final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate import fights
from crownlands.games.colonise.bots.evaluate.aims import Aims
from crownlands.games.colonise.bots.evaluate.claims import on_side
from crownlands.games.colonise.bots.evaluate.rule_cache import NO_UNITS, NOBODY, Force, whole
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas, ways
from crownlands.games.colonise.engine.state import Counts, Province, State, add


@final
@mypyc_attr(acyclic=True)
class _Sortie:
    """A party that an enemy could send out, and the Provinces that it could attack."""

    __slots__ = ("party", "recruits", "source", "strengths", "targets")

    def __init__(self, source: Province, party: Force, recruits: int, targets: list[int]) -> None:
        self.source, self.party, self.targets = source, party, targets
        self.recruits = recruits
        """The strength that could be summoned there and join it at once."""
        self.strengths: list[int] | None = None
        """The party's strength in each of the targets, if that varies."""


@final
class Threats:
    """The enemies' land and armies, and the danger that they put each Province in."""

    def __init__(self, plan: TurnPlan) -> None:
        self._plan = plan
        state, seat, rule_cache = plan.state, plan.seat, plan.rule_cache
        self.lands = [at for at in state.places if at.owner and not on_side(state, seat, at.owner)]
        """The enemies' Provinces."""
        self.distance = plan.routes.to_nearest(self.lands)
        """Borders from each Province to the nearest of them."""
        self.camps: list[tuple[Province, Force]] = []
        """The enemies' armies."""
        self.foes: list[Force | None] = [None] * len(state.places)
        """The same, for each Province."""
        self._sorties: list[_Sortie] = []
        self._vacated: State | None = None
        drilled = self._drilled()
        for place in state.places:
            army, ready, recruits = place.army, NOBODY, drilled[place.index]
            if army is not None and not on_side(state, seat, army.owner):
                self.foes[place.index] = foe = rule_cache.stationed(state, place, army)
                self.camps.append((place, foe))
                ready = rule_cache.force(army.ready) if army.spent or army.routed else foe
                if ready.troops and state.tables.top_speed > 1:
                    self._add_rides(place, army.owner, ready.units)
            if ready.troops or recruits:
                targets = plan.routes.neighbours[place.index]
                self._sorties.append(_Sortie(place, ready, recruits, targets))
        if rule_cache.fights_vary:
            self._measure()
        self.danger: list[int] = []
        """The strength of the strongest party that could attack each Province."""
        self.attackers: list[Counts] = []
        """The units of that party."""
        self.strongest = 0
        """The most that any one enemy army is worth in defence."""
        self._assess()
        self.aims = Aims(plan, self.lands, self.camps)
        self.alarm, self.need = self.aims.alarm, self.aims.need

    def entered(self, place: Province) -> None:
        """Look again, after one of our armies has won its way into the Province."""
        changed = self.foes[place.index] is not None
        for sortie in self._sorties:
            if sortie.source is place:
                sortie.party, sortie.strengths, changed = NOBODY, None, True
        if changed:
            self.camps = [camp for camp in self.camps if camp[0] is not place]
            self.foes[place.index] = None
            self._assess()

    def danger_without(self, place: Province, beaten: Province) -> int:
        """The danger to a Province once the army in another is gone."""
        danger = 0
        for sortie in self._sorties:
            for number, index in enumerate(sortie.targets):
                if index == place.index:
                    left = sortie.source is not beaten
                    danger = max(
                        danger, self._strength(sortie, number) if left else sortie.recruits
                    )
        return danger

    def defence(self, index: int) -> int:
        """What our siege of the Province would have to beat."""
        return self._plan.estates[index].defence if self.distance[index] == 0 else 0

    def defending(self, place: Province, force: Force) -> int:
        """The strength of a force of ours in the Province, against the worst attack on it."""
        return fights.defending(self._plan, place, force, self.attackers[place.index])

    def safe(self, place: Province) -> bool:
        """Whether our units there, if any, would outlast any attack."""
        plan, danger = self._plan, self.danger[place.index]
        if not danger:
            return True
        if (army := place.army) is None:
            return False
        return self.defending(place, plan.rule_cache.stationed(plan.state, place, army)) >= danger

    def _strength(self, sortie: _Sortie, number: int) -> int:
        """Of a sortie against one of its targets, as the bot's caution sees it."""
        strength = sortie.party.strength if sortie.strengths is None else sortie.strengths[number]
        if sortie.source.siege is None:
            strength += sortie.recruits
        caution = self._plan.style.caution
        return strength if caution == 1 else round(strength * caution)

    def _assess(self) -> None:
        self.danger = danger = [0] * len(self.foes)
        self.attackers = [NO_UNITS] * len(self.foes)
        for sortie in self._sorties:
            for number, index in enumerate(sortie.targets):
                if danger[index] < (strength := self._strength(sortie, number)):
                    danger[index], self.attackers[index] = strength, sortie.party.units
        self.strongest = 0
        for _, foe in self.camps:
            if foe.defending > self.strongest:
                self.strongest = foe.defending

    def _add_rides(self, camp: Province, rival: str, ready: Counts) -> None:
        """Add the attacks beyond its neighbours that an army, or its faster part, could make."""
        plan = self._plan
        for party in [ready, *fights.faster_parts(plan.state, ready)]:
            if (speed := formulas.speed(plan.state, party)) > 1:
                found = ways.shortest(self._without_us(camp, speed), rival, camp.name, speed)
                targets = [plan.state.provinces[name].index for name, via in found.items() if via]
                self._sorties.append(_Sortie(camp, plan.rule_cache.force(party), 0, targets))

    def _without_us(self, camp: Province, speed: int) -> State:
        """The game without any armies of ours near the camp: they bar no way once they march."""
        if self._vacated is None:
            state, seat, far = self._plan.state, self._plan.seat, self._plan.routes.to(camp.index)
            if not [
                at for at, _ in state.armies(seat) if far[at.index] < speed and at.owner != seat
            ]:
                return state
            self._vacated = self._plan.state.scratch()
            for place, _ in self._vacated.armies(self._plan.seat):
                place.army = place.siege = None
        return self._vacated

    def _measure(self) -> None:
        """Ask each party's strength in each target: against our army there, or any of our units."""
        state, seat = self._plan.state, self._plan.seat
        ours: Counts = {}
        for _, army in state.armies(seat):
            add(ours, whole(army))
        for sortie in self._sorties:
            if sortie.party.troops:
                rival, party = sortie.source.army_of("").owner, sortie.party.units
                sortie.strengths = strengths = []
                for index in sortie.targets:
                    place = state.places[index]
                    there = whole(place.army) if place.army and place.army.owner == seat else ours
                    strengths.append(
                        formulas.strength(state, place, rival, party, there, defending=False)
                    )

    def _drilled(self) -> list[int]:
        """The strength that could be summoned in each Province and march at once."""
        drilled = [0] * len(self.foes)
        recruits: Counts = {}
        for land in self.lands:
            estate, rival = self._plan.estates[land.index], land.owner
            if estate.summons and rival and (estate.drills or self._about_to_drill(land)):
                if rival not in recruits:
                    recruits[rival] = self._recruits(rival, land)
                drilled[land.index] = recruits[rival]
        return drilled

    def _about_to_drill(self, place: Province) -> bool:
        work = place.construction
        if work is None or work.turns > 1:
            return False
        return self._plan.rule_cache.gain(work.building, 0).drills

    def _recruits(self, rival: str, home: Province) -> int:
        """The strength that the rival could summon in its next turn."""
        plan, rule_cache = self._plan, self._plan.rule_cache
        incomes = rule_cache.income(
            [plan.estates[at.index] for at in self.lands if at.owner == rival]
        )
        stock = plan.state.stocks[rival].copy()
        for index, name in enumerate(rule_cache.resources):
            held, income = stock[name], incomes[index]
            if income and name in rule_cache.money:
                held = min(held, int(plan.style.rival_savings * income))
            stock[name] = held + income
        return rule_cache.recruits(stock, plan.state, home)
