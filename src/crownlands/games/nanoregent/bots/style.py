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
    seed: float = 1.2
    """The worth of having an Aspect at all, since one can be grown at a profit."""
    floor: int = 8
    """Points of Stats and Aspects below which it fears a death spiral."""
    thrift: float = 0.6
    """The cost of falling below that floor, times the square of the shortfall."""
    spare_land: float = 1.5
    """The worth of one Territory with no City on it, which shields the Cities."""
    savings: float = 1.5
    """The worth beyond its score of each Resource towards a City that there is room for."""
    pride: float = 5.0
    """The worth of a City beyond its score and its income."""
    rivalry: float = 0.3
    """What its rivals' losses are worth against its own gains, while it is being neighbourly."""

    memory: int = 3
    """Months of the chronicle by which it judges a rival's habits."""
    wariness: float = 0.5
    """Attacks a month that it expects from rivals who have made none."""
    restraint: float = 6.0
    """The mean cost of picking on a rival who has lately neither attacked it nor gone all in."""
    zeal: float = 2.0
    """The worth of punishing a rival who kept nothing back from last month's attack."""
    caution: float = 0.08
    """The worth of a point kept out of one defence while more cards are still sealed."""
    nerve: float = 0.5
    """The least chance of success at which it attacks in earnest."""
    bluff: float = 0.12
    """The chance, each month, that it is in the mood for a feint."""
    spite: float = 0.08
    """The chance, each month, that it is in the mood for an embargo."""
    mood: float = 4.0
    """What it would give up to indulge either."""
    whim: float = 0.4
    """The most by which luck raises its liking for an edict."""
