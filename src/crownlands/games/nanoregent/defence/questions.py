"""Defence orders as the questions that a page or a terminal puts, and summed up in a line."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from crownlands.core.prose import counted, listed
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.defence.orders import SENSIBLE, DefenceOrders, fewest_points, read
from crownlands.games.nanoregent.engine import declaring
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation.words import Voice

_LIKE_ANY = ""
"""The answer by which a rival is treated as everyone else is."""
_USUAL = {_LIKE_ANY: "As for anyone"}
_SIZES = 12
"""How many exact sizes of a defence are offered."""
_WAYS = {"0": "Follow these orders", "1": "Wait, and ask me in person"}
_PERCENTS = (10, 25, 50, 75)
_CALLS = {"needed": "Call if needed", "always": "Always call", "never": "Never call"}


class Question(NamedTuple):
    """One thing that orders say. Its `options` are the words for each answer."""

    key: str
    label: str
    options: dict[str, str]
    chosen: str
    rival: str | None = None
    """Whom it is about, if it makes an exception."""


class Questionnaire:
    """The questions for one seat, with the answers that its orders give."""

    def __init__(
        self, state: State, seat: str, orders: DefenceOrders, voice: Voice, *, may_wait: bool
    ) -> None:
        """`may_wait` is whether the table would wait for someone who asked it to."""
        self._state, self._seat, self._voice, self._may_wait = state, seat, voice, may_wait
        self.orders = orders
        # A lone rival has no exception, but for one that was made before the others fell.
        rivals = state.rivals(seat)
        self._rivals = [each for each in rivals if len(rivals) > 1 or each in orders.against]
        self._friends = rivals if state.rules.edicts.pledges and len(rivals) > 1 else []
        self.questions = list(self._questions())

    def answered(self, answers: Mapping[str, str]) -> "Questionnaire":
        """The same with other answers, by key. Any that is not on offer is ignored."""
        fields: Json = {"against": {}, "friends": {}}
        for key, _, options, chosen, rival in self.questions:
            answer = answers[key] if answers.get(key) in options else chosen
            value = int(answer) if answer.isdecimal() else answer
            if rival is None:
                fields[key] = bool(value) if key == "in_person" else value
            elif answer != _LIKE_ANY:
                fields[key.partition(".")[0]][rival] = value
        orders = read(fields)
        return Questionnaire(self._state, self._seat, orders, self._voice, may_wait=self._may_wait)

    @property
    def summary(self) -> str:
        """Such as "Defend sensibly. Never withdraw." Only exceptions' rivals are named."""
        if self.orders.in_person and self._may_wait:
            return "The table waits, to ask you in person."
        told = [
            each.options[each.chosen]
            for each in self.questions
            if each.key == "defend" or (each.key == "withdraw" and each.chosen != SENSIBLE)
        ]
        if self._friends and self.orders.call != "needed":
            told.append(f"{_CALLS[self.orders.call]} pledges")
        named = {each.rival: None for each in self.questions if each.rival and each.chosen}
        if named:
            told.append(f"Exceptions for {listed(map(self._voice.who, named))}")
        return " ".join(f"{each}." for each in told)

    def _questions(self) -> Iterator[Question]:
        orders, name = self.orders, self._voice.who
        strengths = self._strengths()
        yield Question("defend", "When you are attacked", strengths, str(orders.defend))
        if self._friends:
            yield Question("call", "Pledges that friends make to you", _CALLS, orders.call)
        yield Question(
            "withdraw", "When your Edict is opposed", self._withdrawals(), str(orders.withdraw)
        )
        if self._may_wait:
            yield Question("in_person", "While you are away", _WAYS, str(int(orders.in_person)))
        for rival in self._rivals:
            label, chosen = f"If {name(rival)} should attack", orders.against.get(rival, _LIKE_ANY)
            yield Question(f"against.{rival}", label, _USUAL | strengths, str(chosen), rival)
            if self._friends:
                label, chosen = f"A pledge from {name(rival)}", orders.friends.get(rival, _LIKE_ANY)
                yield Question(f"friends.{rival}", label, _USUAL | _CALLS, str(chosen), rival)

    def _strengths(self) -> dict[str, str]:
        rules, orders = self._state.rules, self.orders
        fewest = fewest_points(rules)
        sizes = {*range(fewest, declaring.most_points(rules, fewest + _SIZES - 1) + 1)}
        sizes |= {n for n in (orders.defend, *orders.against.values()) if isinstance(n, int)}
        sizes |= {0} if self._friends else set()
        exact = {
            str(size): f"Defend with {counted(size, 'point') if size else 'pledges alone'}"
            for size in sorted(sizes)
        }
        whole = {SENSIBLE: "Defend sensibly", "all": "Defend with every free point"}
        return {**whole, "allow": "Do not defend", **exact}

    def _withdrawals(self) -> dict[str, str]:
        chosen = self.orders.withdraw
        percents = sorted({*_PERCENTS, chosen if isinstance(chosen, int) else 0} - {0})
        limits = {str(each): f"Withdraw below a {each}% chance" for each in percents}
        return {SENSIBLE: "Withdraw if that is wiser", "0": "Never withdraw", **limits}
