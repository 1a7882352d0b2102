"""The weights that a bot plays by. docs/maintainers/tuning-bots.md says how they are tuned."""

from dataclasses import astuple, dataclass
from typing import ClassVar, Final

NO_LIMIT: Final = 10**12


class _Tunable:
    """What the tuner must know of the weights. A compiled dataclass would take these for fields."""

    FIXED: ClassVar[tuple[str, ...]] = (
        *("whim", "latitude", "curiosity", "elbow_room", "caution"),
        *("search_latitude", "search_elbow_room", "habit", "certainty"),
    )
    """Those that the tuner leaves alone unless asked: variety, handicaps and the search's own."""
    RANGES: ClassVar[dict[str, tuple[float, float]]] = {
        "arms_share": (0.0, 1.0),
        "frontier": (-3.0, 3.0),
    }


@dataclass(frozen=True)
class Style(_Tunable):
    """What a bot cares about. The defaults are those of `normal`, and each float can be tuned."""

    whim: float = 0.1
    """The most by which a bot's seed raises its liking for a Province."""
    latitude: float = 0.2
    """The share of the best founding site's worth that it would give up for one that it likes."""
    elbow_room: float = -1.0
    """Provinces it would give up to found one border farther from its one rival, if close."""
    crowding: float = 1.0
    """The least `elbow_room` among several rivals."""
    curiosity: float = 1.5
    """How many times that `latitude` it has in choosing a faction."""
    kinship: float = 0.25
    """The share by which a site is worse for each border beyond two from the nearest ally."""
    contested: float = 0.5
    """What land counts for, in choosing a site, if a rival is just as near to it."""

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
    surfeit: float = 0.4
    """A resource is piling up when less than this share of its supply is wanted."""
    stronghold: float = 1.1
    """The worth of a second place to summon in, in turns of income."""
    outpost: float = 0.17
    """The worth of a place to summon in for each border that it saves, in turns of income."""
    fortify: float = 0.23
    """The worth of making a border Province slow to take, in turns of income."""
    bulwark: float = 0.57
    """The worth of a border Province that no army could besiege, in turns of income."""
    borderland: float = 2.0
    """Borders from a rival within which a Province needs defences."""
    raiders: float = 2.0
    """The troops against which it builds defences, when no rival has an army."""
    detachment: float = 0.5
    """The share of the strongest rival army that it expects on top of those."""
    exposure: float = 0.5
    """What a building of war counts for in a Province that could be attacked."""
    drill: float = 0.83
    """The worth of recruits that can march at once, in turns of income."""
    study: float = 0.38
    """How many of its best upgrades it expects a building that gives upgrades to earn."""
    backlog: float = 3.0
    """The buildings that must be waiting, to keep one upgrade a turn in use."""
    foresight: float = 0.5
    """The share of a later profit that it credits to the first step towards it."""
    novelty: float = 0.75
    """A troop is worth building for if it is this share as good a buy as the best at hand."""
    prowess: float = 2.0
    """What a point of strength that a building gives counts for, in points that troops give."""
    covet: float = 0.5
    """The worth of ground that it needs for a building or a unit, in turns of income a turn."""
    zeal: float = 0.5
    """The share that goods which it is saving for add to all that it wants."""
    race: float = 8.0
    """Turns for which it would save to meet a victory's buildings and stock."""
    sprint: float = 3.0
    """With so few of them left, it saves before it builds, settles or matches a rival."""
    treasure: float = 3.0
    """How many times as much defence is worth in a Province on which a victory rests."""
    savings: float = 3.4
    """Turns of income that are not spent on goods, except in an emergency."""
    nest_egg: float = 4.0
    """It saves as if its income were at least this."""
    first_works: float = 2.6
    """Constructions that come before troops and Settlers."""

    settlers: float = 0.4
    """How many may be on the road at once, to begin with."""
    sprawl: float = 0.078
    """How many more for each Province."""
    riches: float = 0.07
    """How many more for each that it could pay for."""
    opulence: float = 50.0
    """The most Settlers that `riches` counts."""
    leisure: float = 0.73
    """How many more for each border beyond `wariness` that keeps it from all rivals."""
    wariness: float = 4.3
    """Borders from a rival within which it does not feel at leisure."""
    frontier: float = -0.81
    """Borders that a Settler would walk to settle one border nearer to a rival, or if
    negative, farther off."""
    vigilance: float = 1.3
    """The share of nearby rival strength that is matched before it expands."""
    nerve: float = 0.46
    """The share of that strength without which no Settler is summoned."""
    reach: float = 2.0
    """Borders within which a rival army counts in full."""
    rival_savings: float = 4.0
    """Turns of income. A rival who has saved more is taken not to want troops for the rest."""
    overkill: float = 3.0
    """How many times its rivals' strength it wants before it stops summoning."""
    ramparts: float = 0.5
    """What a point of their Provinces' defence counts for in that strength."""
    dominance: float = 2.0
    """With this many times its rivals' land and strength, it builds no more."""
    breach: float = 2.0
    """The attack that it wants for each point of the best rival defence."""
    thrift: float = 0.3
    """A troop is passed over if it is less than this share as good a buy as the best."""
    bargain: float = 1.0
    """The strength for a turn of income at which a troop is worth having all the same."""
    shield: float = 0.16
    """The worth of a unit's point of defence, in points of strength."""
    haste: float = 0.3
    """The share by which a second border a turn raises a troop's worth, far from the front."""
    engine: float = 2.0
    """A troop with this many times the usual attack is bought for sieges, whatever its strength."""
    choice: float = 6.0
    """How much it prefers to summon where the best troops are allowed."""
    errand: float = 4.0
    """How much it prefers to summon one border nearer to where a victory is at stake."""
    service: float = 5.0
    """The turns of upkeep that it counts in a unit's price."""
    provisions: float = 4.0
    """The turns for which it must be able to feed a recruit."""
    rations: float = 1.0
    """The same, in an emergency."""
    hunger: float = 1.5
    """What a point of upkeep takes from a resource's supply, in judging how scarce that is."""
    siegecraft: float = 0.2
    """The worth of a point of attack while a rival has defences, in points of strength."""
    keenness: float = 0.01
    """The worth of a point of attack while no rival has defences."""
    muster: float = 1.0
    """How much it prefers to summon near the front, rather than near its main army."""
    hold: float = 2.0
    """How much it prefers to summon where that saves a threatened stronghold."""
    readiness: float = 1.0
    """How much it prefers to summon where troops can march at once."""
    sally: float = 1.0
    """How much more, for each troop of a rival army that they could then beat."""

    prize: float = 18.0
    """The worth of a bare Province, in troops."""
    inflation: float = 0.046
    """The share by which that rises for each point of strength in the main army."""
    keep: float = 0.56
    """What a place to summon in adds to a Province, in prizes."""
    development: float = 0.15
    """What each building level adds, in prizes."""
    guard: float = 0.69
    """The worth of holding the last stronghold against an army at its gates, in prizes."""
    sentry: float = 0.3
    """The worth of standing in any other threatened Province, in prizes."""
    patience: float = 0.44
    """The worth of beginning a siege that would take for ever, in prizes."""
    momentum: float = 0.5
    """What a siege under way is worth beyond its Province, in prizes, when one turn is left."""
    blood: float = 3.7
    """What a troop that falls counts for. The larger army wins without loss."""
    spoils: float = 0.5
    """How much more a rival's fallen troop counts for."""
    triumph: float = 1.5
    """The worth of any battle won."""
    greed: float = 0.54
    """The pull of a Province that an army could take, in prizes."""
    hunt: float = 1.1
    """The pull of a weaker army, for each of its troops."""
    quarry: float = 1.0
    """The pull that a weaker army has whatever its size."""
    corner: float = 1.7
    """The worth of leaving the largest rival army no way out, for each of its troops."""
    escape: float = 2.0
    """How steeply the worth of cornering falls with each way out that is left."""
    inertia: float = 0.069
    """What a march must gain."""
    rally: float = 2.2
    """The pull of the main army while it is outmatched, for each troop that could join it."""
    gather: float = 0.43
    """The same, while it is not outmatched."""
    homing: float = 0.5
    """The pull of a stronghold on a main army that is outmatched or idle, for each troop."""
    trust: float = 1.0
    """The share of the troops that could join an army this turn on which it counts."""
    lead: float = 0.76
    """What the main army keeps when it sends out raiders, as a share of the strongest rival."""
    vantage: float = 0.3
    """The worth of each point of strength that its ground gives a threatened army."""

    harvest: float = 0.25
    """What unowned land is worth for each good that its ground adds in a turn, in prizes."""
    detour: float = 2.5
    """Borders that a Settler would walk for land that is worth one prize more."""
    escort: float = 1.0
    """The worth of guarding a Settler's site, as a share of what that is worth beyond bare land."""
    land_rush: float = 10.0
    """How many more Settlers may be on the road when a share of the land is about to win."""
    venture: float = 0.05
    """What a garrison must pay for each troop that has to be raised against it, in prizes."""
    ambition: float = 2.0
    """What a Province adds if its own victory rests on it and is two turns off, in prizes."""
    spite: float = 2.0
    """The same for an enemy's victory. With none, it never blocks."""
    truce: float = 0.6
    """What other enemies' Provinces lose in worth when one is about to win, in prizes."""
    foreboding: float = 8.0
    """Turns within which a victory is near enough to be blocked or protected."""
    leeway: float = 2.0
    """The turns that it likes to have in hand when it sets out to block one."""
    watch: float = 3.0
    """Borders within which an enemy army threatens a Province that its victory rests on."""
    dash: float = 1.5
    """The worth of each border nearer to the Province that decides a victory, in prizes."""
    loyalty: float = 0.9
    """The worth of an ally's Province, as a share of its own."""
    solidarity: float = 0.3
    """What it adds to an enemy's Province that an ally is beside it, in prizes."""
    courtesy: float = 0.6
    """What unowned land loses in worth for being as near to an ally, in prizes."""

    search_latitude: float = 0.08
    """The `latitude` of a bot that searches."""
    search_elbow_room: float = -2.0
    """Its `elbow_room`."""
    habit: float = 0.03
    """The lead in the standing by which another plan must beat the one in hand."""
    certainty: float = 8.0
    """A lead in the standing that is as good as a win."""

    # The rest are handicaps and fixed ideas, which `normal` does not have.
    caution: float = 1.0
    """The share of a threat that it sees."""
    most_land: int = NO_LIMIT
    """Provinces beyond which it summons no Settler."""
    most_works: int = NO_LIMIT
    """Constructions under way at once."""
    troops_per_province: int = NO_LIMIT
    """The most troops that it keeps, for each of its Provinces."""
    arms_in_round: int = 0
    """Until then it summons troops only against an army at its borders."""
    invades_in_round: int = 0
    """Until then it keeps out of rivals' land."""
    raids: bool = True
    """Whether an army may split."""

    def __reduce__(self) -> tuple[object, ...]:
        return Style, astuple(self)
