"""The bots that differ from `normal` only in their Style."""

# Not compiled: menus read a bot's docstring, and other code reads its class's `style`.

from dataclasses import replace

from crownlands.games.colonise.bots.normal import NormalBot

_NORMAL = NormalBot.style


class EasyBot(NormalBot):
    """Grows slowly, keeps a small army, and underrates yours."""

    style = replace(
        _NORMAL,
        elbow_room=3.0,
        sprawl=0.0,
        riches=0.0,
        leisure=0.0,
        most_works=2,
        drill=0.0,
        troops_per_province=1,
        invades_in_round=8,
        caution=0.6,
        raids=False,
        race=1.0,
        zeal=0.0,
        land_rush=0.0,
        leeway=0.0,
    )


class Rusher(NormalBot):
    """Founds close by, arms first and hunts your armies."""

    style = replace(
        _NORMAL, elbow_room=-3.0, horizon=20.0, first_works=2.0, vigilance=2.0, drill=1.5, hunt=2.0
    )


class Builder(NormalBot):
    """Settles widely and invests for the long run."""

    style = replace(_NORMAL, elbow_room=0.0, sprawl=0.22, horizon=45.0, first_works=5.0, study=0.6)


class Turtle(NormalBot):
    """Fortifies its borders and keeps its army together."""

    style = replace(_NORMAL, elbow_room=0.0, fortify=0.5, bulwark=3.0, sentry=0.4, lead=1.5)


class Rush(NormalBot):
    """Founds as near as it may, settles once, and puts all else into troops."""

    style = replace(_NORMAL, elbow_room=-5.0, latitude=0.05, most_land=2, savings=1.0)


class Pressure(NormalBot):
    """Settles three Provinces, and then arms and attacks without pause."""

    style = replace(_NORMAL, elbow_room=-1.0, most_land=4, nerve=0.0, savings=1.0)


class Racer(NormalBot):
    """Saves for any victory by buildings or stock, however far off, and stays at home."""

    style = replace(_NORMAL, elbow_room=3.0, race=60.0, sprint=6.0, zeal=1.0, vigilance=0.8)


class Sprawl(NormalBot):
    """Settles all the land that it can, as fast as it can."""

    style = replace(_NORMAL, elbow_room=1.0, settlers=3.0, sprawl=0.4, nerve=0.0, vigilance=0.6)


class Economy(NormalBot):
    """Settles and builds, and until round 10 arms only in defence."""

    style = replace(_NORMAL, elbow_room=3.0, settlers=2.0, arms_in_round=10, invades_in_round=10)
