"""The weights by which a bot chooses, which the lab's tuner can reach.

Worth is counted in what a Stat point scores. See docs/maintainers/tuning-bots.md.
"""

# Not compiled: the tuner reads and replaces its dataclasses' fields.

from dataclasses import dataclass
from typing import ClassVar, Final

HORIZON: Final = 12
"""Months that a bot looks ahead."""


@dataclass(frozen=True, slots=True)
class Weights:
    """What matters besides score at one kind of table; by default, a duel.

    It all fades as the end draws near.
    """

    vigour: float = 0.43
    """The worth of a Stat point beyond its score, as something to spend."""
    aspect: float = 0.62
    """The worth of a point in one of its own Aspects."""
    seed: float = 0.1
    """The worth of having an Aspect at all, since one can be grown at a profit."""
    thrift: float = 0.07
    """The cost of running short of points, times the square of the shortfall."""
    spare_land: float = 4.5
    """The worth of one Territory with no City on it, which shields the Cities."""
    savings: float = 0.75
    """The share of a City's profit that it credits to the Resources saved for it."""
    pride: float = 2.0
    """The worth of a City beyond its score and its income."""
    harvest: float = 0.3
    """What an Aspect point is worth besides, while rivals leave each other alone."""
    attrition: float = 0.2
    """What any point is worth besides, when every rival is at war."""
    envy: float = 0.0
    """The share of its Holdings that it then expects to lose, at a large table."""
    wariness: float = 0.75
    """Attacks a month that it expects from rivals who have made none."""
    caution: float = 0.1
    """The worth of a point kept out of one defence while more cards are still sealed."""


RACE = Weights(vigour=0.5, aspect=0.48, seed=0.2, thrift=0.04, savings=1.05, pride=2.4, harvest=0.2)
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
SOCIETY = Weights(
    vigour=0.5,
    aspect=0.5,
    seed=0.3,
    thrift=0.18,
    spare_land=2.8,
    savings=0.95,
    pride=3.2,
    harvest=0.3,
    attrition=0.9,
    envy=0.25,
    wariness=0.75,
    caution=0.07,
)


@dataclass(frozen=True, slots=True)
class Valuation:
    """The factors in a country's worth that are the same at every kind of table."""

    fading: float = 3.0
    """Over so many last months, all but score ceases to matter."""
    two_spare: float = 1.6
    """How well two spare Territory shield the Cities, against one."""
    three_spare: float = 1.8
    """The same for three or more."""
    seed_harvest: float = 2.0
    """For how many points of `harvest` the first Aspect point counts."""
    seed_kept: float = 0.5
    """The worth above which a last Aspect point is kept to grow from."""
    aspect_use: float = 2.0
    """Aspect points that it expects to spend on each card. More are worth nothing."""
    needed_edicts: float = 2.0
    """It is short of points when it cannot make so many edicts certain."""
    city_delay: float = 2.0
    """Months of income that a City misses while its Resources are being saved."""
    landless_savings: float = 0.5
    """What such savings count for while there is no Territory to build on."""
    leader_focus: float = 2.0
    """A rival's gains count against it by this power of the rival's worth."""
    invader_gain: float = 0.5
    """How much of an invader's gain it adds to its own loss when it sizes a reserve."""
    commons_spent: float = 1.5
    """The points of the world's Aspects that it expects each earlier edict of the month to burn."""
    spare_stat: float = 0.05
    """In a race, the worth of a Stat point that is not spent before it must be."""


@dataclass(frozen=True, slots=True)
class RivalGuesses:
    """What a bot assumes of its rivals, where the chronicle does not tell."""

    first_calm: float = 0.5
    """The share of rivals that it takes to be peaceful in the first month."""
    lull: float = 1.4
    """It expects only this, less the share of peaceful rivals, of its `wariness`."""
    reserve: float = 0.5
    """The share of its Stats and Holdings that a stranger holds back."""
    attack: float = 0.5
    """The share of all the points within its reach with which a stranger attacks."""
    all_in: float = 0.125
    """An attacker who kept one point and this share of the rest, or less, went all in."""
    idle_aspects: float = 0.5
    """The share of the Aspect points that an attack leaves, with which a rival defends."""
    other_points: float = 2.0
    """The points of an attack that are not Aspects."""
    shortfall: float = 1.0
    """By how many points a rival may be outnumbered, and still oppose."""
    overbid: float = 3.0
    """By how many points a rival outbids an attack."""

    RANGES: ClassVar[dict[str, tuple[float, float]]] = dict.fromkeys(
        ("first_calm", "reserve", "attack", "idle_aspects"), (0.0, 1.0)
    )


@dataclass(frozen=True, slots=True)
class SearchWeights:
    """How `hard` guesses its rivals' cards, and scores a simulated month."""

    surprise: float = 0.1
    """The chance that a rival does something unforeseen."""
    repeat: float = 0.1
    """The chance that a rival plays an earlier hand again."""
    repeat_peace: float = 0.3
    """The same, after months in which it only tended its own country."""
    repeat_all_in: float = 0.6
    """The same, after one month in which it went all in."""
    repeat_all_in_again: float = 0.8
    """The same, after several."""
    at_leader: float = 6.0
    """The odds that a repeated attack falls on the leader, against 1 for any rival by lot."""
    at_same: float = 2.0
    """The same, for its earlier victim."""
    hostility: float = 0.5
    """The chance that an edict drawn by lot is an invasion or a raid."""
    invention: float = 0.35
    """The chance that it is of its own design instead, where the rules allow that."""
    trust: float = 0.8
    """How far it believes its guesses. For the rest, it expects the cards that suit it least."""
    spread: float = 3.0
    """Times the root of the months left, the lead that makes a seat e times as likely to win."""
    margin: float = 50.0
    """So many such leads count as much as a win, so that it tries on when the result is sure."""
    card_cost: float = 0.01
    """In a race, the cost of writing an edict, so that one which changes nothing is left out."""

    RANGES: ClassVar[dict[str, tuple[float, float]]] = dict.fromkeys(
        ("hostility", "invention", "trust", "repeat_all_in", "repeat_all_in_again"), (0.0, 1.0)
    )


@dataclass(frozen=True, slots=True)
class Ties:
    """How a bot treats friends, foes and the leader, where the rules let countries do favours."""

    memory: float = 0.75
    """The share of a deed that is still felt a month later."""
    restraint: float = 0.25
    """The share of its `restraint` that it keeps, since a grudge can be made up or outweighed."""
    loyalty: float = 8.0
    """The cost of turning on a firm friend."""
    fidelity: float = 0.3
    """The share of a friendship that outlasts the friend's running away, or the game's end."""
    sympathy: float = 0.25
    """What a firm friend's gains, or a sworn foe's losses, are worth against its own gains."""
    solidarity: float = 1.5
    """For how many points of help it counts that a rival shares its friends and its foes."""
    vengeance: float = 1.5
    """Its liking for harming a sworn foe."""
    mercy: float = 4.0
    """The cost of picking on a country that is far behind."""
    safe_lead: float = 0.07
    """A lead of this share of a country's worth begins to alarm it, and twice that fully does."""
    league: float = 0.4
    """What it adds to the lead of a country that is in firm league with one of its other rivals."""
    alarm: float = 0.35
    """What a runaway leader's losses are worth besides, against its own gains."""
    rally: float = 3.5
    """Its liking for harming that leader."""
    reprisal: float = 2.0
    """Its liking for sabotage as the answer to a foe or a runaway leader."""
    gratitude: float = 3.5
    """Its liking for answering a kindness."""
    courtship: float = 2.2
    """Its liking for a gift or a pledge that may win it a first friend."""
    honour: float = 4.0
    """Its liking for saving a firm friend by a pledge."""
    shame: float = 2.5
    """The worth of shaking off a point of an imposed Aspect, which any attacker may spend."""
    vision: float = 2.0
    """The most that it would give to enrich the world, when it stands to reap that."""
    called: float = 0.3
    """The chance that a pledge of its own is called."""
    invasion: float = 5.0
    """What it takes an attack on another country to be worth, to either side."""
    suspicion: float = 0.6
    """The chance that a rival has pledged to somebody."""
    suspicion_of_friends: float = 0.5
    """What a firm friendship adds to the chance of a pledge between the two."""
    obligation: float = 0.3
    """The cost of calling a pledge, which might have been needed later."""

    RANGES: ClassVar[dict[str, tuple[float, float]]] = dict.fromkeys(
        ("memory", "fidelity", "called", "suspicion", "suspicion_of_friends"), (0.0, 1.0)
    )


UNTIED = Ties(loyalty=0.0, vengeance=0.0, mercy=0.0, rally=0.0, reprisal=0.0, vision=0.0)
"""For advice, which has no grudges and no scruples."""


@dataclass(frozen=True, slots=True)
class Style:
    """All of one bot's weights: how it values a position, and then its temperament."""

    duel: Weights = Weights()
    table: Weights = TABLE
    """For three seats or more."""
    society: Weights = SOCIETY
    """The same, under rules that let countries do one another favours."""
    race: Weights = RACE
    """For any number of seats, under rules by which land cannot be lost."""
    valuation: Valuation = Valuation()
    rivals: RivalGuesses = RivalGuesses()
    search: SearchWeights = SearchWeights()
    ties: Ties = Ties()

    rivalry: float = 0.3
    """What its rivals' losses are worth against its own gains, while it is being neighbourly."""
    restraint: float = 8.0
    """The mean cost of picking on a rival who has not gone all in."""
    restraint_to_foes: float = 0.5
    """The share of that cost which is left if the rival attacked first."""
    restraint_in_intrigue: float = 0.5
    """The share of it which is left if only the rival's Aspects are spent."""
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
    """The chance, each month, that it considers a feint."""
    spite: float = 0.05
    """The chance, each month, that it considers an embargo."""
    showmanship: float = 4.5
    """What it would give up to make either."""
    whim: float = 0.4
    """The most by which luck raises its liking for an edict."""

    # Temperament makes a table lively, and is not there to win.
    FIXED: ClassVar[tuple[str, ...]] = (
        *("search", "rivalry", "restraint", "restraint_to_foes", "restraint_in_intrigue", "zeal"),
        *("ardour", "industry", "guile", "modesty", "bluff", "spite", "showmanship", "whim"),
        "ties",
    )
