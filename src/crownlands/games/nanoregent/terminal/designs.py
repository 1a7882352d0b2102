"""Asking for the changes of an Edict of one's own design: a named deed's, or any others."""

import msgspec

from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, custom, pools, settling
from crownlands.games.nanoregent.engine.change_choices import Design
from crownlands.games.nanoregent.engine.moves import EdictChange
from crownlands.games.nanoregent.engine.ruleset import CUSTOM
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation import deeds
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.terminal.allocation import FORCEFUL, LIKELY
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.io.menu import MenuItem


class Designer:
    """Asks for a `custom` edict's target and changes. `spent` is what the seat's others take."""

    def __init__(self, ui: Dialogue, spent: Points) -> None:
        self._ui, self._state, self._seat, self._spent = ui, ui.state, ui.seat, spent

    def entries(self) -> list[MenuItem[str]]:
        """The deeds, by their keys. One that cannot be played is not shown."""
        return [self._entry(deed) for deed in self._ui.book.deeds.values()]

    def targets(self) -> list[str]:
        """Those at whom some design could be aimed. The seat itself stands for nobody."""
        every = {self._seat: None} | {seat: seat for seat in self._state.rivals(self._seat)}
        return [seat for seat, target in every.items() if self._design(target).countries()]

    def deed(self, deed: deeds.Deed) -> Json:
        ui, state = self._ui, self._state
        seats = deeds.targets(state, deed, self._seat, self._spent)
        rivals = [MenuItem[str | None](s, ui.third_person.who(s), also=[s]) for s in seats if s]
        question = "For whom?" if deed.friendly else "Against whom?"
        target = ui.prompter.choose(question, rivals, seats[0]) if rivals else None
        picked: list[str] = []
        for question in deed.questions:
            found = deeds.options(state, deed, self._seat, target, self._spent, picked)
            options = [self._pick(deed, target, [*picked, pool]) for pool in found]
            lone = len(found) == 1
            picked.append(ui.prompter.choose(f"{question} what?", options, found[0], obvious=lone))
        return _fields(target, deeds.changes(state, deed, self._seat, target, picked))

    def anything(self) -> Json:
        """Any list of changes, with its price, burns and odds after each."""
        ui, seats = self._ui, self.targets()
        options = [ui.country(seat, "Nobody") for seat in seats]
        seat = ui.prompter.choose("Which other country does it change?", options, seats[0])
        target = None if seat == self._seat else seat
        design = self._design(target)
        while design.countries() and (
            not design.complete or ui.prompter.confirm("Add another change?", default=False)
        ):
            design.add(self._change(design, target))
            self._show(design, target)
        return _fields(target, design.changes)

    def suggested(self, edict: Json, allocation: Allocation) -> Points:
        """Points that pay for it. They spare the pools that it changes, if they can."""
        changes, target = self._ui.book.edict(edict).changes or [], edict.get("target")
        changed = [change.pool for change in changes if change.country == self._seat]
        spare = {pool: n for pool, n in allocation.available.items() if pool not in changed}
        hostile = any(change.country == target and change.amount < 0 for change in changes)
        wanted = custom.price(self._ui.rules, changes, target), FORCEFUL if hostile else LIKELY
        sparing = Allocation(self._state, self._seat, spare, {})
        return sparing.suggested(*wanted) or allocation.suggested(*wanted)

    def _design(self, target: str | None) -> Design:
        return Design(self._state, self._seat, target, self._spent)

    def _entry(self, deed: deeds.Deed) -> MenuItem[str]:
        usual = deeds.suggested(self._state, deed, self._seat, self._spent)
        if usual is None:
            return MenuItem(deed.key, deed.label, why_not="You cannot do that as things stand.")
        changes = self._ui.book.edict(usual).changes or []
        price = counted(deeds.price(self._state, changes, usual.get("target")), "point")
        return MenuItem(deed.key, deed.label, f"{deed.effect}; burns {price}", [deed.name])

    def _pick(self, deed: deeds.Deed, target: str | None, picked: list[str]) -> MenuItem[str]:
        """The entry for the last of these answers to a deed's questions."""
        ui, state, pool = self._ui, self._state, picked[-1]
        holder = pools.holder_of(pool) or target or self._seat
        note = f"{ui.third_person.whose(holder)} is {pools.size(state, holder, pool)}"
        if len(picked) < len(deed.questions):
            return MenuItem(pool, pools.label(pool), note)
        design = self._design(target)
        for change in deeds.changes(state, deed, self._seat, target, picked):
            design.add(change)
        price = counted(burning.total(design.price()), "point")
        why_not = None if design.complete else f"It needs {price}."
        return MenuItem(pool, pools.label(pool), f"{note}; burns {price}", why_not=why_not)

    def _change(self, design: Design, target: str | None) -> EdictChange:
        ui, number = self._ui, len(design.changes) + 1
        whose = [ui.country(seat, "Yourself") for seat in design.countries()]
        question = f"Change {number} of up to {ui.rules.edicts.changes}: to whom?"
        country = ui.prompter.choose(question, whose, obvious=True)
        pool = ui.prompter.choose("Which pool?", ui.pools(country, design.pools(country)))
        ways = []
        for amount in design.amounts(country, pool):
            change = EdictChange(country, pool, 1 if amount > 0 else -1)
            cost = custom.price_of(ui.rules, change, target)
            note = f"takes {-cost} off the price" if cost < 0 else f"adds {cost} to the price"
            ways.append(MenuItem(change, "Raise" if amount > 0 else "Lower", note))
        return ui.prompter.choose("Raise it by 1, or lower it?", ways, obvious=True)

    def _show(self, design: Design, target: str | None) -> None:
        ui, edict = self._ui, _fields(target, design.changes)
        price = counted(burning.total(design.price()), "point")
        told = f"to {ui.book.aim(edict, ui.voice)}. Its price is {price}."
        edict |= {"title": "", "points": {}}
        if not design.complete:
            told += " You cannot pay that, unless you give something up."
        elif points := self.suggested(edict, Allocation(self._state, self._seat, design.free, {})):
            burns = settling.edict_burns(self._state, ui.book.edict(edict), points, "success")
            told += f" With {ui.points(points)} it would burn {ui.points(burns)}, and have a"
            told += f" chance of {ui.chance(sum(points.values()))} unopposed."
        ui.screen.say(("So far: ", "bold"), told, indent=2)


def _fields(target: str | None, changes: list[EdictChange]) -> Json:
    aim = {"target": target} if target else {}
    return {"outcome": CUSTOM, **aim, "changes": msgspec.to_builtins(changes)}
