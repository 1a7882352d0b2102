"""Colonise on paper: the board, counters, realm sheets and a reference."""

from collections.abc import Iterator
from typing import NamedTuple

from crownlands.core.prose import title
from crownlands.games.colonise.engine.founding import late_bonus
from crownlands.games.colonise.engine.ruleset import Rules, Unit
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.web.paper.board import board
from crownlands.web.paper.counters import PaperCounter, Tray, counters
from crownlands.web.paper.kit import FOOT, Kit, Paper, Part, Seat
from crownlands.web.views.rendering import macros_of

MOST_OF_A_KIND = 39
MOST_BUILDINGS = 600
MOST_TURNS = 6
MANY_UNITS = 12
_TROOPS = (1, 1, 1, 1, 1, 1, 2, 2, 2, 5, 5, 10)
_FEW_TROOPS = (1, 1, 2, 5)
_OTHERS = (1, 1, 1, 1)
_HEAD, _TRACK, _ROW = 66, 32, 8
"""Millimetres on a realm sheet: its headings, a resource's track and a row of its ledger."""


class RealmSheet(NamedTuple):
    """One seat's sheet."""

    seat: Seat
    stock: dict[str, int]
    """What it has once it is founded."""


def _denominations(rules: Rules, unit: Unit) -> list[int]:
    many = len(rules.units) > MANY_UNITS
    if unit.role == "troop":
        return [n for n in (_FEW_TROOPS if many else _TROOPS) if n <= (unit.limit or n)]
    return list(_OTHERS[: unit.limit or None])


def _forces(book: IllustratedReference, seat: Seat, provinces: int) -> Tray:
    units = [
        PaperCounter(title(kind), book.unit_icons[kind], seat.arms, str(count) if count > 1 else "")
        for kind, unit in book.rules.units.items()
        for count in _denominations(book.rules, unit)
    ]
    return Tray(
        seat.name or seat.arms.blazon,
        "Arms mark your Provinces. A figure stands for so many units.",
        [PaperCounter("", owner=seat.arms)] * provinces + units,
    )


def _buildings(book: IllustratedReference, provinces: int) -> Tray:
    kinds = book.rules.buildings
    copies = min(provinces, MOST_BUILDINGS // len(kinds))
    return Tray(
        "Buildings",
        "Turn a counter until its level is upright, at the top left."
        + " Above 4, add a second." * any(each.max_level > 4 for each in kinds.values()),
        [
            PaperCounter(title(kind), book.building_icons[kind], levels=levels if levels > 1 else 0)
            for kind, levels in ((kind, min(each.max_level, 4)) for kind, each in kinds.items())
            for _ in range(copies)
        ],
    )


def _markers(book: IllustratedReference, seats: int) -> Tray:
    rules = book.rules
    building = min(max(each.turns for each in rules.buildings.values()), MOST_TURNS)
    siege = min(max(rules.siege.fortified_turns, rules.siege.open_turns, 1), MOST_TURNS)
    stocks = [PaperCounter(title(name), book.resource_icons[name]) for name in book.resources]
    works = [PaperCounter("To build", "hourglass", figure=str(n + 1)) for n in range(building)]
    sieges = [PaperCounter("Siege", "flame", figure=str(n)) for n in range(siege)]
    copies = [(stocks, 2 * seats), (works[:1], 8), (works[1:], 4), (sieges, 3)]
    return Tray(
        "Markers",
        "Two of each resource for a realm sheet; turns left to build; turns that a siege has held.",
        [each for kinds, count in copies for each in kinds for _ in range(count)],
    )


def _trays(kit: Kit, book: IllustratedReference) -> Iterator[Tray]:
    assert kit.board is not None
    provinces = min(len(kit.board.provinces), MOST_OF_A_KIND)
    for seat in kit.seats:
        yield _forces(book, seat, provinces)
    yield _markers(book, len(kit.seats))
    yield _buildings(book, provinces)


def _realms(kit: Kit, rules: Rules) -> Iterator[RealmSheet]:
    for earlier, seat in enumerate(kit.seats):
        bonus = late_bonus(rules, earlier)
        yield RealmSheet(seat, {n: have + bonus.get(n, 0) for n, have in rules.start.items()})


def field_parts(kit: Kit, book: IllustratedReference) -> list[Part]:
    """The board, the counters and the realm sheets."""
    rows = (kit.size.height - FOOT - _HEAD - _TRACK * len(book.resources)) // _ROW
    realms = macros_of("colonise/paper.html").realms
    return [
        board(kit),
        counters(kit, _trays(kit, book)),
        Part("realms", "Realm sheets", lambda: realms(kit, book, _realms(kit, book.rules), rows)),
    ]


def _parts(kit: Kit) -> list[Part]:
    book = IllustratedReference.of(kit.engine)
    reference = macros_of("colonise/paper.html").reference
    return [Part("reference", "Reference", lambda: reference(kit, book)), *field_parts(kit, book)]


PAPER = Paper(
    "Colonise is by Chris Richardson. This kit is from Crownlands.",
    _parts,
    ["colonise/paper/realms.css"],
)
