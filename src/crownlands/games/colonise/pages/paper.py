"""Colonise on paper: the board, counters, realm sheets, a reference, cards and tracks."""

from collections.abc import Iterator
from typing import NamedTuple

from crownlands.core.prose import title
from crownlands.games.colonise.engine import founding, victories
from crownlands.games.colonise.engine.ruleset import Rules, Unit
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.games.colonise.presentation import teams, words
from crownlands.web.paper.board import board
from crownlands.web.paper.counters import PaperCounter, Tray, counters
from crownlands.web.paper.kit import FOOT, Kit, Paper, Part, Seat
from crownlands.web.views.rendering import macros_of

MOST_OF_A_KIND = 39
MOST_BUILDINGS = 600
MOST_GUARDS = 130
MOST_TURNS = 6
MANY_UNITS = 12
_TROOPS = (1, 1, 1, 1, 1, 1, 2, 2, 2, 5, 5, 10)
_FEW_TROOPS = (1, 1, 2, 5)
_OTHERS = (1, 1, 1, 1)
_SINGLE_GUARDS = 5
"""How many of a kind in a garrison have a counter each, so that losses can be taken off."""
_HEAD, _ALLEGIANCE, _TRACK, _ROW = 66, 9, 32, 8
"""Millimetres on a realm sheet: headings, faction and team, a resource's track, a ledger's row."""


class RealmSheet(NamedTuple):
    """One seat's sheet."""

    seat: Seat
    stock: dict[str, int]
    """What it has once it is founded, but for its faction's goods."""
    team: int
    allies: list[Seat]


def _denominations(rules: Rules, unit: Unit) -> list[int]:
    many = len(rules.units) > MANY_UNITS
    if unit.role == "troop":
        return [n for n in (_FEW_TROOPS if many else _TROOPS) if n <= (unit.limit or n)]
    return list(_OTHERS[: unit.limit or None])


def _forces(book: IllustratedReference, seat: Seat, flags: int) -> Tray:
    units = [
        PaperCounter(title(kind), book.unit_icons[kind], seat.arms, str(count) if count > 1 else "")
        for kind, unit in book.rules.units.items()
        for count in _denominations(book.rules, unit)
    ]
    return Tray(
        seat.name or seat.arms.blazon,
        f"Arms mark your Provinces{' and claims' * book.uses.victories}. "
        "A figure stands for so many units.",
        [PaperCounter("", owner=seat.arms)] * flags + units,
    )


def _garrisons(book: IllustratedReference, start: State) -> Tray:
    guards = [
        PaperCounter(title(kind), book.unit_icons[kind], figure=str(size) if size > 1 else "")
        for place in start.places
        for kind, count in (place.garrison or {}).items()
        for size in [max(1, count - _SINGLE_GUARDS), *[1] * min(count - 1, _SINGLE_GUARDS)]
    ]
    return Tray("Garrisons", "Set them out where the board names them.", guards[:MOST_GUARDS])


def _buildings(book: IllustratedReference, provinces: int, seats: int) -> Tray:
    kinds = book.rules.buildings
    copies = min(provinces, MOST_BUILDINGS // len(kinds))
    return Tray(
        "Buildings",
        "Turn a counter until its level is upright, at the top left."
        + " Above 4, add a second." * any(each.max_level > 4 for each in kinds.values()),
        [
            PaperCounter(title(kind), book.building_icons[kind], levels=levels if levels > 1 else 0)
            for kind, levels in ((kind, min(each.max_level, 4)) for kind, each in kinds.items())
            # A realm that loses a limited building to a rival may raise another.
            for _ in range(min(copies, kinds[kind].limit * (seats + 1) or copies))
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


def _trays(kit: Kit, book: IllustratedReference, start: State) -> Iterator[Tray]:
    provinces = min(len(start.places), MOST_OF_A_KIND)
    tracks = sum(2 if victory.share else 1 for victory in book.rules.victory.values())
    for seat in kit.seats:
        yield _forces(book, seat, provinces + min(tracks, MOST_OF_A_KIND))
    yield _garrisons(book, start)
    yield _markers(book, len(kit.seats))
    yield _buildings(book, provinces, len(kit.seats))


def _realms(kit: Kit, start: State) -> Iterator[RealmSheet]:
    rules, seats = start.rules, dict(zip(start.seats, kit.seats, strict=True))
    for earlier, (name, seat) in enumerate(seats.items()):
        bonus, team = founding.late_bonus(rules, earlier), start.team(name)
        stock = {n: have + bonus.get(n, 0) for n, have in rules.start.items()}
        allies = [seats[other] for other in team if other != name]
        yield RealmSheet(seat, stock, teams.number(start, name), allies)


def _new_game(kit: Kit, rules: Rules) -> State:
    """The game that the kit is for, before anyone founds."""
    assert kit.board is not None
    start = State.blank(rules, kit.board, tuple(f"seat {n}" for n in range(len(kit.seats))))
    founding.post_garrisons(start)
    return start


def _extras(kit: Kit, book: IllustratedReference, start: State) -> Iterator[Part]:
    """The parts that only some rulesets need."""
    draw = macros_of("colonise/paper_extras.html", LONGEST_TRACK=MOST_OF_A_KIND)
    terrains = {place.terrain for place in start.places} & book.terrains.keys()
    if terrains or book.other_bonuses:
        yield Part("key", "Key", lambda: draw.key(kit, book, terrains))
    if book.factions:
        yield Part("factions", "Faction cards", lambda: draw.factions(kit, book))
    if book.victories:
        shares = {
            name: goal.need
            for name in book.victories
            for goal in victories.progress(start, start.seats[0], name)
            if goal.key == "share"
        }
        yield Part("victories", "Victory tracks", lambda: draw.victories(kit, book, shares))


def field_parts(kit: Kit, book: IllustratedReference) -> list[Part]:
    """Any key, cards and tracks, then the board, the counters and the realm sheets."""
    start = _new_game(kit, book.rules)
    head = _HEAD + _ALLEGIANCE * (book.uses.factions or book.uses.teams)
    rows = (kit.size.height - FOOT - head - _TRACK * len(book.resources)) // _ROW
    realms = macros_of("colonise/paper.html").realms
    notes = {
        at.name: [f"Garrison: {words.party(at.garrison)}"] for at in start.places if at.garrison
    }
    return [
        *_extras(kit, book, start),
        board(kit, notes),
        counters(kit, _trays(kit, book, start)),
        Part("realms", "Realm sheets", lambda: realms(kit, book, _realms(kit, start), rows)),
    ]


def _parts(kit: Kit) -> list[Part]:
    book = IllustratedReference.of(kit.engine)
    reference = macros_of("colonise/paper.html").reference
    return [Part("reference", "Reference", lambda: reference(kit, book)), *field_parts(kit, book)]


PAPER = Paper(
    "Colonise is by Chris Richardson. This kit is from Crownlands.",
    _parts,
    ["colonise/paper/realms.css", "colonise/paper/extras.css"],
)
