"""The parts of a ruleset that nearly every move reads, laid out for quick look-up."""

from typing import TYPE_CHECKING, final

if TYPE_CHECKING:
    from crownlands.games.colonise.engine.ruleset import Rules


@final
class RuleTables:
    """Copies of a ruleset's keys. Compiled code reads these many times faster than a `Rules`.

    A new rule need not be here: it can read `state.rules`. Change nothing in them.
    """

    def __init__(self, rules: "Rules") -> None:
        buildings, units = rules.buildings.items(), rules.units.items()
        self.die = rules.game.die
        self.round_limit = rules.game.round_limit
        self.tax = rules.tax
        self.prices = rules.prices
        self.compares_attack = rules.battle.compare == "attack"
        self.cuts_off = rules.siege.cuts_off

        self.build_costs = {kind: each.cost for kind, each in buildings}
        self.build_turns = {kind: each.turns for kind, each in buildings}
        self.requirements = [(kind, each.requires) for kind, each in buildings]
        self.top_levels = rules.top_levels
        self.improvable = [(kind, top) for kind, top in rules.top_levels.items() if top > 1]
        """The buildings that can be upgraded, with their top levels."""
        self.producers: list[tuple[str, dict[str, int]]] = list(rules.givers["produces"].items())
        self.givers = {
            effect: [(kind, int(each)) for kind, each in kinds.items() if isinstance(each, int)]
            for effect, kinds in rules.givers.items()
        }
        """For each effect that is a flag or a number, the buildings that have it, and how much."""

        self.unit_kinds = tuple(rules.units)
        self.troop_kinds = rules.troop_kinds
        self.troops = set(rules.troop_kinds)
        self.settler_kinds = rules.settler_kinds
        self.unit_costs = {kind: each.cost for kind, each in units}
        self.limits = {kind: each.limit for kind, each in units}
        self.attacks = {kind: each.attack for kind, each in units}
        self.defences = [(kind, each.defence) for kind, each in units if each.defence]

        self.problems = rules.problems_by_face
        self.tolls = {name: each.lose_one_in for name, each in rules.problems.items()}
