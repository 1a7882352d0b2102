"""A turn being worked out on a private copy of the game."""

from typing import Literal, cast, final

from msgspec.structs import replace

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.evaluate.routes import Routes, routes_of
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import economy, foresight, referee, units
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy, Summon
from crownlands.games.colonise.engine.state import Province, State

Motive = Literal[
    "found",
    "settle",
    "expand",
    "trek",
    "buy",
    "effect",
    "bonus",
    "unlock",
    "unlock unit",
    "victory",
    "feed",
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
    "stop",
    "storm",
    "block",
    "protect",
    "clear",
    "post",
    "end",
]
Reason = tuple[Motive, str, int]
"""Why a move was chosen, with the name and the figure that decided it, if any."""

Fork = tuple[str, str, str]
"""Names a decision within a turn."""


@final
class TurnPlan:
    """The moves chosen so far, and the state that they lead to.

    Here and in the planners, a list with an entry for each Province goes by `Province.index`.
    """

    def __init__(
        self,
        state: State,
        style: Style,
        likings: list[float] | None = None,
        detours: dict[Fork, int] | None = None,
    ) -> None:
        self.state = state
        self.rule_cache = rule_cache = rule_cache_of(state.rules)
        self.routes: Routes = routes_of(state.board)
        self.seat = state.turn
        self.stock = state.stocks[state.turn]
        self.style = style
        self.likings = [1.0] * len(state.places) if likings is None else likings
        """A factor just above 1 for each Province, which settles close choices."""
        self.moves: list[Move] = []
        self.reasons: list[Reason] = []
        self.detours = detours
        """For a search: the decisions at which to take a later option than the best."""
        self.forks: dict[Fork, int] = {}
        """For a search: how many options each decision had."""
        self.realm = state.realm(self.seat)
        self.estates = [
            rule_cache.survey(state, at) if at.owner else rule_cache.bare for at in state.places
        ]
        """Each Province as the turn began."""
        self.coveted: set[str] = set()
        """The terrains that the realm lacks, and needs in order to build or summon something."""
        self._starving: bool | None = None
        self.saving_for = ""
        """The victory for which the realm keeps goods back, if any."""
        self._opened = self._buys = 0
        self._orders: dict[tuple[str, str], int] = {}
        """Where each order since `open_orders` stands: among the purchases, or after them."""

    def play(self, move: Move, reason: Reason) -> None:
        referee.play(self.state, move)
        self.moves.append(move)
        self.reasons.append(reason)

    def buy(self, resource: str, count: int, reason: Reason) -> None:
        """Play a purchase, merging it with any like one since `open_orders`.

        Spending only uses things up, so an order may be brought forward once its goods are bought.
        """
        move = Buy(self.seat, resource, count)
        economy.buy(self.state, move)
        earlier = self._orders.get(("", resource))
        if earlier is None or not self._merge(self._opened + earlier, count):
            self._orders["", resource] = self._buys
            self.moves.insert(self._opened + self._buys, move)
            self.reasons.insert(self._opened + self._buys, reason)
            self._buys += 1

    def summon(self, home: Province, kind: str, count: int, reason: Reason) -> None:
        """The same for a summons."""
        move, first = Summon(self.seat, home.name, kind, count), self._opened + self._buys
        units.summon(self.state, move)
        earlier = self._orders.get((home.name, kind))
        if earlier is None or not self._merge(first + earlier, count):
            self._orders[home.name, kind] = len(self.moves) - first
            self.moves.append(move)
            self.reasons.append(reason)

    def _merge(self, index: int, more: int) -> bool:
        order = cast("Buy | Summon", self.moves[index])
        count = (order.count or 1) + more
        if count <= MAX_COUNT:
            self.moves[index] = replace(order, count=count)
        return count <= MAX_COUNT

    def open_orders(self) -> None:
        """Begin a run of spending at fixed prices, within which moves may be merged."""
        self._opened, self._buys = len(self.moves), 0
        self._orders.clear()

    def fork(self, options: int, kind: str, where: str = "", what: str = "") -> int:
        """Which of a decision's options to take, counting from the best."""
        if self.detours is None:
            return 0
        self.forks.setdefault((kind, where, what), options)
        return min(options - 1, self.detours.get((kind, where, what), 0))

    def starving(self) -> bool:
        """Whether troops will desert as the next turn begins. Ask only once spending is done."""
        if self._starving is None:
            self._starving = bool(foresight.shortfall(self.state, self.seat))
        return self._starving

    def strongholds(self) -> list[Province]:
        """Where units can be summoned now."""
        estates = self.estates
        return [at for at in self.realm if estates[at.index].summons and not at.siege]
