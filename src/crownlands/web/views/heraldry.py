"""The coats of arms that tell seats apart, by outline or by emblem as well as by colour."""

from typing import NamedTuple

from crownlands.tables.options import Options, arms_of

SEAT_NAMES = ("Rowan", "Halcyon", "Linden", "Gareth", "Corvin", "Maud", "Tancred", "Wren")
"""Names to offer for seats, one for each of the arms."""


class Arms(NamedTuple):
    """One seat's colour and emblem. `shield` and `charge` are SVG paths in a box of 40 by 44."""

    tincture: str
    blazon: str
    shield: str
    charge: str


ARMS = (
    Arms(
        "gules",
        "Red shield with a chevron",
        "M3 3h34v16c0 12-8 19-17 23C11 38 3 31 3 19z",
        "M20 12l14 14-3.5 5.5L20 21 9.5 31.5 6 26zM11 7l3 4-3 4-3-4zM29 7l3 4-3 4-3-4z"
        "M20 28l3 4-3 4-3-4z",
    ),
    Arms(
        "azure",
        "Blue roundel with a star",
        "M20 3a19 19 0 1 0 .01 0z",
        "M20 7l2.5 9.5 6-3-3 6L35 22l-9.5 2.5 3 6-6-3L20 37l-2.5-9.5-6 3 3-6L5 22l9.5-2.5-3-6 6 3z",
    ),
    Arms(
        "vert",
        "Green banner with a trefoil",
        "M5 2h30v40l-15-7-15 7z",
        "M20 6c6 6 5 10 2 14 3-6 11-5 9 1-1 3-5 4-9 2l2 8-4-2-4 2 2-8c-4 2-8 1-9-2-2-6 6-7 9-1"
        "-3-4-4-8 2-14z",
    ),
    Arms(
        "purpure",
        "Purple lozenge with a crescent",
        "M20 1l19 21-19 21L1 22z",
        "M15 14a9.5 9.5 0 1 0 10 0 7 7 0 1 1-10 0z",
    ),
    Arms(
        "tenne",
        "Orange hexagon with a tower",
        "M20 1l18 10v22L20 43 2 33V11z",
        "M12 10h4v3h2v-3h4v3h2v-3h4v7l-2 2v11l2 3h-6v-5a2 2 0 0 0-4 0v5h-6l2-3V19l-2-2z",
    ),
    Arms(
        "sable",
        "Black square with a saltire",
        "M3 5h34v34H3z",
        "M11 9l9 9 9-9 4 4-9 9 9 9-4 4-9-9-9 9-4-4 9-9-9-9z",
    ),
    Arms(
        "celeste",
        "Teal arch with waves",
        "M4 41V19a16 16 0 0 1 32 0v22z",
        "M9 16q3-4 5.5 0t5.5 0 5.5 0 5.5 0v4q-3 4-5.5 0t-5.5 0-5.5 0T9 20z"
        "M9 24q3-4 5.5 0t5.5 0 5.5 0 5.5 0v4q-3 4-5.5 0t-5.5 0-5.5 0T9 28z"
        "M9 32q3-4 5.5 0t5.5 0 5.5 0 5.5 0v4q-3 4-5.5 0t-5.5 0-5.5 0T9 36z",
    ),
    Arms(
        "murrey",
        "Mulberry pennant with three rings",
        "M1 4h38L20 43z",
        "M14 8a4.5 4.5 0 1 0 .01 0zM26 8a4.5 4.5 0 1 0 .01 0zM20 19a4.5 4.5 0 1 0 .01 0z",
    ),
)


def arms_by_seat(seats: tuple[str, ...], options: Options) -> dict[str, Arms]:
    """The arms that each seat of a table bears. Beyond eight seats, they repeat."""
    return {seat: ARMS[n % len(ARMS)] for seat, n in arms_of(seats, options).items()}
