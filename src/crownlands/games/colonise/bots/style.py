"""What a bot cares about. `benchmarks/bots/colonise_tuning.py` tunes the defaults."""

from dataclasses import dataclass

NO_LIMIT = 10**12


@dataclass(frozen=True, slots=True)
class Style:
    whim: float = 0.1
    """The most by which a bot's seed raises its liking for a Province."""
    latitude: float = 0.2
    """The share of the best founding site's worth that it would give up for one that it likes."""
    elbow_room: float = -1.0
    """Provinces it would give up to found one border farther from its one rival, if close."""

    horizon: float = 28.0
    """Turns within which a building must pay for itself."""
    arms_share: float = 0.55
    """Of all that it spends, the part that it expects to go on troops."""
    avarice: float = 4.8
    """How much more it wants a resource with which others can be bought."""
    plenty: float = 1.0
    """The income that is as good as having one of a resource in stock."""
    margin: float = 0.0097
    """The least profit for which it builds, in turns of income."""
    scarcity: float = 0.2
    """How steeply the worth of a resource rises as it runs short."""
    glut: float = 0.85
    """How steeply it falls as the resource piles up."""
    stronghold: float = 1.1
    """The worth of a second place to summon in, in turns of income."""
    outpost: float = 0.17
    """The worth of a place to summon in for each border that it saves, in turns of income."""
    fortify: float = 0.23
    """The worth of making a border Province slow to take, in turns of income."""
    bulwark: float = 0.57
    """The worth of a border Province that no army could besiege, in turns of income."""
    drill: float = 0.83
    """The worth of recruits that can march at once, in turns of income."""
    study: float = 0.38
    """How many of its best upgrades it expects a building that gives upgrades to earn."""
    savings: float = 3.4
    """Turns of income that are not spent on goods, except in an emergency."""
    first_works: float = 2.6
    """Constructions that come before troops and Settlers."""

    settlers: float = 0.4
    """How many may be on the road at once, to begin with."""
    sprawl: float = 0.078
    """How many more for each Province."""
    riches: float = 0.07
    """How many more for each that it could pay for."""
    leisure: float = 0.73
    """How many more for each border beyond `wariness` that keeps it from all rivals."""
    wariness: float = 4.3
    frontier: float = -0.81
    """Borders that a Settler would walk to settle one border nearer to a rival, or if
    negative, farther off."""
    vigilance: float = 1.3
    """The share of nearby rival strength that is matched before it expands."""
    nerve: float = 0.46
    """The share of that strength without which no Settler is summoned."""
    shield: float = 0.16
    """The worth of a unit's point of defence, in points of strength."""
    siegecraft: float = 0.2
    """The worth of a point of attack while a rival has defences, in points of strength."""
    muster: float = 1.0
    """How much it prefers to summon near the front, rather than near its main army."""
    hold: float = 2.0
    """How much it prefers to summon where that saves a threatened stronghold."""

    prize: float = 18.0
    """The worth of a bare Province, in troops."""
    inflation: float = 0.046
    """The share by which that rises for each point of strength in the main army."""
    keep: float = 0.56
    """What a place to summon in adds to a Province, in prizes."""
    guard: float = 0.69
    """The worth of holding the last stronghold against an army at its gates, in prizes."""
    sentry: float = 0.3
    """The worth of standing in any other threatened Province, in prizes."""
    patience: float = 0.44
    """The worth of beginning a siege that would take for ever, in prizes."""
    blood: float = 3.7
    """What a troop that falls counts for. The larger army wins without loss."""
    greed: float = 0.54
    """The pull of a Province that an army could take, in prizes."""
    hunt: float = 1.1
    """The pull of a weaker army, for each of its troops."""
    corner: float = 1.7
    """The worth of leaving the largest rival army no way out, for each of its troops."""
    inertia: float = 0.069
    """What a march must gain."""
    rally: float = 2.2
    """The pull of the main army while it is outmatched, for each troop that could join it."""
    gather: float = 0.43
    """The same, while it is not outmatched."""
    trust: float = 1.0
    """The share of the troops that could join an army this turn on which it counts."""
    lead: float = 0.76
    """What the main army keeps when it sends out raiders, as a share of the strongest rival."""

    # The rest are handicaps and fixed ideas, which `normal` does not have.
    caution: float = 1.0
    """The share of a threat that it sees."""
    most_land: int = NO_LIMIT
    """Provinces beyond which it summons no Settler."""
    most_works: int = NO_LIMIT
    """Constructions under way at once."""
    troops_per_province: int = NO_LIMIT
    arms_in_round: int = 0
    """Until then it summons troops only against an army at its borders."""
    invades_in_round: int = 0
    raids: bool = True
    """Whether an army may split."""
