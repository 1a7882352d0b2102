"""The weights by which a bot chooses, which the lab's tuner can reach.

Worth is in turns of income, as it is for Colonise's bots. See docs/maintainers/tuning-bots.md.
"""

# Not compiled: the tuner reads its fields and their annotations.

from dataclasses import dataclass, replace
from typing import ClassVar

from crownlands.games.colonise.bots.style import Style as FieldStyle
from crownlands.games.nanoregent.bots.style import Style as CourtStyle
from crownlands.games.nanoregent.engine import renewing
from crownlands.games.regency.engine.ruleset import Rules


@dataclass(frozen=True, slots=True)
class DecreeWeights:
    """The factors in what a decree is worth. A "prize" is the worth of a Province."""

    fading: float = 4.0
    """Over so many last months, all but land ceases to matter."""
    last_land: float = 5.0
    """What a Province is worth in the last month, when land decides the game."""
    land_urgency: float = 1.5
    """Earlier, that is divided by the months left to this power."""
    bare_land: float = 0.3
    """What a Province is worth each turn besides its income, in troops."""
    retaken: float = 0.5
    """The share of a prize that is left if a rival could take it back."""

    victory: float = 15.0
    """The worth of all the way to a victory, or of a rival's, as `evaluate/race.py` measures it."""

    unfed: float = 0.4
    """The share of its worth that a levied troop keeps if the realm cannot feed it for long."""
    rescued: float = 0.8
    """The share of its worth that a levy keeps if outnumbered, when help can come first."""
    doomed: float = 0.1
    """The same, when none can."""
    held: float = 0.5
    """How much it credits a levy with of the troops and the Province that it saves."""
    massing: float = 0.25
    """How much more a levy is worth in a very large army."""
    large_army: float = 10.0
    """The troops in an army that gives half of that."""
    likely: float = 0.8
    """The chance that an ambush decides a battle, if the order of turns favours that."""
    unlikely: float = 0.2
    """The same, if it does not."""
    trap: float = 0.6
    """What a bribe is worth for each troop that can then be caught, in troops."""
    shield: float = 1.3
    """The same, for each of its own that the bribed army could have destroyed."""
    delay: float = 0.18
    """The same, for each that is only held up."""
    early_level: float = 0.5
    """The share of a level's yield that is gained, since a Library would give it in the end."""
    siege_prize: float = 0.1
    """What a turn cut from a siege is worth, in prizes."""
    siege_troop: float = 0.05
    """What it is worth besides for each besieger that it frees, in troops."""
    storm: float = 0.2
    """The worth of ending a siege before a stronger army can relieve it, in prizes."""
    decisive: float = 0.5
    """The worth of hastening a siege that would outlast the game or ends a realm, in prizes."""
    beyond: float = 0.05
    """What each free Province beside an annexed one adds, in prizes."""
    revolt: float = 0.5
    """The share of its own gain and the rival's loss that it credits to inciting."""

    RANGES: ClassVar[dict[str, tuple[float, float]]] = dict.fromkeys(
        ("retaken", "unfed", "rescued", "held", "likely", "early_level"), (0.0, 1.0)
    )


@dataclass(frozen=True, slots=True)
class CardWeights:
    """The factors by which a bot fills its cards. A "support" is an edict that wins points."""

    rival_allocated: float = 2.0
    """Points that a rival is expected to have on edicts of its own, and so not free to defend."""
    support: float = 0.5
    """Stat points that a card would gain if it held no decree, while there is an Aspect to use."""
    favourite: float = 0.5
    """What the first of its `favourites` is expected to be worth next month."""
    reserve: float = 4.0
    """Stat points that it keeps for defence, rather than make a likely edict certain."""
    slack: float = 3.0
    """A support is risked with so many points fewer than would make it certain."""
    poaching: float = 0.8
    """The chance that a support at a rival's expense succeeds."""
    growing_months: float = 3.0
    """It grows Aspects only while more months than this are left."""
    creating_months: float = 6.0
    """It creates one only while more months than this are left."""
    idle_growth: float = 0.5
    """What growing an Aspect counts for when it has points enough, or too little time."""
    harvests: float = 3.0
    """How many times it expects to increase a new Aspect."""

    RANGES: ClassVar[dict[str, tuple[float, float]]] = {"poaching": (0.0, 1.0)}


@dataclass(frozen=True, slots=True)
class AllianceWeights:
    """When a bot sabotages and pledges, under rules that allow those."""

    runaway: float = 1.4
    """It combines against a rival with so many times an even chance of winning."""
    pledged: float = 0.5
    """The share of its spare Stats that it pledges."""


@dataclass(frozen=True, slots=True)
class Style:
    """All of one bot's weights: on the map, in a contest, and for its decrees."""

    field: FieldStyle = FieldStyle()  # noqa: RUF009
    court: CourtStyle = CourtStyle()  # noqa: RUF009
    """How it opposes and presses."""
    decrees: DecreeWeights = DecreeWeights()
    cards: CardWeights = CardWeights()
    alliances: AllianceWeights = AllianceWeights()

    point: float = 0.18
    """What a Stat point is worth if it is kept for a later month."""
    last_use: float = 0.9
    """How much of the last month is no use to a point that is kept."""
    hoard: float = 4.0
    """Points beyond which more of them are worth ever less."""
    aspect: float = 0.55
    """What an Aspect point is worth, in Stat points."""
    civic: float = 3.0
    """The worth of a second Castle, for each point that it pays the court in a month."""
    tenure: float = 6.0
    """Turns of a Province's yield that owning it is worth."""

    levy: float = 1.0
    """This and the next seven scale what it thinks each decree is worth."""
    ambush: float = 1.4
    windfall: float = 1.4
    bribe: float = 1.0
    improve: float = 0.55
    sap: float = 0.75
    annex: float = 0.3
    incite: float = 1.0

    lead: float = 2.3
    """For `hard`: what a turn of income adds to the logarithm of a realm's odds."""
    trust: float = 5.0
    """For `hard`: how many simulations count for as much as the rule of thumb."""

    favourites: tuple[str, ...] = ("levy", "windfall", "sap", "incite")
    """The decrees for which it keeps points in hand, the dearest first."""
    poaches: bool = True
    """Whether it spends rivals' Aspects."""
    idleness: float = 0.0
    """The chance that it leaves a card blank."""

    FIXED: ClassVar[tuple[str, ...]] = (
        "field",
        "court",
        "alliances",
        "last_use",
        "lead",
        "trust",
        "idleness",
    )

    def in_field(self, rules: Rules) -> FieldStyle:
        """Its style on the map, where a second Castle is also a City (R4.2)."""
        monthly = min(2, renewing.monthly_income(rules.nanoregent)) * (rules.cities.max > 1)
        return replace(self.field, stronghold=self.field.stronghold + self.civic * monthly)
