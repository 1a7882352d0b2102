"""A seat's defence orders while they are being written."""

from functools import cached_property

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
        self._scene, self._book, self._state = scene, book, book.state
        self.seat, self.key = seat, drafts.secret_key(scene, "orders", book.state.month, seat)
        self._held = scene.orders(seat).get(DEFENCE, {})
        self.open = scene.choice.get("orders") == seat
        self.prominent = bool(self._held) or scene.options.expects_absence
        """Whether it lies beside the cards. Where nobody is likely to be away, the menu has it."""

    @cached_property
    def asked(self) -> Questionnaire:
        options, held = self._scene.options, read(self._held)
        voice = self._book.voice(self.seat, options.players)
        asked = Questionnaire(self._state, self.seat, held, voice, may_wait=not options.schedule)
        return asked.answered(self._scene.drafts.get(self.key, {}) if self.open else {})

    @property
    def edit(self) -> Json:
        """The step of a press that gives the table these orders."""
        return {"by": self.seat, "do": "orders", DEFENCE: self.asked.orders.dump()}

    def too_few(self, allocated: Points) -> int | None:
        """The points that the seat's cards leave free, if the orders ask for more than that."""
        orders = self.asked.orders
        free = declaring.usable(self._state, self.seat, None, bystanders=False)
        declaring.deduct(free, allocated)
        own = sum(count for pool, count in free.items() if not pools.is_worlds(pool))
        sizes = (orders.defend, *orders.against.values())
        return own if any(isinstance(size, int) and size > own for size in sizes) else None

    def sealed_with(self, move: Json) -> list[Json]:
        """The steps of the press that seals this move, with the orders shown if none are held."""
        return [move, self.edit] if self.prominent and not self._held else [move]
