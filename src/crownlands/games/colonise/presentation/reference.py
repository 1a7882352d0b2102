"""A ruleset in words, for How to play, the rulebook, cards, paper and the terminal."""

from functools import cached_property
from typing import Any, Self

from crownlands.core.game import Engine
from crownlands.core.prose import Sentence, a, counted, listed, sentence, title
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.ruleset import TROOPS, Rules
from crownlands.games.colonise.presentation import effects, words

_LESSONS = {
    "Begin": "Pick one Province. It gets a free {first}. Each turn you collect income and a die is "
    "rolled. Then do as much as you can pay for, in any order, and end the turn.",
    "Build": "Each Province pays {tax} a turn and works on one building at a time. Cheap buildings "
    "that produce soon pay for themselves, so start one wherever you can.",
    "Grow": "Summon a Settler{at_home}. Next turn, move it to unclaimed land. The turn after, "
    "settle. Every unit crosses one border a turn.",
    "Fight": "Move into a rival army, and the side with more {compare:*} wins, with no dice and no "
    "losses. A beaten defender is destroyed. A beaten invader loses {loss} and runs.",
    "Besiege": "Enter a rival’s Province with more {attack:*} than it has defence, and stay. It is "
    "yours after {fortified}, or {open} if it has no defence. The owner can drive you off by "
    "battle.",
}


class Reference:
    """What one ruleset's buildings, units and problems do, in a line each."""

    goods = staticmethod(words.goods)
    stock = staticmethod(words.stock)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @classmethod
    def of(cls, engine: Engine[Any]) -> Self:
        assert isinstance(engine, Colonise)
        return cls(engine.field.rules)

    @cached_property
    def resources(self) -> list[str]:
        """All of them. Those that tax brings come first, as money does."""
        return sorted(self.rules.start, key=lambda name: not self.rules.tax.get(name))

    def aim(self) -> str:
        limit = self.rules.game.round_limit
        cut_short = f", or the largest after {counted(limit, 'round')}" if limit else ""
        return f"The last realm standing wins{cut_short}."

    def lessons(self) -> dict[str, Sentence]:
        """The rules in brief, by heading."""
        rules, homes = self.rules, self.givers("summons")
        values = {
            "first": title(rules.setup.building),
            "tax": words.goods(rules.tax),
            "at_home": f" at {a(homes)}" if homes else "",
            "compare": rules.battle.compare,
            "loss": self.share(rules.battle.loss_percent),
            "attack": "attack",
            "fortified": counted(rules.siege.fortified_turns, "turn"),
            "open": rules.siege.open_turns,
        }
        return {heading: sentence(text, values) for heading, text in _LESSONS.items()}

    def givers(self, effect: str) -> str:
        """The buildings that have an effect, as "Castle or Keep"; empty if none has."""
        kinds = [title(kind) for kind in self.rules.givers[effect]]
        return listed(kinds, "or") if kinds else ""

    def building(self, kind: str, level: int = 1) -> str:
        """What it does at a level."""
        return _line(*effects.briefs(self.rules, kind, level))

    def blueprint(self, kind: str) -> str:
        """What each level of a building does, and what it requires."""
        required = self.rules.buildings[kind].requires
        return self.building(kind) + (f"; requires {a(title(required))}" if required else "")

    def unit(self, kind: str) -> str:
        """What it is and does."""
        unit = self.rules.units[kind]
        return _line(
            {"troop": "a troop", "settler": "claims new land", "hero": "a Hero"}[unit.role],
            unit.attack and f"attack {'' if unit.role == 'troop' else '+'}{unit.attack}",
            unit.defence and f"+{unit.defence} when attacked",
            unit.limit and f"limit {unit.limit}",
        )

    def problem(self, name: str) -> str:
        shares = [
            f"{words.one_in(count)} of "
            + ("the troops in each army" if what == TROOPS else f"your {what}")
            for what, count in self.rules.problems[name].lose_one_in.items()
            if count
        ]
        return f"lose {listed(shares)}"

    def faces(self) -> list[tuple[str, list[str]]]:
        """The die's faces, with neighbours that bring the same problems joined as "4 to 6"."""
        runs: list[tuple[int, int, list[str]]] = []
        for face, names in self.rules.problems_by_face.items():
            first = runs.pop()[0] if runs and runs[-1][2] == names else face
            runs.append((first, face, names))
        return [(f"{a}" if a == b else f"{a} to {b}", names) for a, b, names in runs]

    def share(self, percent: int) -> str:
        return "half" if percent == 50 else f"{percent}%"


def _line(*parts: object) -> str:
    text = ", ".join(str(part) for part in parts if part) or "no effect"
    return text[0].upper() + text[1:]
