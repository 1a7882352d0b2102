"""Fixed strategies under the default rules, for the `normal` bot to be measured against."""

from random import Random

from crownlands import IllegalMove


class Script:
    """Makes the first legal move of a fixed wish list."""

    settlers = 0
    """How many Provinces it wants to settle."""
    arms_in_round = 1
    marches_with = 2

    def __init__(self, seed=None):
        self.rng = Random(seed)

    def choose(self, seen):
        match = seen.imagine(0)
        self.seat, self.state = seen.seat, match.engine.field
        if self.state.phase == "found":
            sites = seen.ask({"do": "found"}).options
            return {"by": self.seat, "do": "found", "province": self.site(sites)}
        for wish in self.wishes():
            move = {"by": self.seat, **wish}
            try:
                match.check(move)
            except IllegalMove:
                continue
            return move
        return {"by": self.seat, "do": "end"}

    def site(self, sites):
        neighbours = self.state.board.neighbours
        return max(sites, key=lambda name: len(neighbours[name]) + 2 * self.rng.random())

    def wishes(self):
        state = self.state
        realm = state.realm(self.seat)
        castles = [at for at in realm if "castle" in at.buildings]
        free = [at for at in state.provinces.values() if at.owner is None]
        afoot = 0
        for at, army in state.armies(self.seat):
            yield {"do": "settle", "province": at.name}
            afoot += army.units.get("settler", 0)
            if "settler" in army.ready and (sites := [to for to in free if not to.army]):
                yield self.step(at, sites, {"settler": 1})
            yield from self.marches(at, army)
        for at in realm:
            for kind in ("farm", "woodcutter", "mine"):
                yield {"do": "build", "province": at.name, "building": kind}
        for at in castles:
            if afoot < min(2, len(free), self.settlers + 1 - len(realm)):
                yield {"do": "summon", "province": at.name, "unit": "settler"}
            if state.round >= self.arms_in_round:
                yield {"do": "summon", "province": at.name, "unit": "archer"}
                yield {"do": "summon", "province": at.name, "unit": "warrior"}
        for at in realm:
            kind = "castle" if len(castles) < 2 else "market"
            yield {"do": "build", "province": at.name, "building": kind}

    def marches(self, at, army):
        party = {kind: count for kind, count in army.ready.items() if kind != "settler"}
        size = sum(party.values())
        if not size or at.siege:
            return
        others = [to for to in self.state.provinces.values() if to is not at]
        foes = [to for to in others if to.army and to.army.owner != self.seat]
        stronger = [to.name for to in foes if sum(to.army.units.values()) >= size]
        lands = [to for to in others if to.owner not in (None, self.seat) and not to.army]
        targets = [
            to
            for to in foes + lands
            if to.name not in stronger
            and (to.owner == self.seat or 5 * to.buildings.get("castle", 0) < 3 * size)
        ]
        if targets and size >= self.marches_with:
            step = self.step(at, targets, party)
            if not {step["to"], *self.state.board.neighbours[step["to"]]} & set(stronger):
                yield step

    def step(self, origin, targets, party):
        board = self.state.board
        goal = min(targets, key=lambda to: board.distances(origin.name)[to.name])
        to = min(board.neighbours[origin.name], key=board.distances(goal.name).get)
        return {"do": "move", "from": origin.name, "to": to, "units": party}


class Rush(Script):
    """Founds as near as it may, never settles, and marches at once."""

    def site(self, sites):
        rivals = [name for name, at in self.state.provinces.items() if at.owner]
        if rivals:
            far = self.state.board.distances(rivals[0])
            sites = [name for name in sites if far[name] == min(map(far.get, sites))]
        return super().site(sites)


class Pressure(Script):
    settlers = 3


class Economy(Script):
    settlers = 100
    arms_in_round = 10
    marches_with = 6
