"""A ruleset's decrees and ready-made courts as players see them."""

from collections.abc import Mapping
from dataclasses import dataclass

from crownlands.core.prose import counted, title
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.games.nanoregent.presentation import reference as court
from crownlands.games.nanoregent.presentation.founding import TEMPLATES, ReadyMade, ready_made
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.moves import Edict
from crownlands.games.regency.engine.ruleset import Ambush, Decree, Levy, Sap
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation.forecast import Forecast
from crownlands.games.regency.presentation.words import Voice

COURTS = {
    "Envoys": ("annex", (0, 2, 0, 6), TEMPLATES[3]),
    "Merchants": ("windfall", (0, 5, 0, 3), TEMPLATES[1]),
    "Scholars": ("improve", (0, 0, 5, 3), TEMPLATES[4]),
    "Captains": ("levy", (5, 0, 0, 3), TEMPLATES[2]),
}
"""The ready-made courts: the decree that pictures each, its Stats, and whose Aspects it has."""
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
"""For each decree: the word for one that has succeeded, its effect, and its condition."""


@dataclass(frozen=True)
class DecreeText(court.OutcomeText):
    """A decree in words. `needs` is empty exactly if it names no Province."""

    stat: str = ""
    done: str = ""


def _figures(rule: Decree) -> dict[str, str]:
    """What the ruleset puts in the gaps of a decree's words."""
    match rule:
        case Levy():
            return {"units": words.party(decrees.levied(rule))}
        case Ambush():
            return {"share": words.one_in(rule.one_in) if rule.one_in else "none"}
        case Sap():
            return {"turns": counted(rule.turns, "turn")}
    cost, paid = words.goods(decrees.cost(rule)), any(decrees.cost(rule).values())
    return {"cost": f"{cost}, and " * paid, "spending": f", and you spend {cost}" * paid}


class CourtReference(court.Reference):
    """NanoRegent's reference, with the decrees among its outcomes."""

    artwork, forecast, edict_type = "regency/art.html", Forecast, Edict
    state: State

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.decrees = {
            n: each for n, each in self.outcomes.items() if isinstance(each, DecreeText)
        }

    def describe(self, name: str) -> court.OutcomeText:
        if (rule := self.state.regency.in_force.get(name)) is None:
            return super().describe(name)
        done, effect, needs = (text.format_map(_figures(rule)) for text in _WORDS[name])
        [(stat, price)] = decrees.price(rule).items()
        if name == "annex" and Reference.at(self.state.field).uses.garrisons:
            needs += " and of any garrison"
        blanks, said = tuple(map(title, decrees.KINDS[name].fields)), f"{price} {title(stat)}"
        return DecreeText(name, title(name), price, said, effect, blanks, needs, stat, done)

    def icon(self, pool: str) -> str:
        return "scroll" if pool in self.decrees else super().icon(pool)

    def voice(self, reader: str, players: Mapping[str, str]) -> Voice:
        return Voice({}, reader, players)

    def ready_made(self, seat: str) -> list[ReadyMade]:
        """The ready-made courts. Each one's motto lists the decrees that it can pay for."""
        offers = []
        for name, (_, stats, like) in COURTS.items():
            fields = ready_made(self.state, like._replace(stats=stats))
            del fields["name"]
            paid = (d.label for d in self.decrees.values() if fields["stats"][d.stat] >= d.price)
            offers.append(ReadyMade(name, ", ".join(paid), fields))
        return offers
