"""A ruleset in words, for How to play, the rulebook, cards, paper and the terminal."""

from functools import cached_property
from typing import Any, Self

from crownlands.core.game import Engine
from crownlands.core.prose import Sentence, a, counted, listed, plural, sentence, title
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.ruleset import TROOPS, Rules
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import effects, sentences, words
from crownlands.games.colonise.presentation.mechanics import Mechanics, condition_keys, in_use
from crownlands.games.colonise.terrains import terrains_of

_NAMED_VICTORIES = 5
_LESSONS = {
    "Begin": "{faction}Pick one Province. It gets a free {first}. Each turn you collect income and "
    "a die is rolled. Then do as much as you can pay for, in any order, and end the turn.",
    "Build": "Each Province pays {tax} a turn and works on one building at a time. Cheap buildings "
    "that produce soon pay for themselves, so start one wherever you can.",
    "Grow": "Summon a Settler{at_home}. Next turn, move it to unclaimed land. The turn after, "
    "settle. {pace}",
    "Fight": "Move into a rival army, and the side with more {compare:*}{bonuses} wins, with no "
    "dice{unhurt}. A beaten defender is destroyed. A beaten invader loses {loss} and runs."
    "{toll}",
    "Besiege": "Enter a rival’s Province with more {attack:*} than it has defence, and stay. It is "
    "yours after {fortified}, or {open} if it has no defence. The owner can drive you off by "
    "battle.",
}
_FURTHER_LESSONS = {
    "upkeep": (
        "Supply",
        "After your income you pay your units’ {upkeep:*}. If you cannot pay it all, {desertion}.",
    ),
    "speed": (
        "Hurry",
        "A party crosses as many borders as the {speed:*} of its slowest troop or Settler. It can "
        "pass only through your own or unclaimed land{smooth}, where nobody bars the way.",
    ),
    "garrisons": (
        "Clear",
        "A {garrison:*} guards some unclaimed land. It never moves. Beat it in battle and it is "
        "gone for good; then a Settler can claim the land.",
    ),
    "teams": (
        "Ally",
        "Seats are dealt in turn to {teams:*}. Allies never fight each other and share nothing, "
        "but may drive off each other’s besiegers. A team wins together.",
    ),
}
"""The heading and text of the lesson for a mechanic, by its name in `Mechanics`."""


class Reference:
    """What one ruleset's buildings, units, terrain and the like do, in a line each."""

    goods = staticmethod(words.goods)
    stock = staticmethod(words.stock)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @cached_property
    def uses(self) -> Mechanics:
        return in_use(self.rules)

    def shown(self, whole: bool) -> Mechanics:
        """The mechanics that a rulebook tells of: those in use, or the whole system."""
        return Mechanics() if whole else self.uses

    @cached_property
    def condition_keys(self) -> set[str]:
        return set(condition_keys(self.rules))

    @classmethod
    def of(cls, engine: Engine[Any]) -> Self:
        assert isinstance(engine, Colonise)
        return cls.at(engine.field)

    @classmethod
    def at(cls, state: State) -> Self:
        """For a game, whose position may have set out garrisons that its rules do not."""
        book = cls(state.rules)
        if any(place.garrison for place in state.places):
            book.uses = book.uses._replace(garrisons=True)
        return book

    @cached_property
    def resources(self) -> list[str]:
        """All of them. Those that tax brings come first, as money does."""
        return sorted(self.rules.start, key=lambda name: not self.rules.tax.get(name))

    def aim(self, period: str = "round") -> str:
        """Every way to win. `period` is what the game calls a round."""
        limit, victories = self.rules.game.round_limit, list(map(title, self.rules.victory))
        cut_short = f", or the largest after {counted(limit, period)}" if limit else ""
        told = f"The last {'team' if self.uses.teams else 'realm'} standing wins{cut_short}."
        if len(victories) > _NAMED_VICTORIES:
            return f"{told} There are {len(victories)} other ways to win."
        return f"{told} You can also win by {listed(victories, 'or')}." if victories else told

    def pace(self) -> str:
        return (
            f"{'Most units cross' if self.uses.speed else 'Every unit crosses'} one border a turn."
        )

    def lessons(self) -> dict[str, Sentence]:
        """The basic rules in brief, by heading."""
        rules, uses, homes = self.rules, self.uses, self.givers("summons")
        toll = self.share(rules.battle.winner_loss_percent)
        values = {
            "faction": "Choose a faction. " * uses.factions,
            "first": title(rules.setup.building),
            "tax": words.goods(rules.tax),
            "at_home": f" at {a(homes)}" if homes else "",
            "pace": self.pace(),
            "compare": rules.battle.compare,
            "bonuses": ", counting bonuses," * uses.strength_bonuses,
            "unhurt": "" if uses.winner_losses else " and no losses",
            "toll": f" The winner loses {toll} as many troops as the loser." * uses.winner_losses,
            "loss": self.share(rules.battle.loss_percent),
            "attack": "attack",
            "fortified": counted(rules.siege.fortified_turns, "turn"),
            "open": rules.siege.open_turns,
        }
        return {heading: sentence(text, values) for heading, text in _LESSONS.items()}

    def further_lessons(self) -> dict[str, Sentence]:
        """The same for upkeep, speed, garrisons and teams, where they are in use."""
        game, uses = self.rules.game, self.uses._asdict()
        deserting = f"{self.share(game.desertion_percent)} of the troops in each army desert"
        values = {
            **{word: word for word in ("upkeep", "speed", "garrison")},
            "desertion": deserting if game.desertion_percent else "the rest is forgiven",
            "smooth": " that is not rough" * self.uses.rough,
            "teams": counted(game.teams, "team"),
        }
        taught = (lesson for mechanic, lesson in _FURTHER_LESSONS.items() if uses[mechanic])
        return {heading: sentence(text, values) for heading, text in taught}

    def claims(self) -> str:
        """How the other victories are tested."""
        allies = " Allies’ Provinces count as yours." * self.uses.teams
        return (
            "Victories are tested early in each of your turns, after your sieges. Besieged "
            f"Provinces are left out, and a failed test starts the count again.{allies}"
        )

    def givers(self, effect: str) -> str:
        """The buildings that have an effect, as "Castle or Keep"; empty if none has."""
        kinds = [title(kind) for kind in self.rules.givers[effect]]
        return listed(kinds, "or") if kinds else ""

    def building(self, kind: str, level: int = 1) -> str:
        """What it does at a level."""
        return _line(*effects.briefs(self.rules, kind, level) or self._serves(kind))

    def _serves(self, kind: str) -> list[str]:
        """What a building with no effect of its own is for."""
        rules = self.rules
        opened = [n for n, each in rules.buildings.items() if each.requires == kind]
        onlies = {n: each.only for n, each in rules.buildings.items()}.items()
        for name, only in (*onlies, *((n, each.only) for n, each in rules.units.items())):
            if _names_building(only, kind):
                opened.append(name)
        boosts = [n for n, each in rules.bonuses.items() if _names_building(each.when, kind)]
        wins = [n for n, each in rules.victory.items() if kind in each.buildings]
        uses = (
            ("allows {}", [plural(title(name)) for name in dict.fromkeys(opened)]),
            ("counts for {}", list(map(title, boosts))),
            ("counts towards victory by {}", list(map(title, wins))),
        )
        return [text.format(listed(names)) for text, names in uses if names]

    def blueprint(self, kind: str) -> str:
        """What each level of a building does, and what it requires."""
        building = self.rules.buildings[kind]
        needs = (
            building.requires and f"requires {a(title(building.requires))}",
            self._only(building.only),
            building.limit and f"limit {building.limit} for each realm",
        )
        return "; ".join([self.building(kind), *(need for need in needs if need)])

    def unit(self, kind: str) -> str:
        """What it is and does."""
        unit = self.rules.units[kind]
        does = _line(
            {"troop": "a troop", "settler": "claims new land", "hero": "a Hero"}[unit.role],
            unit.attack and f"attack {'' if unit.role == 'troop' else '+'}{unit.attack}",
            unit.defence and f"+{unit.defence} when attacked",
            unit.speed > 1 and unit.role != "hero" and f"speed {unit.speed}",
            any(unit.upkeep.values()) and f"upkeep {words.goods(unit.upkeep)}",
            unit.limit and f"limit {unit.limit}",
        )
        return f"{does}; {self._only(unit.only)}" if unit.only else does

    def _only(self, only: dict[str, list[str]]) -> str:
        return f"only {sentences.condition(self.rules, only)}" if only else ""

    def problem(self, name: str) -> str:
        problem = self.rules.problems[name]
        shares = [
            f"{words.one_in(count)} of "
            + ("the troops in each army" if what == TROOPS else f"your {what}")
            for what, count in problem.lose_one_in.items()
            if count
        ]
        if not any(problem.gain.values()):
            return f"lose {listed(shares)}"
        return f"lose {listed(shares)}, then " * bool(shares) + f"gain {words.goods(problem.gain)}"

    @cached_property
    def terrains(self) -> dict[str, list[str]]:
        """The sentences of each terrain, less those that are told of a faction."""
        rules, of_factions = self.rules, {text for told in self.factions.values() for text in told}
        about = {
            name: [sentences.terrain(rules, name), *sentences.mentions(rules, "terrain", name)]
            for name in (kind.name for kind in terrains_of(rules))
        }
        return {
            name: [text for text in told if text and text not in of_factions]
            for name, told in about.items()
        }

    @cached_property
    def factions(self) -> dict[str, list[str]]:
        """The sentences of each faction."""
        rules = self.rules
        about = {
            name: [sentences.faction(rules, name), *sentences.mentions(rules, "faction", name)]
            for name in rules.factions
        }
        return {name: [text for text in told if text] for name, told in about.items()}

    @cached_property
    def victories(self) -> dict[str, str]:
        return {name: sentences.victory(self.rules, name) for name in self.rules.victory}

    @cached_property
    def bonuses(self) -> dict[str, str]:
        return {name: sentences.bonus(self.rules, name) for name in self.rules.bonuses}

    @cached_property
    def other_bonuses(self) -> dict[str, str]:
        """Those that are told of no terrain and no faction."""
        return {
            name: text
            for name, text in self.bonuses.items()
            if self.rules.bonuses[name].when.keys().isdisjoint(("terrain", "faction"))
        }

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


def _names_building(condition: dict[str, list[str]], kind: str) -> bool:
    return kind in condition.get("building", ()) or kind in condition.get("owns", ())
