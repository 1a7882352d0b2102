"""What a bot cares about."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    """Worth is counted in what a Stat point scores. All but score fades as the end draws near."""

    horizon: int = 8
    """Months that it looks ahead."""
    vigour: float = 0.3
    """The worth of a Stat point beyond its score, as something to spend."""
    aspect: float = 1.0
    """The worth of a point in one of its own Aspects."""
    floor: int = 7
    """Points of Stats and Aspects below which it fears a death spiral."""
    thrift: float = 2.5
    """The cost of each point below that floor."""
    spare_land: float = 1.0
    """The worth of one Territory with no City on it, which shields the Cities."""
    rivalry: float = 1.0
    """What its rivals' losses are worth, between them, against its own gains."""

    memory: int = 3
    """Months of the chronicle by which it judges a rival's habits."""
    wariness: float = 0.3
    """Attacks a month that it expects from rivals who have made none."""
    caution: float = 0.08
    """The worth of a point kept out of one defence while more cards are still sealed."""
    bluff: float = 0.15
    """The chance, each month, that it is in the mood for a feint."""
    spite: float = 0.15
    """The chance, each month, that it is in the mood for an embargo."""
    mood: float = 2.0
    """What it would give up to indulge either."""
    whim: float = 0.4
    """The most by which luck raises its liking for an edict."""
