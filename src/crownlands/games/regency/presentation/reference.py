"""A ruleset's decrees as players see them, beside the two games' own references."""

from typing import Any, NamedTuple, Self

from crownlands.core.game import Engine
from crownlands.core.prose import counted, title
from crownlands.games.colonise.pages import reference as field
from crownlands.games.colonise.presentation import words
from crownlands.games.nanoregent.presentation import reference as court
from crownlands.games.regency.engine import Regency
from crownlands.games.regency.engine.decrees import KINDS
from crownlands.games.regency.engine.ruleset import Ambush, Annex, Decree, Levy, Sap
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.forecast import Forecast

_ARMY = "a rival’s army in or beside your realm"
_WORDS = {
    "levy": (
        "Levied",
        "Gain {units} there, free",
        "an unbesieged Province of yours beside a rival’s troops",
    ),
    "ambush": ("Ambushed", "The army loses {share} of its troops", _ARMY),
    "windfall": ("Collected", "Collect your tax an extra time", ""),
    "bribe": ("Bribed", "The army sits out this month", _ARMY),
    "improve": (
        "Improved",
        "A building gains a level, free",
        "a finished building of yours, unbesieged and below its top level",
    ),
    "sap": ("Undermined", "Your siege gains {turns}", "a rival’s Province that you are besieging"),
    "annex": (
        "Annexed",
        "Unclaimed land becomes yours{spending}",
        "{cost}unclaimed land beside your realm, free of rivals’ units",
    ),
    "incite": (
        "Risen",
        "A rival’s Province becomes yours",
        "a rival’s Province beside your realm, with no defence and no units, and not their last",
    ),
}


class Writ(NamedTuple):
    """A kind of decree, in words. `needs` follows "It needs", and may be empty."""

    name: str
    rule: str
    stat: str
    price: int
    done: str
    effect: str
    needs: str


def state_of(engine: Engine[Any]) -> State:
    assert isinstance(engine, Regency)
    return engine.court


def _writ(name: str, decree: Decree) -> Writ:
    values: dict[str, str] = {}
    match decree:
        case Levy():
            values["units"] = words.party({decree.unit: decree.amount})
        case Ambush():
            values["share"] = field.one_in(decree.one_in) if decree.one_in else "none"
        case Sap():
            values["turns"] = counted(decree.turns, "turn")
        case Annex():
            cost, paid = words.goods(decree.cost), any(decree.cost.values())
            values |= {"cost": f"{cost}, and " * paid, "spending": f", and you spend {cost}" * paid}
    done, effect, needs = (text.format_map(values) for text in _WORDS[name])
    return Writ(name, KINDS[name].rule, decree.stat, decree.price, done, effect, needs)


class CourtReference(court.Reference):
    artwork = "regency/art.html"
    forecast = Forecast

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.writs = {name: _writ(name, each) for name, each in state.regency.in_force.items()}
        self.goals |= {name: self.goals[name]._replace(label=title(name)) for name in self.writs}

    def icon(self, pool: str) -> str:
        return "scroll" if pool in self.writs else super().icon(pool)


class Reference:
    def __init__(self, state: State) -> None:
        self.rules = state.regency
        self.field = field.Reference(state.field.rules)
        self.court = CourtReference(state)

    @classmethod
    def of(cls, engine: Engine[Any]) -> Self:
        return cls(state_of(engine))
