"""Working out what a seat's standing orders do now. A preview and a real run are both this."""

from typing import NamedTuple

from msgspec.structs import replace

from crownlands.core.errors import IllegalMove
from crownlands.core.moves import Move, as_dict
from crownlands.core.prose import apart, counted
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import economy, referee, units
from crownlands.games.colonise.engine.moves import Build, Settle, Summon, Upgrade
from crownlands.games.colonise.engine.state import Counts, Province, State, add
from crownlands.games.colonise.presentation.dangers import Namer
from crownlands.games.colonise.presentation.orders import cost_of, led
from crownlands.games.colonise.standing import edits, governor, journeys, wording
from crownlands.games.colonise.standing.journeys import Odds
from crownlands.games.colonise.standing.orders import Journey, Orders


class Step(NamedTuple):
    """A move that the orders make. A purchase has no Province."""

    move: Json
    province: str | None
    text: str


class Note(NamedTuple):
    """Why an order waits, or has lapsed."""

    province: str
    text: str


class Question(NamedTuple):
    """Why a party has stopped. It stays there until the edit `go_on` or `halt`, or a move."""

    journey: int
    province: str
    party: str
    why: str
    can_go_on: bool
    attack: Json | None = None
    """The move that would end the journey with a fight, which only the player may make."""
    new: bool = True
    """Whether it has yet to hold up the end of a turn."""

    @property
    def text(self) -> str:
        return f"{self.party} stopped. {self.why}"


class Preview(NamedTuple):
    """What the orders do if they are carried out now, and the orders that then remain."""

    steps: list[Step]
    notes: list[Note]
    questions: list[Question]
    orders: Orders

    @property
    def moves(self) -> list[Json]:
        return [step.move for step in self.steps]


def preview(state: State, seat: str, orders: Orders, name: Namer = str) -> Preview:
    """Orders do nothing but in their seat's own turn. The state is left as it was."""
    if state.phase != "act" or state.turn != seat or orders == Orders():
        return Preview([], [], [], orders)
    run = _Run(state.scratch(), orders, name)
    lapsed = run.drop_what_is_lost()
    # One order can clear the way for another, so that running them again would do more.
    while run.once():
        pass
    asked = {question.journey: question.why for question in run.questions}
    going = [replace(each, asked=asked.get(each.id, "")) for each in run.orders.journeys]
    left = replace(run.orders, journeys=going)
    return Preview(run.steps, lapsed + run.notes, run.questions, left)


class _Run:
    """The orders being carried out on a private copy of the game."""

    def __init__(self, state: State, orders: Orders, name: Namer) -> None:
        self._state, self._seat, self._name = state, state.turn, name
        self.orders = orders
        self.steps: list[Step] = []
        self.notes: list[Note] = []
        self.questions: list[Question] = []
        self._kept: Counts = {}
        """The reserve, and what the queues are saving for."""

    def once(self) -> bool:
        """Go through all the orders. True if any made a move."""
        made = len(self.steps)
        self.notes, self.questions, self._kept = [], [], dict(self.orders.reserve)
        # New land can be built on at once, and drilled recruits can march at once.
        self._settle()
        self._work_through_queues()
        self._recruit(fixed=True)
        self._govern()
        self._recruit(fixed=False)
        self._travel()
        return len(self.steps) > made

    def _play(self, move: Move) -> None:
        referee.check(self._state, move)
        made = as_dict(move)
        if isinstance(move, Summon):
            self.orders = edits.after_move(self._state, self.orders, made)
        where = made.get("province", made.get("from"))
        self.steps.append(Step(made, where, wording.move_text(self._state, made)))
        referee.play(self._state, move)

    def drop_what_is_lost(self) -> list[Note]:
        state, orders, settlers = self._state, self.orders, self._state.tables.settler_kinds
        ours = {place.name for place in state.realm(self._seat)}
        notes = [
            Note(name, f"{apart(name)} is lost, and its orders with it.")
            for name in sorted({*orders.queues, *orders.rallies, *orders.recruits} - ours)
        ]
        going = []
        for each in journeys.mustered(state, self._seat, orders.journeys):
            if each.units and not (each.settle and each.units.keys().isdisjoint(settlers)):
                going.append(each)
            else:
                who = "Settler" if each.settle else "party"
                notes.append(Note(each.at, f"The {who} for {apart(each.to)} is no longer there."))
        self.orders = replace(
            orders,
            journeys=journeys.merged(state, going),
            queues={name: queue for name, queue in orders.queues.items() if name in ours},
            exceptions=[name for name in orders.exceptions if name in ours],
            rallies={name: goal for name, goal in orders.rallies.items() if name in ours},
            recruits={name: order for name, order in orders.recruits.items() if name in ours},
        )
        return notes

    def _settle(self) -> None:
        state, going = self._state, []
        for journey in self.orders.journeys:
            place = state.provinces[journey.at]
            if journey.at != journey.to:
                going.append(journey)
            elif place.owner is None and units.ready_settler(state, self._seat, place):
                self._play(Settle(self._seat, place.name))
            elif place.owner is None:
                going.append(journey)
        self.orders = replace(self.orders, journeys=going)

    def _work_through_queues(self) -> None:
        queues = {}
        for name in self.orders.queues:
            place = self._state.provinces[name]
            self._work_through(place)
            if left := edits.pending(place, self.orders):
                queues[name] = left
        self.orders = replace(self.orders, queues=queues)

    def _work_through(self, place: Province) -> None:
        """A work that cannot be paid for holds up the rest. Any other that must wait does not."""
        state, stock = self._state, self._state.stocks[self._seat]
        waiting = None
        for work in edits.pending(place, self.orders):
            if place.buildings.get(work.building, 0) != work.level - 1:
                continue
            move = (Build if work.level == 1 else Upgrade)(self._seat, place.name, work.building)
            cost = cost_of(state, as_dict(move))
            if reason := self._refusal(move):
                what = wording.work_text(work)
                waiting = waiting or f"{apart(place.name)} waits to build {what}. {reason}"
                if not economy.can_pay(stock, cost) and self._only_lacks_goods(move, cost):
                    add(self._kept, cost)
                    break
            else:
                self._play(move)
        if waiting and not place.construction:
            self.notes.append(Note(place.name, waiting))

    def _refusal(self, move: Move) -> str | None:
        try:
            referee.check(self._state, move)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def _only_lacks_goods(self, move: Move, cost: Counts) -> bool:
        economy.gain(self._state, self._seat, cost)
        refusal = self._refusal(move)
        economy.pay(self._state, self._seat, cost)
        return refusal is None

    def _govern(self) -> None:
        """The governor leaves a Province alone for as long as it has a queue."""
        state, orders = self._state, self.orders
        self.orders = replace(orders, governed=state.round if orders.has_governor else 0)
        if not orders.has_governor or orders.governed == state.round:
            return
        for move in governor.expand(state, orders.journeys, self._kept) if orders.expand else ():
            self._play(move)
        governed = {at.name for at in state.realm(self._seat) if orders.governs(at.name)}
        if governed := governed - orders.queues.keys():
            for move in governor.build(state, governed, self._kept):
                self._play(move)

    def _recruit(self, *, fixed: bool) -> None:
        """Carry out the orders for a fixed number, or else those for all that can be paid for."""
        state = self._state
        due = {
            name: order
            for name, order in self.orders.recruits.items()
            if bool(order.count) == fixed and order.done != state.round
        }
        for move in governor.recruit(state, due, self._kept) if due else ():
            self._play(move)
            if isinstance(move, Summon):
                done = {move.province: replace(due.pop(move.province), done=state.round)}
                self.orders = replace(self.orders, recruits=self.orders.recruits | done)
        for name, order in due.items():
            reason = self._refusal(Summon(self._seat, name, order.unit))
            reason = reason or "The goods are kept back, or more could not be fed."
            self.notes.append(Note(name, f"{apart(name)} summons no one. {reason}"))

    def _travel(self) -> None:
        """The head of a column goes first, so that no party counts on one that is leaving."""
        in_order = sorted(self.orders.journeys, key=lambda each: len(each.way))
        moved = {each.id: self._advance(each) for each in in_order}
        going = [moved[each.id] for each in self.orders.journeys]
        going = [each for each in going if each.at != each.to or each.settle]
        self.orders = replace(self.orders, journeys=journeys.merged(self._state, going))

    def _advance(self, journey: Journey) -> Journey:
        state, seat = self._state, self._seat
        if journey.rests == state.round or journey.at == journey.to:
            return journey
        if led(state, journey.units) != journey.units:
            text = f"{wording.party(journey)} cannot go on without a troop."
            self.notes.append(Note(journey.at, text))
            return journey
        ready = state.provinces[journey.at].army_of(seat).ready
        if any(ready.get(kind, 0) < count for kind, count in journey.units.items()):
            text = f"{wording.party(journey)} must rest before setting out."
            self.notes.append(Note(journey.at, text))
            return journey
        onward = self._review(journey)
        if isinstance(onward, Question):
            self.questions.append(onward)
            return journey
        leg = journeys.legs(state, seat, onward)[0]
        self._play(journeys.march(seat, onward, leg))
        return replace(onward, at=leg[-1], way=onward.way[len(leg) :], rests=state.round)

    def _review(self, journey: Journey) -> Journey | Question:
        """The journey as it can go on unasked, perhaps by another way that is as quick."""
        state, seat, goal = self._state, self._seat, apart(journey.to)

        def stop(why: str, *, can_go_on: bool = True, attack: Json | None = None) -> Question:
            party, new = wording.party(journey), why != journey.asked
            return Question(journey.id, journey.at, party, why, can_go_on, attack, new)

        legs = journeys.legs(state, seat, journey)
        if blocked := journeys.obstacle(state, seat, journey):
            way = journeys.find_way(state, seat, journey.at, journey.to, journey.units)
            if not way:
                barring = (
                    "They have no way"
                    if blocked == journey.to
                    else f"{apart(blocked)} bars the way"
                )
                return stop(f"{barring} to {goal}.", can_go_on=False)
            journey, before = replace(journey, way=way), len(legs)
            legs = journeys.legs(state, seat, journey)
            if 0 < before < len(legs):
                longer = counted(len(legs) - before, "turn")
                return stop(f"{apart(blocked)} is blocked: the way to {goal} is {longer} longer.")
        odds, owner = journeys.odds(state, seat, journey), state.provinces[journey.to].owner
        if odds and len(legs) == 1:
            why = f"Only you can order the attack on {goal}, which would "
            why += "fail." if odds == Odds.FAILURE else "succeed."
            attack = as_dict(journeys.march(seat, journey, legs[0]))
            return stop(why, can_go_on=False, attack=attack)
        if owner != journey.owner and (owner != seat or journey.settle):
            holder = "no one" if owner is None else "you" if owner == seat else self._name(owner)
            return stop(f"{goal} now belongs to {apart(holder)}.")
        if odds > journey.odds:
            failing = ", and an attack would fail" if odds == Odds.FAILURE else ""
            return stop(f"The odds at {goal} have worsened: it is defended{failing}.")
        halt = legs[0][-1]
        if halt not in journey.dared and (
            warning := journeys.threat(state, seat, journey, halt, self._name)
        ):
            return stop(f"In {apart(halt)}, {warning}")
        return journey
