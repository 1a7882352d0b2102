"""What a game's events say happened. Nothing here comes from the code that writes the history."""


class Fact:
    """One event, and what it means for the countries in it."""

    def __init__(self, month, order, happening):
        event, self.month, self.order = happening.event, month, order
        self.facts, self.transfers, self.by = event.facts, happening.transfers, event.seat
        self.entry = self.facts.get("entry", {})
        self.edict, self.result = self.entry.get("edict", {}), self.entry.get("result")
        self.kind = event.kind if "names" in self.facts else f"field {event.kind}"
        self.outcome = self.edict.get("outcome")
        self.target = self.edict.get("target") or self.facts.get("rival")
        self.province = self.edict.get("province") or self.facts.get("province")
        self.aiders = list(self.facts.get("aid", ())) if self.entry else []
        self.opposed = bool(self.facts.get("defence") or self.aiders)
        self.changes = self.facts.get("changes", [])
        self.incited = self.kind == "field captured" and _incited(happening)
        self.won = self.result == "success"

    def meant(self, seat):
        """The pools of a seat that the edict's changes would raise (1) or lower (-1)."""
        if "changes" in self.edict:
            return {c["pool"]: c["amount"] for c in self.edict["changes"] if c["country"] == seat}
        taken = seat and seat == self.target and self.outcome in ("territory", "resources")
        return {self.outcome: -1} if taken else {}

    def changed(self, seat, pool, sign):
        return any(c[:2] == [seat, pool] and (c[2] > 0) - (c[2] < 0) == sign for c in self.changes)

    def moved(self, place, giver, taker, cause="changed"):
        wanted = (place, giver, taker, cause)
        return any((t.place.key, t.giver, t.taker, t.cause) == wanted for t in self.transfers)

    @property
    def _signs(self):
        return {n for pool, n in self.meant(self.target).items() if ":" not in pool}

    @property
    def harmful(self):
        return self._signs == {-1}

    @property
    def kindly(self):
        return self._signs == {1}

    @property
    def theft(self):
        ours, theirs = self.meant(self.by), self.meant(self.target)
        aspects = all(":" in pool for pool in [*ours, *theirs])
        return aspects and [*ours.values()] == [1] and [*theirs.values()] == [-1]

    @property
    def attack(self):
        if not self.entry:
            # An incited Province is captured by the decree, which is the attack.
            fought = self.kind.startswith("field battle") or self.kind == "field captured"
            return fought and bool(self.target) and not self.incited
        if not self.target or self.result == "lapsed" or self.kindly:
            return False
        meddles = self.meant(self.target) or self.outcome in ("create", "increase", "story")
        return bool(self.harmful or self.theft or self.province or (meddles and self.opposed))

    def favour(self, giver, receiver):
        """Whether it was a "gift" or "aid" from the one to the other."""
        if giver in self.aiders and self.entry["defender"] == receiver:
            return "aid"
        given = self.won and self.kindly and (self.by, self.target) == (giver, receiver)
        return "gift" if given else None


class Record:
    """All the facts of a game, in order."""

    def __init__(self, months):
        self.months = {month.number: month for month in months}
        self.first, self.last = months[0], months[-1]
        self.facts = []
        for month in months:
            for happening in month.happenings:
                self.facts.append(Fact(month.number, len(self.facts), happening))

    def attacks(self, by, target, until=None):
        """The one's attacks on the other, up to and including a fact."""
        found = self.facts[: until.order + 1] if until else self.facts
        return [f for f in found if f.by == by and f.target == target and f.attack]

    def between(self, one, other, until=None):
        both = self.attacks(one, other, until) + self.attacks(other, one, until)
        return sorted(both, key=lambda fact: fact.order)

    def betrayed(self, attack):
        """The favour that the attack betrays: one from its target since the two last fought."""
        if not attack.attack:
            return None
        fights = self.between(attack.by, attack.target, attack)[:-1]
        since = self.facts[fights[-1].order if fights else 0 : attack.order]
        return next((f for f in since[::-1] if f.favour(attack.target, attack.by)), None)

    def leader(self, month):
        """The last seat to have ended a month ahead of all the rest, and the first such month."""
        leader, since = None, 0
        for number in [n for n in self.months if 0 < n <= month]:
            scores = self.months[number].end.scores
            top = [seat for seat in scores if scores[seat] == max(scores.values())]
            if len(top) == 1 and top != [leader]:
                leader, since = top[0], number
        return leader, since

    def ruined(self, seat, month):
        start, end = self.months[month].start.countries, self.months[month].end.countries
        return start[seat].territory > 0 and end[seat].territory == 0


def _incited(happening):
    edicts = [e.facts["entry"]["edict"] for e in happening.among if "entry" in e.facts]
    return any(
        e["outcome"] == "incite" and e["province"] == happening.event.facts["province"]
        for e in edicts
    )
