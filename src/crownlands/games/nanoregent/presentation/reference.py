"""A ruleset's pools and outcomes as players see them, on a page, in a terminal or on paper."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from crownlands.core.game import Engine
from crownlands.core.prose import counted, listed, possessive
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, court_of, outcomes, pools
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange
from crownlands.games.nanoregent.engine.ruleset import CUSTOM
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import deeds, founding, words
from crownlands.games.nanoregent.presentation.forecast import Forecast, PledgeForecast

_ICONS = {
    "might": "swords",
    "commerce": "coins",
    "science": "flask-conical",
    "diplomacy": "handshake",
    "territory": "map",
    "cities": "landmark",
    "resources": "gem",
    "create": "sparkles",
    "increase": "trending-up",
    "story": "feather",
}
_SPARE_ICONS = (
    *("star", "sun", "anchor", "wheat", "flame-kindling", "compass", "key-round", "moon", "bell"),
    *("scale", "mountain", "leaf", "axe", "bird", "hourglass", "music", "droplet", "sailboat"),
    *("tent", "wand"),
)
"""For Stats with other names. There is one for each Stat that a ruleset can have."""


@dataclass(frozen=True)
class OutcomeText:
    """One outcome in words. Its phrases have no full stop."""

    name: str
    label: str
    price: int
    price_in_words: str
    effect: str
    blanks: tuple[str, ...] = ("Target",)
    """What a paper card needs written on it, besides its title and its points."""
    needs: str = ""
    """The condition on which it lapses, to follow "It needs"."""


class Reference:
    """Describes one game's rules, and makes the voices and forecasts that suit it."""

    label = staticmethod(pools.label)
    possessive = staticmethod(possessive)
    percent = staticmethod(words.percent)
    artwork = "nanoregent/art.html"
    """The template whose `scene` draws each outcome."""
    forecast = Forecast
    edict_type = Edict

    def __init__(self, state: State) -> None:
        self.state, self.rules = state, state.rules
        renamed = (stat for stat in state.rules.setup.stats if stat not in _ICONS)
        self._icons = _ICONS | dict(zip(renamed, _SPARE_ICONS, strict=False))
        if state.rules.edicts.changes:
            self._icons[CUSTOM] = "pen-tool"
        self.outcomes = {name: self.describe(name) for name in state.outcomes}
        self.deeds = {deed.key: deed for deed in deeds.DEEDS.values() if self.rules.edicts.changes}
        self.fewest_to_oppose = burning.fewest_points(burning.defence_price(state.rules))

    @classmethod
    def of(cls, engine: Engine[Any]) -> Self:
        return cls(court_of(engine))

    def describe(self, name: str) -> OutcomeText:
        """The words for an outcome."""
        aspects, gain = self.rules.aspects, words.amount(name, 1)
        label, effect, blank, needs = f"Gain {gain}", f"You gain {gain}", "", ""
        if name == "cities":
            label, needs = "Found a City", "more Territory than Cities"
        elif name == "create":
            label, blank = "Create an Aspect", "Aspect"
            points = counted(pools.gain(self.rules, 0, aspects.create), "point")
            effect = f"You or your target gain a new Aspect with {points}"
        elif name == "increase":
            label, blank = "Increase an Aspect", "Aspect"
            most = f", up to {aspects.max}" if aspects.max else ""
            effect = f"Your Aspect or your target’s gains {aspects.increase}{most}"
        elif name == "story":
            label, effect, blank = "Shape the story", "What you write comes true", "Intent"
        elif outcomes.is_custom(self.rules, name):
            label, blank = "Something else", "Changes"
            most = counted(self.rules.edicts.changes, "change")
            effect = f"Up to {most} to you or your target, each of 1 point"
        elif self.takes(name):
            effect += ", and any target loses 1"
        price, blanks = self.state.outcomes[name].price, (blank, "Target") if blank else ("Target",)
        total, in_words = burning.total(price), outcomes.in_words(price)
        if outcomes.is_custom(self.rules, name):
            in_words = f"the sum of its changes, and at least {in_words}"
        return OutcomeText(name, label, total, in_words, effect, blanks, needs)

    def designed(self, deed: deeds.Deed | None, price: int) -> OutcomeText:
        """The words for a deed, or for any other list of changes, once its price is known."""
        text = replace(self.outcomes[CUSTOM], price=price, price_in_words=counted(price, "point"))
        return replace(text, name=deed.key, label=deed.label, effect=deed.effect) if deed else text

    @property
    def kinds(self) -> list[OutcomeText]:
        """The outcomes for a table of prices, in which the first Stat's stands for all."""
        first, *others = self.rules.setup.stats
        any_stat = replace(
            self.outcomes[first],
            label="Gain a Stat",
            effect="The Stat that you name gains 1",
            blanks=("Stat", "Target"),
        )
        return [
            each for name, each in (self.outcomes | {first: any_stat}).items() if name not in others
        ]

    @property
    def scoring(self) -> str:
        """What scores, to follow "Score"."""
        worth = self.rules.score
        scored = {"City": worth.cities, "Territory": worth.territory, "Resource": worth.resources}
        scored |= {"Aspect point": worth.aspect, "Stat point": worth.stat}
        return listed(f"{points} for each {kind}" for kind, points in scored.items() if points)

    def edict(self, fields: Json) -> Edict:
        """An edict from its fields in a move, whether or not it is legal."""
        if "changes" in fields:
            fields = fields | {"changes": [EdictChange(**each) for each in fields["changes"]]}
        return self.edict_type(**fields)

    @staticmethod
    def scene(edict: Json) -> str:
        """The name of the edict's picture: its outcome, a deed's `key`, or ":world"."""
        deed = deeds.deed_of(edict)
        return deed.key if deed else ":world" if edict.get("world") else str(edict["outcome"])

    def pledge(self, seat: str, points: Points) -> PledgeForecast:
        return PledgeForecast(self.state, seat, points)

    def size(self, seat: str, pool: str) -> int:
        return pools.size(self.state, seat, pool)

    def is_open(self, outcome: OutcomeText) -> bool:
        """Whether it is "Something else", whose price depends on its changes."""
        return outcomes.is_custom(self.rules, outcome.name)

    def takes(self, outcome: str) -> bool:
        return outcomes.takes(self.rules, outcome)

    def icon(self, pool: str) -> str:
        if pools.is_worlds(pool):
            return "globe"
        return "sparkles" if ":" in pool else self._icons.get(pool, "star")

    def voice(self, reader: str, players: Mapping[str, str]) -> words.Voice:
        return words.Voice(self.state.names(), reader, players)

    def aim(self, edict: Json, voice: words.Voice) -> str:
        """What an edict is for, to follow "to". It says so when the target stands to lose."""
        if edict.get("target") and self.takes(edict["outcome"]):
            return f"take {words.amount(edict['outcome'], 1)} from {voice.who(edict['target'])}"
        return voice.aim(edict)

    def ready_made(self, seat: str) -> list[founding.ReadyMade]:
        """The countries to offer a seat that has yet to found one."""
        return founding.offers(self.state, seat)
