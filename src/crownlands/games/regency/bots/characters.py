"""The bots that differ from `normal` only in their Style."""

# Not compiled: menus read these classes' docstrings, which compiling drops.

from dataclasses import replace

from crownlands.games.colonise import bots as field
from crownlands.games.nanoregent import bots as court
from crownlands.games.regency.bots.normal import NormalBot

_NORMAL = NormalBot.style


class EasyBot(NormalBot):
    """Grows slowly, keeps a small army, and often leaves a card blank."""

    style = replace(_NORMAL, field=field.EasyBot.style, civic=0.0, poaches=False, idleness=0.5)


class Rusher(NormalBot):
    """Founds close by, levies troops and ambushes your armies."""

    style = replace(
        _NORMAL,
        field=field.Rusher.style,
        court=court.Rusher.style,
        levy=_NORMAL.levy * 1.2,
        ambush=_NORMAL.ambush * 1.4,
        favourites=("levy", "windfall", "sap"),
    )


class Builder(NormalBot):
    """Settles widely, and improves what it builds."""

    style = replace(
        _NORMAL,
        field=field.Builder.style,
        court=court.Builder.style,
        improve=_NORMAL.improve * 1.6,
        annex=_NORMAL.annex * 1.2,
        favourites=("levy", "improve", "windfall"),
    )


class Turtle(NormalBot):
    """Fortifies its borders, and keeps points back to foil your decrees."""

    style = replace(
        _NORMAL,
        field=field.Turtle.style,
        court=court.Turtle.style,
        point=_NORMAL.point * 1.4,
        hoard=_NORMAL.hoard + 2,
        favourites=("levy", "windfall", "improve"),
    )


class Diplomat(NormalBot):
    """Bribes your armies, and turns your Provinces against you."""

    style = replace(
        _NORMAL,
        court=court.Diplomat.style,
        bribe=_NORMAL.bribe * 1.6,
        incite=_NORMAL.incite * 1.5,
        favourites=("levy", "incite", "bribe"),
    )


class Passive(NormalBot):
    """Plays and defends as normal does, but never declares an edict."""

    style = replace(_NORMAL, idleness=1.0)
