"""Invented names for rulers, lands and Cities, in a tongue that fits each country."""

from collections.abc import Collection, Container, Iterator
from functools import lru_cache
from itertools import count, product
from typing import Literal, NamedTuple
from zlib import crc32

Kind = Literal["land", "city"]


class Tongue(NamedTuple):
    """The parts of one people's names. Each is a list with spaces between."""

    countries: str
    """How the names of the countries that speak it end."""
    stems: str
    lands: str
    cities: str
    kings: str
    queens: str
    titles: str
    """Pairs of a king's title and a queen's."""


TONGUES = (
    Tongue(
        "mere land shire wick ton ford ey",
        "Gull Salt Heron Amber Reed Tern Wrack Otter Plover Elver Cockle Withy Pendle Marl",
        "marsh sey wold combe fleet moor ness holme",
        "haven mouth wick port bridge minster",
        "Aldous Corwin Edric Osbert Wystan Leofric",
        "Maud Elswyth Edith Rowena Hawise Averil",
        "King Queen",
    ),
    Tongue(
        "enne ce aine elle ois gne ique",
        "Belle Clair Mont Val Roche Aube Sauve Beau Fonte Mire Haute Lor Noir Grise",
        "val lande mont champ bois rive combe pré",
        "ville court lieu fort chastel pont",
        "Aubin Thibault Gaspard Renaud Amaury Florent",
        "Odile Mahaut Sabine Perrine Aliénor Blanche",
        "Duke Duchess Prince Princess",
    ),
    Tongue(
        "ow stan ar an ai ak",
        "Kara Altan Sary Boro Temir Ulan Kyzyl Orda Baya Tolu Chaga Yeke Naran Jeti",
        "dala kum tau gol su bel nur tal",
        "kent balik saray kurgan bazar hot",
        "Torgul Batur Arslan Yesun Kadan Berke",
        "Sarnai Altani Oyuna Borte Ayla Tomris",
        "Khan Khatun",
    ),
    Tongue(
        "ia a o ino",
        "Monte Valle Campo Sera Bella Rocca Alta Fonte Luna Pietra Selva Casta Riva Terra",
        "nera lunga verde rossa fosca mara dora bruna",
        "vecchia porto forte nova torre sole",
        "Lucan Orsino Cosimo Taddeo Silvio Ottavio",
        "Livia Fiora Ginevra Isotta Marzia Viola",
        "Prince Princess Count Countess",
    ),
    Tongue(
        "aly os is us ene y",
        "Kalli Thermo Amphi Leuko Mega Chryso Argo Melo Oro Xantho Hiero Pyro Astra Ortho",
        "nesos thea doria ssia kampos lonia rhia chora",
        "polis pyle kastro limen dromos theon",
        "Theron Nikias Lysander Kleon Damon Evander",
        "Ianthe Thaleia Myrrine Phoibe Korinna Xanthe",
        "Archon Archon",
    ),
    Tongue(
        "hold burg heim berg mark stein",
        "Eisen Grau Falken Stein Kupfer Raben Hoch Tannen Silber Wolfs Erz Dorn Nebel Adler",
        "tal wald horn grat mark joch feld alm",
        "burg heim stadt tor hall furt",
        "Baldur Konrad Otmar Gerolt Dietmar Ulrich",
        "Hedwig Irmgard Adelheid Gisela Mechtild Walda",
        "Margrave Margravine",
    ),
    Tongue(
        "olde wyn eth och ish e",
        "Pen Tre Lan Ros Kil Inis Ard Glen Bryn Pol Men Dun Ker Aber",
        "varra morva garrow dhu wenna louarn teg vean",
        "brennan elowen cadoc maël oran senara",
        "Cadoc Brannoc Tudwal Gwion Madron Ronan",
        "Morwen Elowen Nolwenn Keyna Tegan Aveline",
        "Abbot Abbess",
    ),
    Tongue(
        "vard gard way en rk d",
        "Ulfs Skar Hrafn Vinter Bjarn Eld Frost Nord Sval Orm Jarn Ask Grim Hval",
        "dal fjell vang heid mark ey skog fjord",
        "vik borg havn stad sund kaup",
        "Eirik Halfdan Sverre Torvald Ketil Ragnvald",
        "Sigrun Astrid Ingrid Ragna Thyra Solveig",
        "Jarl Jarl",
    ),
)
_QUARTERS = ("", "Upper ", "Nether ", "Far ", "Little ", "Great ", "Old ", "New ")


def tongue_of(country: str, spoken: Collection[int]) -> int:
    """The tongue whose countries are named most alike, among those that are not yet `spoken`."""
    name = country.casefold()

    def likeness(index: int) -> tuple[bool, int, int]:
        endings = [len(end) for end in TONGUES[index].countries.split() if name.endswith(end)]
        return index not in spoken, max(endings, default=0), _lot(country, str(index))

    return max(range(len(TONGUES)), key=likeness)


def ruler_name(tongue: int, seed: str, taken: Container[str]) -> str:
    """A title and a name, such as "Queen Maud"."""
    parts = TONGUES[tongue]
    titles = parts.titles.split()
    names = [
        *map(" ".join, product(titles[::2], parts.kings.split())),
        *map(" ".join, product(titles[1::2], parts.queens.split())),
    ]
    names.sort(key=lambda name: _lot(seed, name))
    return next(name for name in _without_end(names, ("",)) if name not in taken)


def place_name(tongue: int, seed: str, kind: Kind, taken: Container[str]) -> str:
    names = _without_end(_places(tongue, seed, kind), _QUARTERS)
    return next(name for name in names if name not in taken)


@lru_cache(maxsize=64)
def _places(tongue: int, seed: str, kind: Kind) -> list[str]:
    """Every stem with every ending, in an order in which neighbours share neither."""
    parts = TONGUES[tongue]
    stems = sorted(parts.stems.split(), key=lambda stem: _lot(seed, stem))
    endings = (parts.lands if kind == "land" else parts.cities).split()
    endings.sort(key=lambda ending: _lot(seed, ending))
    if kind == "city":
        stems.reverse()
    pairs = (
        (stem, endings[(turn + place) % len(endings)])
        for turn in range(len(endings))
        for place, stem in enumerate(stems)
    )
    return [stem + end for stem, end in pairs if stem[-1] != end[0] and stem.lower() != end]


def _without_end(names: list[str], prefixes: tuple[str, ...]) -> Iterator[str]:
    for number in count(1):
        for prefix, name in product(prefixes, names):
            yield f"{prefix}{name}" if number == 1 else f"{prefix}{name} {number}"


def _lot(seed: str, part: str) -> int:
    """A number that looks random, and is the same in every process and release."""
    # A checksum is linear, so one pass would put the parts in much the same order for any seed.
    return crc32(str(crc32(f"{seed}/{part}".encode(errors="replace"))).encode())
