"""The court's half of the table: NanoRegent's, with decrees and with no Holdings."""

from functools import cached_property
from typing import NamedTuple

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.countries import TEMPLATES, Template, ready_made
from crownlands.games.nanoregent.pages import screen as court
from crownlands.games.regency.engine import month
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.pages import annals
from crownlands.games.regency.pages.hand import Hand
from crownlands.games.regency.presentation.reference import CourtReference, Writ, state_of
from crownlands.web.views.scene import Scene

_COURTS = {
    "Envoys": ("annex", (0, 2, 0, 6), TEMPLATES[3]),
    "Merchants": ("windfall", (0, 5, 0, 3), TEMPLATES[1]),
    "Scholars": ("improve", (0, 0, 5, 3), TEMPLATES[4]),
    "Captains": ("levy", (5, 0, 0, 3), TEMPLATES[2]),
}


class Retinue(NamedTuple):
    """A ready-made court, and the decrees that it can pay for."""

    name: str
    picture: str
    move: Json
    writs: list[Writ]


class Court(court.Screen):
    hand_type = Hand
    state: State
    book: CourtReference
    voice: annals.Voice
    hand: Hand | None

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.book = CourtReference(state_of(scene.match.engine))
        self.voice = annals.Voice(scene, self.reader)

    def in_chronicle(self, **changes: object) -> str:
        """A Chronicle that has been opened over the desk stays open."""
        kept = {key: self.scene.choice.get(key) for key in ("turn", "panel")}
        return self.select(**kept, **changes)

    def cities(self, seat: str) -> int:
        return month.cities(self.state, seat)

    @cached_property
    def retinues(self) -> list[Retinue]:
        seat, found = self.charter.seat, []
        for name, (picture, stats, like) in _COURTS.items():
            made = ready_made(self.state, Template(seat, "", stats, like.holdings, like.aspects))
            del made["name"]
            writs = [w for w in self.book.writs.values() if made["stats"][w.stat] >= w.price]
            found.append(Retinue(name, picture, {"by": seat, "do": "setup", **made}, writs))
        return found

    @property
    def own_court(self) -> Json:
        """The charter's move. A country goes by its ruler's name."""
        return {key: value for key, value in self.charter.move.items() if key != "name"}
