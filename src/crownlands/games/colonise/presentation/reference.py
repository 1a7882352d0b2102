"""A ruleset in words, for How to play, the rulebook, cards, paper and the terminal."""

from functools import cached_property
from typing import Any, Self

from crownlands.core.game import Engine
from crownlands.core.prose import Sentence, a, counted, listed, plural, title
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.ruleset import TROOPS, Building, Condition, Rules, Unit
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import effects, lessons, sentences, words
from crownlands.games.colonise.presentation.mechanics import Mechanics, condition_keys, in_use
from crownlands.games.colonise.terrains import terrains_of

_NAMED_VICTORIES = 5


class Reference:
    """What one ruleset's buildings, units, terrain and the like do, in a line each."""

    goods = staticmethod(words.goods)
    stock = staticmethod(words.stock)
    share = staticmethod(lessons.share)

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
        return lessons.pace(self.uses)

    def lessons(self) -> dict[str, Sentence]:
        return lessons.basic(self.rules, self.uses, self.givers("summons"))

    def further_lessons(self) -> dict[str, Sentence]:
        return lessons.further(self.rules, self.uses)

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
        kinds: list[tuple[str, Building | Unit]] = [*rules.buildings.items(), *rules.units.items()]
        opened = [n for n, each in rules.buildings.items() if each.requires == kind]
        opened += [n for n, each in kinds if _names_building(each.only, kind)]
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

    def _only(self, only: Condition) -> str:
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


def _line(*parts: object) -> str:
    text = ", ".join(str(part) for part in parts if part) or "no effect"
    return text[0].upper() + text[1:]


def _names_building(condition: Condition, kind: str) -> bool:
    return kind in condition.get("building", ()) or kind in condition.get("owns", ())
