"""The `normal` bot: Colonise's on the map, NanoRegent's in a contest, and its own for decrees."""

# Not compiled: users subclass it, and menus read its docstring.

from random import Random

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.shapes import Json
from crownlands.games.colonise import bots as field_bots
from crownlands.games.colonise.engine.state import State as Field
from crownlands.games.nanoregent.bots.plan import contests
from crownlands.games.nanoregent.bots.plan.pledging import declaration
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.engine.moves import Claim, Reveal
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator, ValuedDecree
from crownlands.games.regency.bots.evaluate.evaluator import Evaluator
from crownlands.games.regency.bots.plan.alliances import pledges
from crownlands.games.regency.bots.plan.budget import DecreeBudget, savings
from crownlands.games.regency.bots.plan.drafting import draft
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.bots.text import narrating
from crownlands.games.regency.engine import state_of
from crownlands.games.regency.engine.ruleset import Rules
from crownlands.games.regency.engine.state import State


class NormalBot:
    """Fights soundly, and spends its decrees where they help its armies most."""

    style = Style()

    def __init__(self, seed: int | None = None) -> None:
        self._salt = Random(seed).getrandbits(64)
        self._field_bot = self.make_field_bot(seed)
        self._rules: Rules | None = None
        self._cached: tuple[object, Field, list[ValuedDecree]] | None = None

    def make_field_bot(self, seed: int | None) -> field_bots.NormalBot:
        """The bot that plays its turns on the map."""
        return field_bots.NormalBot(seed)

    def choose(self, seen: Seen) -> Json:
        state, seat = awaited(seen), seen.seat
        if state.regency is not self._rules:
            self._rules, self._field_bot.style = state.regency, self.style.in_field(state.regency)
        if not state.at_court:
            return as_dict(self._field_bot.next_move(state.field, seat))
        if state.phase == "setup":
            return found(state, seat, self.style, self._rng(state, seat))
        if state.phase == "declare":
            return as_dict(self._declare(state, seat))
        if state.current is None:
            return as_dict(Reveal(seat, 0))
        return as_dict(contests.answer(Evaluator(state, seat, self.style)))

    def react(self, seen: Seen) -> Json | None:
        state, seat = state_of(seen.peek()), seen.seat
        story = narrating.next_story(state, seat, self._salt) if seat in state.seats else None
        return None if story is None else as_dict(story)

    def value_decrees(self, state: State, seat: str) -> list[ValuedDecree]:
        """Each decree that would gain anything this month, at its best aim."""
        return DecreeEvaluator(state, seat, self.style).options()

    def _declare(self, state: State, seat: str) -> Move:
        if state.countries[seat].free_aspects:
            return claim(state, seat, self._rng(state, seat))
        budget = DecreeBudget(state, seat, self.style, self._options(state, seat))
        if chore := budget.chore():
            return chore
        hand = draft(state, seat, self.style, budget, self._rng(state, seat))
        return declaration(seat, hand, pledges(state, seat, self.style, hand))

    def _options(self, state: State, seat: str) -> list[ValuedDecree]:
        """The valued decrees. They are kept while the map stays the same, only to save time."""
        moment = (seat, state.month, state.regency)
        if self._cached:
            then, field, options = self._cached
            if then == moment and field.same_as(state.field):
                return options
        self._cached = moment, state.field.copy(), self.value_decrees(state, seat)
        return self._cached[2]

    def _rng(self, state: State, seat: str) -> Random:
        return Random(f"{self._salt} {seat} {state.month} {len(state.chronicle)}")


def found(state: State, seat: str, style: Style, rng: Random) -> Json:
    """A ready-made country's Aspects, under the seat's own name, with Stats for its decrees."""
    points = savings(state, list(style.favourites), state.rules.setup.stat_points)
    stats = {stat: points.count(stat) for stat in state.rules.setup.stats}
    aspects = naming.setup(state, seat, rng)["aspects"]
    return {"by": seat, "do": "setup", "stats": stats, "aspects": aspects}


def claim(state: State, seat: str, rng: Random) -> Claim:
    """Take a free Aspect for the seat's own country."""
    return Claim(seat, naming.new_aspect(state, seat, seat, rng))


def awaited(seen: Seen) -> State:
    """The game, if the seat must move. Rivals' sealed edicts in it are face down."""
    engine = seen.peek()
    state = state_of(engine)
    if seen.seat not in state.seats or seen.seat not in engine.awaiting:
        raise IllegalMove("This seat has no move to make now.")
    return state
