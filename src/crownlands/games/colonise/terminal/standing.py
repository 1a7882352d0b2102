"""Standing orders in a terminal: what they are about to do, and the questions that change them."""

from collections.abc import Callable, Mapping
from functools import partial

from crownlands.core.errors import IllegalMove
from crownlands.core.orders import STANDING
from crownlands.core.prose import UNMARKED, counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import formulas, units
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.standing import edits, journeys, running, wording
from crownlands.games.colonise.standing.orders import Orders, read
from crownlands.games.colonise.terminal import marches
from crownlands.games.colonise.terminal.board import field_of
from crownlands.terminal.game_ui import MoveItem, RoleContext
from crownlands.terminal.io.menu import MenuItem

_MOST = 999
"""The largest reserve or number of recruits that is asked for."""


def show(context: RoleContext) -> None:
    """Print what the end of the turn will do, if anything, and what waits for an answer."""
    coming, say = _coming(context), context.screen.say
    if coming.steps:
        say(("As you end the turn, your orders will:", "bold"))
    for step in coming.steps:
        say(_plain(step.text), indent=2)
    for note in coming.notes:
        say((_plain(note.text), "dim"))
    for question in coming.questions:
        how = "Use Move to attack." if question.attack else "Answer under Orders."
        say((f"{_plain(question.text)} {how}", "yellow"))


def give(context: RoleContext) -> Json:
    """Ask for one change to the player's standing orders, or to carry them out."""
    return _Dialogue(context).menu()


def _coming(context: RoleContext) -> running.Preview:
    orders = read(context.orders.get(STANDING))
    return running.preview(field_of(context), context.role, orders, context.called)


def _plain(text: str) -> str:
    return text.translate(UNMARKED)


class _Dialogue:
    """Each of its questions ends in an edit."""

    def __init__(self, context: RoleContext) -> None:
        self._context, self._prompter = context, context.prompter
        self._state, self._seat = state, seat = field_of(context), context.role
        self._orders = orders = read(context.orders.get(STANDING))
        self._coming = _coming(context)
        self._lines = wording.lines(state, seat, orders, context.called)
        self._homes = [at.name for at in state.realm(seat) if formulas.can_summon(state, at)]
        camps = (at.name for at, _ in state.armies(seat))
        self._camps = [name for name in camps if journeys.destinations(state, seat, name)]

    def menu(self) -> Json:
        context, coming = self._context, self._coming
        for line in self._lines:
            context.screen.say(_plain(line.text), indent=2)
        no_home = "You have nowhere to summon."
        items: list[MoveItem] = [
            self._item("Send", self._send, self._camps, "No party of yours can set out."),
            self._item("Queue", self._queue),
            self._item("Governor", self._govern),
            self._item("Reserve", self._reserve),
            self._item("Recruit", self._recruit, self._homes, no_home),
            self._item("Rally", self._rally, self._homes, no_home),
            self._item("Answer", self._answer, coming.questions, "No party has stopped to ask."),
            self._item("Cancel", self._cancel, self._lines, "You have no standing orders."),
            MenuItem(
                partial(context.move, "orders", now=True),
                "Carry out now",
                also=["now"],
                why_not=None if coming.steps else "Your orders have nothing to do now.",
            ),
        ]
        return context.menu("Which order?", items)

    def _item(
        self, label: str, ask: Callable[[], Json], is_open: object = True, why_not: str = ""
    ) -> MoveItem:
        return MenuItem(
            lambda: self._context.move("orders", **{STANDING: ask()}),
            label,
            why_not=None if is_open else why_not,
        )

    def _edited(self, change: Json) -> Orders:
        return edits.edit(self._state, self._seat, self._orders, change)

    def _refusal(self, change: Json) -> str | None:
        try:
            self._edited(change)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def _province(self, question: str, names: list[str]) -> str:
        return self._prompter.choose(question, [MenuItem(n, n) for n in names], obvious=True)

    def _goal(self, question: str, turns: Mapping[str, int]) -> str:
        goals = [MenuItem(name, name, counted(count, "turn")) for name, count in turns.items()]
        return self._prompter.choose(question, goals)

    def _send(self) -> Json:
        state, seat, prompter = self._state, self._seat, self._prompter
        origin = self._province("Send from where?", self._camps)
        there = state.provinces[origin].army_of(seat).units
        goal = self._goal("To where?", journeys.destinations(state, seat, origin))
        change: Json = {"do": "send", "from": origin, "to": goal}
        party = journeys.usual_party(state, seat, origin)
        if sum(there.values()) > 1:
            party = marches.ask_party(
                self._context, there, party, lambda party: self._edited(change | {"units": party})
            )
        change["units"] = party
        if not self._refusal(change | {"settle": True}):
            change["settle"] = prompter.confirm("Settle there?", default=True)
        journey = self._edited(change).journeys[-1]
        text = _plain(wording.journey_text(state, seat, journey, self._context.called))
        self._context.screen.say(text)
        if journey.dared:
            prompter.confirm_or_cancel("Send them all the same?")
        return change

    def _queue(self) -> Json:
        state, seat, options = self._state, self._seat, []
        for place in state.realm(seat):
            works = edits.queueable(state, seat, self._orders, place.name)
            why_not = None if works else f"Nothing more can be queued in {place.name}."
            options.append(MenuItem((place.name, works), place.name, why_not=why_not))
        name, works = self._prompter.choose("Queue where?", options, obvious=True)
        kinds = [MenuItem(work, title(work.building), f"level {work.level}") for work in works]
        work = self._prompter.choose("Queue what?", kinds)
        return {"do": "queue", "province": name, "building": work.building, "level": work.level}

    def _govern(self) -> Json:
        orders, notes = self._orders, {True: "take back", False: "hand over"}
        every = orders.govern_all and not orders.exceptions
        options = [
            MenuItem[Json]({"on": not every}, "All", notes[every]),
            MenuItem({"do": "expand", "on": not orders.expand}, "New land", notes[orders.expand]),
        ]
        for place in self._state.realm(self._seat):
            governed = orders.governs(place.name)
            change = {"province": place.name, "on": not governed}
            options.append(MenuItem(change, place.name, notes[governed]))
        return {
            "do": "govern",
            **self._prompter.choose(
                "Which Provinces to build in? Or the settling of new land?", options
            ),
        }

    def _reserve(self) -> Json:
        kept = self._orders.reserve
        goods = [
            MenuItem(name, title(name), f"{kept.get(name, 0)} kept back")
            for name in self._state.stocks[self._seat]
        ]
        name = self._prompter.choose("Keep back what?", goods)
        amount = self._prompter.number("How much?", range(_MOST + 1))
        return {"do": "reserve", "goods": kept | {name: amount}}

    def _recruit(self) -> Json:
        state = self._state
        home = state.provinces[self._province("Recruit where?", self._homes)]
        kinds = [
            MenuItem(kind, title(kind), words.stock(formulas.summon_cost(state, home, kind)))
            for kind in state.rules.units
            if units.allowed(state, home, kind)
        ]
        kind = self._prompter.choose("Summon whom in each turn?", kinds)
        question = "How many? 0 is as many as can be paid for."
        count = self._prompter.number(question, range(_MOST + 1))
        return {"do": "recruit", "province": home.name, "unit": kind, "count": count}

    def _rally(self) -> Json:
        home = self._province("For recruits from where?", self._homes)
        points = {home: 0, **edits.rally_points(self._state, self._seat, home)}
        return {"do": "rally", "province": home, "to": self._goal("Rally where?", points)}

    def _answer(self) -> Json:
        parties = [MenuItem(q, q.province, _plain(q.text)) for q in self._coming.questions]
        question = self._prompter.choose("Which party?", parties, obvious=True)
        answers = [
            MenuItem("go_on", "Go on", why_not=None if question.can_go_on else "They cannot."),
            MenuItem("halt", "Halt"),
        ]
        return {"do": self._prompter.choose("What now?", answers), "journey": question.journey}

    def _cancel(self) -> Json:
        options = [MenuItem(line.cancel, _plain(line.text)) for line in self._lines]
        options.append(MenuItem({"do": "clear"}, "All of them", also=["all"]))
        return self._prompter.choose("Cancel which?", options)
