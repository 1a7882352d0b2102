"""A turn being worked out on a private copy of the game."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec.structs import replace

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy, Summon
from crownlands.games.colonise.engine.state import Province, State

Motive = Literal[
    "found",
    "settle",
    "expand",
    "trek",
    "buy",
    "effect",
    "unlock",
    "garrison",
    "keep pace",
    "breach",
    "outgrow",
    "battle",
    "besiege",
    "join",
    "guard",
    "flee",
    "advance",
    "hunt",
    "rally",
    "return",
    "post",
    "end",
]
Reason = tuple[Motive, str, int]
"""Why a move was chosen, with the name and the figure that decided it, if any."""

Fork = tuple[str, ...]
"""Names a decision within a turn."""


class TurnPlan:
    """The moves chosen so far, and the state that they lead to."""

    def __init__(
        self,
        state: State,
        style: Style,
        liking: Callable[[str], float],
        detours: Mapping[Fork, int] | None = None,
    ) -> None:
        self.state = state
        self.rules = state.rules
        self.rule_cache = rule_cache_of(state.rules)
        self.seat = state.turn
        self.stock = state.stocks[state.turn]
        self.style = style
        self.liking = liking
        """A factor just above 1 for each Province, which settles close choices."""
        self.moves: list[Move] = []
        self.reasons: list[Reason] = []
        self.detours = detours
        """For a search: the decisions at which to take a later option than the best."""
        self.forks: dict[Fork, int] = {}
        """For a search: how many options each decision had."""
        self.realm = state.realm(self.seat)
        self.estates = {at.name: self.rule_cache.survey(at) for at in self.realm}
        """The realm's Provinces as the turn began."""
        self._apply = Colonise(state).apply
        self._opened = self._buys = 0

    def play(self, move: Move, reason: Reason) -> None:
        self._apply(move)
        self.moves.append(move)
        self.reasons.append(reason)

    def order(self, move: Buy | Summon, reason: Reason) -> None:
        """Play a purchase or a summons, merging it with any like one since `open_orders`.

        Spending only uses things up, so an order may be brought forward once its goods are bought.
        """
        self._apply(move)
        for index in range(self._opened, len(self.moves)):
            earlier = self.moves[index]
            if isinstance(earlier, type(move)) and replace(earlier, count=move.count) == move:
                count = (earlier.count or 1) + (move.count or 1)
                if count <= MAX_COUNT:
                    self.moves[index] = replace(move, count=count)
                    return
        index = len(self.moves)
        if isinstance(move, Buy):
            index = self._opened + self._buys
            self._buys += 1
        self.moves.insert(index, move)
        self.reasons.insert(index, reason)

    def open_orders(self) -> None:
        """Begin a run of spending at fixed prices, within which `order` may merge moves."""
        self._opened, self._buys = len(self.moves), 0

    def fork(self, options: int, *name: str) -> int:
        """Which of a decision's options to take, counting from the best."""
        if self.detours is None:
            return 0
        self.forks.setdefault(name, options)
        return min(options - 1, self.detours.get(name, 0))

    def strongholds(self) -> list[Province]:
        """Where units can be summoned now."""
        estates = self.estates
        return [at for at in self.realm if estates[at.name].summons and not at.siege]
