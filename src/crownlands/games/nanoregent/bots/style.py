"""What a bot cares about. Worth is counted in what a Stat point scores."""

from dataclasses import dataclass, replace

HORIZON = 12
"""Months that a bot looks ahead."""


@dataclass(frozen=True, slots=True)
class Weights:
    """What matters besides score, which fades as the end draws near. Self-play sets these."""

    vigour: float
    """The worth of a Stat point beyond its score, as something to spend."""
    aspect: float
    """The worth of a point in one of its own Aspects."""
    seed: float
    """The worth of having an Aspect at all, since one can be grown at a profit."""
    thrift: float
    """The cost of running short of points, times the square of the shortfall."""
    spare_land: float
    """The worth of one Territory with no City on it, which shields the Cities."""
    savings: float
    """The share of a City's profit that it credits to the Resources saved for it."""
    pride: float
    """The worth of a City beyond its score and its income."""
    harvest: float
    """What an Aspect point is worth besides, while rivals leave each other alone."""
    attrition: float
    """What any point is worth besides, when every rival is at war."""
    envy: float
    """The share of its Holdings that it then expects to lose, at a large table."""
    wariness: float
    """Attacks a month that it expects from rivals who have made none."""
    caution: float
    """The worth of a point kept out of one defence while more cards are still sealed."""


DUEL = Weights(
    vigour=0.43,
    aspect=0.62,
    seed=0.1,
    thrift=0.07,
    spare_land=4.5,
    savings=0.75,
    pride=2.0,
    harvest=0.3,
    attrition=0.2,
    envy=0.0,
    wariness=0.75,
    caution=0.1,
)
RACE = replace(
    DUEL, vigour=0.5, aspect=0.48, seed=0.2, thrift=0.04, savings=1.05, pride=2.4, harvest=0.2
)
TABLE = Weights(
    vigour=0.5,
    aspect=0.5,
    seed=0.4,
    thrift=0.18,
    spare_land=1.7,
    savings=0.85,
    pride=3.5,
    harvest=0.6,
    attrition=0.8,
    envy=0.3,
    wariness=0.5,
    caution=0.08,
)


@dataclass(frozen=True, slots=True)
class Style:
    duel: Weights = DUEL
    table: Weights = TABLE
    """For three seats or more."""
    race: Weights = RACE
    """For any number of seats, under rules by which land cannot be lost."""

    rivalry: float = 0.3
    """What its rivals' losses are worth against its own gains, while it is being neighbourly."""
    restraint: float = 8.0
    """The mean cost of picking on a rival who has not gone all in; half that if it attacked."""
    zeal: float = 2.0
    """The worth of punishing a rival who kept nothing back from last month's attack."""
    ardour: float = 0.0
    """Its liking for any invasion or raid."""
    industry: float = 0.0
    """Its liking for Resources and Cities."""
    guile: float = 0.0
    """Its liking for turning a rival's Aspects into Stats of its own."""
    vigilance: float = 1.0
    """How much more than it is worth it values a reserve."""
    modesty: float = 4.0
    """What it would give not to be seen with no reserve, which invites a whole table to attack."""
    bluff: float = 0.08
    """The chance, each month, that it is in the mood for a feint."""
    spite: float = 0.05
    """The chance, each month, that it is in the mood for an embargo."""
    mood: float = 4.5
    """What it would give up to indulge either."""
    whim: float = 0.4
    """The most by which luck raises its liking for an edict."""
