"""The words for each effect that a building can have, wherever it is shown."""

from typing import Any, NamedTuple

from crownlands.core.glossary import Term
from crownlands.core.prose import counted
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import scaled
from crownlands.games.colonise.presentation.words import goods


class Wording(NamedTuple):
    """One effect in words. In `brief` and `reason`, `{}` stands for its amount."""

    term: Term
    """Its entry in the Workshop: a label, a meaning and the rule that it bears on."""
    brief: str
    """A phrase for cards, menus, tables and paper."""
    reason: str
    """The advisor's reason for one more level. `{front}` is how far off a rival's land is."""
    noun: str = ""
    """What the amount counts, if it is to be named with it: "2 upgrades"."""

    def amount(self, value: Any, levels: int) -> str:
        if isinstance(value, dict):
            return goods(scaled(value, levels))
        return counted(value * levels, self.noun) if self.noun else str(value * levels)


WORDINGS = {
    "produces": Wording(
        Term("Produces", "Income each turn, for each level.", "C2.2", names="start"),
        "{} a turn",
        "It will add {} to your income every turn.",
    ),
    "defence": Wording(
        Term("Defence", "What besiegers’ attack must beat, for each level.", "C9.1"),
        "{} defence",
        "It adds {} defence for besiegers to beat, and a rival’s land is {front} away.",
    ),
    "summons": Wording(
        Term("Summons units", "Units can be summoned in its Province.", "C5.1"),
        "summons units",
        "You will be able to summon units there, and a rival’s land is {front} away.",
    ),
    "drill": Wording(
        Term("Drills troops", "Troops summoned here can march at once.", "C5.2"),
        "new troops are ready",
        "Troops summoned there will be able to march at once, and a rival’s land is {front} away.",
    ),
    "upgrades": Wording(
        Term("Upgrades", "Upgrades allowed each turn, for each level.", "C4.5"),
        "{} a turn",
        "It allows {} each turn, and you have buildings that would then give more.",
        "upgrade",
    ),
}
"""One for each of `ruleset.EFFECTS`, in the order in which they are told."""


def briefs(rules: Rules, kind: str, level: int) -> list[str]:
    """A phrase for each effect that a building has at a level."""
    return [
        wording.brief.format(wording.amount(value, level))
        for effect, wording in WORDINGS.items()
        if (value := rules.givers[effect].get(kind))
        and (not isinstance(value, dict) or any(value.values()))
    ]


def reason(rules: Rules, kind: str, effect: str, front: int) -> str:
    """Why one more level of a building is worth having for this effect."""
    if kind not in rules.givers[effect]:  # Another of its effects changed the same answer.
        effect = next(each for each in WORDINGS if kind in rules.givers[each])
    wording = WORDINGS[effect]
    amount = wording.amount(rules.givers[effect][kind], 1)
    return wording.reason.format(amount, front=counted(front, "border"))
