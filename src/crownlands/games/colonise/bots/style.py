"""What a bot cares about."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    whim: float = 0.1
    """The most by which a bot's seed raises its liking for a Province."""
    latitude: float = 0.2
    """The share of the best founding site's worth that it would give up for one that it likes."""
    elbow_room: float = 1.0
    """Provinces it would give up to found one border farther from a close rival."""

    horizon: int = 7
    """Turns within which a building must pay for itself."""
    stronghold: float = 1.5
    """The worth of a second place to summon in, in turns of income."""
    fortify: float = 0.3
    """The worth of fortifying a border Province, in turns of income."""
    drill: float = 0.6
    """The worth of recruits that can march at once, in turns of income."""
    savings: int = 2
    """Turns of income that are not spent on goods, except in an emergency."""

    settlers: int = 2
    """How many may be on the road at once."""
    vigilance: float = 1.0
    """The share of nearby rival strength that is matched before anything is built."""
    nerve: float = 0.5
    """The share of that strength without which no Settler is summoned."""
    wariness: int = 2
    """A lone Province with a rival this many borders off sends out one Settler at a time."""

    prize: float = 6.0
    """The worth of a bare Province, in troops."""
    guard: float = 2.0
    """The worth of holding the last stronghold against an army at its gates, in prizes."""
    hunt: float = 1.0
    """The pull of a weaker army, for each of its troops."""
    rally: float = 2.0
    """The pull of the main army while it is outmatched, for each troop that could join it."""
    lead: float = 0.8
    """What the main army keeps when it sends out raiders, as a share of the strongest rival."""
