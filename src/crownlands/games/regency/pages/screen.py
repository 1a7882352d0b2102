"""The whole table at one moment: the map, with the court or the field's orders beside it."""

from functools import cached_property
from typing import NamedTuple

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.settling import FACES
from crownlands.games.regency.engine.month import is_of_court
from crownlands.games.regency.pages.court import CourtScreen
from crownlands.games.regency.pages.field import FieldScreen
from crownlands.games.regency.pages.forms import CardForm
from crownlands.web.views.table.scene import Scene
from crownlands.web.views.table.timeline import FaceCounts


class DecreeMark(NamedTuple):
    """A decree on the map. Its `result` is "sealed" or "revealed" until it has one."""

    by: str
    outcome: str
    province: str
    result: str


class Screen:
    """Holds one screen of each game, and decides which of them is on show."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.court = court = CourtScreen(scene)
        self.court_shown = court.state.at_court or court.stage in ("contest", "event")
        """Whether the court is on show. Its last edict is, although the round has begun."""
        self.field = FieldScreen(
            scene, court.visitor.select(tell=None), playing=not self.court_shown
        )
        self.reading = self.field.choice.panel == "log" or "tell" in scene.choice
        """Whether the chronicle is open, to be read or written in."""
        card_open = self.field.choice.panel in ("realms", "income") or bool(self.field.orders)
        looking = self.reading or card_open
        self.shows_cards = self.court_shown and not looking
        self.offers_site = self.field.founding and not (looking or self.field.state.rules.factions)
        """Whether one press founds the realm. A faction is chosen on Colonise's own card."""
        if self.court_shown:
            self.field.seat = court.focus
        elif self.offers_site:
            self.field.highlight = site = self.field.good_site
            self.field.frame = [self.field.map_svg.centres[site]]
        self.map_svg = self.field.map_svg

    @cached_property
    def aiming(self) -> CardForm | None:
        """The open card, if it is a decree that takes a Province."""
        hand = self.court.hand
        card = hand.shown if hand and hand.open and self.shows_cards else None
        return card if card and card.decree and card.decree.needs else None

    @cached_property
    def targets(self) -> dict[str, Json]:
        """For each Province that the open card may be aimed at, what a tap there writes."""
        card = self.aiming
        if card is None:
            return {}
        chosen = [card.aim] if card.aim in card.aims else []
        return {aim.province: card.patch_to(aim) for aim in [*card.aims[::-1], *chosen] if aim}

    @cached_property
    def marks(self) -> list[DecreeMark]:
        """The decree on the table, or else those secret ones that this page may show."""
        court = self.court
        if court.contest is not None:
            settled = court.contest.settled
            result = settled["entry"]["result"] if settled else "revealed"
            return self._marks(court.contest.by, [court.contest.edict], result)
        hands: dict[str, list[Json]] = dict(self.scene.seen.view.get("edicts", {}))
        if court.hand and court.hand.open:
            hands[court.hand.seat] = [card.fields for card in court.hand.written]
        known = [seat for seat in hands if court.visitor.is_gm or seat in court.visitor.own]
        return [mark for seat in known for mark in self._marks(seat, hands[seat], "sealed")]

    def _marks(self, seat: str, edicts: list[Json], result: str) -> list[DecreeMark]:
        """A revealed decree that names no Province plays out over its declarer's whole realm."""
        realm = [] if result == "sealed" else [at.name for at in self.field.state.realm(seat)]
        return [
            DecreeMark(seat, edict["outcome"], province, result)
            for edict in edicts
            if edict["outcome"] in self.court.book.decrees
            for province in ([edict["province"]] if "province" in edict else realm)
        ]

    @cached_property
    def marked(self) -> list[str]:
        """The Provinces that the court's business is about just now."""
        if self.court.contest is not None:
            return [mark.province for mark in self.marks]
        return [self.aiming.aim.province] if self.aiming and self.aiming.aim else []

    @cached_property
    def frame(self) -> list[tuple[int, int]]:
        if self.field.orders:
            return self.field.frame
        if self.court.stage == "setup":
            return [(self.map_svg.width // 2, self.map_svg.height // 2)]
        realm = self.field.state.realm(self.court.focus) if self.court.hand else []
        capital = sorted(realm, key=lambda province: -len(province.buildings))[:1]
        names = self.marked or list(self.targets) or [province.name for province in capital]
        return [self.map_svg.centres[name] for name in names]

    @cached_property
    def fate_dice(self) -> FaceCounts:
        return self.scene.timeline.face_counts(FACES, lambda events: is_of_court(events[0]))
