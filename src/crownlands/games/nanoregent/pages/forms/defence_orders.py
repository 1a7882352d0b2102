"""A seat's defence orders while they are being written."""

from crownlands.core.orders import DEFENCE
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.defence.orders import read
from crownlands.games.nanoregent.defence.questions import Questionnaire
from crownlands.games.nanoregent.engine import declaring, pools
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.pages.forms import drafts
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.web.views.table.scene import Scene


class DefenceOrdersForm:
    """The orders that the table holds for a seat, with the changes that its draft makes."""

    def __init__(self, scene: Scene, seat: str, book: Reference) -> None:
        options, state = scene.options, book.state
        self.seat, self.key = seat, drafts.secret_key(scene, "orders", state.month, seat)
        self._state = state
        self._held = scene.orders(seat).get(DEFENCE, {})
        voice, fixed = book.voice(seat, options.players), options.schedule
        before = Questionnaire(state, seat, read(self._held), voice, may_wait=not fixed)
        self.open = scene.choice.get("orders") == seat
        self.asked = before.answered(scene.drafts.get(self.key, {}) if self.open else {})
        self.prominent = bool(options.online or options.timer or fixed or self._held)
        """Whether it lies beside the cards. Where nobody is likely to be away, the menu has it."""

    @property
    def edit(self) -> Json:
        """The step of a press that gives the table these orders."""
        return {"by": self.seat, "do": "orders", DEFENCE: self.asked.orders.dump()}

    def too_few(self, allocated: Points) -> int | None:
        """The points that the seat's cards leave free, if the orders ask for more than that."""
        free, orders = (
            declaring.usable(self._state, self.seat, None, bystanders=False),
            self.asked.orders,
        )
        declaring.deduct(free, allocated)
        own = sum(count for pool, count in free.items() if not pools.is_worlds(pool))
        sizes = (orders.defend, *orders.against.values())
        return own if any(isinstance(size, int) and size > own for size in sizes) else None

    def sealed_with(self, move: Json) -> list[Json]:
        """The steps of the press that seals this move, with the orders shown if none are held."""
        return [move, self.edit] if self.prominent and not self._held else [move]
