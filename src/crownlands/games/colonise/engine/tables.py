"""The parts of a ruleset that nearly every move reads, laid out for quick look-up."""

from typing import TYPE_CHECKING, final

if TYPE_CHECKING:
    from crownlands.games.colonise.engine.ruleset import Bonus, Rules, Victory


@final
class BonusRule:
    """One bonus (C17.1)."""

    def __init__(self, name: str, bonus: "Bonus") -> None:
        self.name = name
        self.add = bonus.add
        self.when: dict[str, list[str]] = bonus.when
        self.per: str = bonus.per
        self.resource = bonus.resource


@final
class VictoryRule:
    """One victory (C20.1)."""

    def __init__(self, victory: "Victory") -> None:
        self.share = victory.share
        self.holds = list(dict.fromkeys(victory.holds))
        self.buildings = victory.buildings
        self.stock = victory.stock
        self.round = victory.round
        self.seats = victory.seats
        self.turns = victory.turns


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
        self.winner_loss_percent = rules.battle.winner_loss_percent
        self.teams = rules.game.teams

        self.build_costs = {kind: each.cost for kind, each in buildings}
        self.build_turns = {kind: each.turns for kind, each in buildings}
        self.requirements = [(kind, each.requires) for kind, each in buildings]
        self.top_levels = rules.top_levels
        self.build_only: dict[str, dict[str, list[str]]] = {
            kind: each.only for kind, each in buildings if each.only
        }
        self.build_limits = {kind: each.limit for kind, each in buildings if each.limit}
        self.restricts_building = bool(self.build_only or self.build_limits)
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
        self.summon_only: dict[str, dict[str, list[str]]] = {
            kind: each.only for kind, each in units if each.only
        }
        self.speeds = {kind: each.speed for kind, each in units if each.role != "hero"}
        self.top_speed = max(self.speeds.values(), default=1)
        self.upkeeps = {kind: each.upkeep for kind, each in units if any(each.upkeep.values())}

        self.problems = rules.problems_by_face
        self.tolls = {name: each.lose_one_in for name, each in rules.problems.items()}
        self.gains = {name: each.gain for name, each in rules.problems.items() if each.gain}

        self.rough = {name for name, each in rules.terrain.items() if each.rough}
        self.income_bonuses = _by_terrain(rules, "income")
        self.defence_bonuses = _by_terrain(rules, "defence")
        self.siege_bonuses = _by_terrain(rules, "siege")
        self.strength_bonuses = _by_terrain(rules, "strength")
        self.victories = {name: VictoryRule(rules.victory[name]) for name in sorted(rules.victory)}


def _by_terrain(rules: "Rules", to: str) -> dict[str, list[BonusRule]]:
    """The bonuses to a total that each terrain allows, with "" for any other. Empty if none."""
    bonuses = [BonusRule(name, each) for name, each in rules.bonuses.items() if each.to == to]
    if not bonuses:
        return {}
    return {
        terrain: [bonus for bonus in bonuses if terrain in bonus.when.get("terrain", [terrain])]
        for terrain in [*rules.terrains, ""]
    }
