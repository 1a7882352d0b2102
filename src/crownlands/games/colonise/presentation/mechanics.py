"""Which of the optional mechanics (chapters 15 to 20) a ruleset uses, so that no other is shown."""

from collections.abc import Iterator
from typing import NamedTuple

from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.terrains import terrains_of


class Mechanics(NamedTuple):
    """A flag for each optional mechanic. By default all are set, as for the whole system."""

    conditions: bool = True
    terrain: bool = True
    rough: bool = True
    garrisons: bool = True
    income_bonuses: bool = True
    defence_bonuses: bool = True
    siege_bonuses: bool = True
    strength_bonuses: bool = True
    only: bool = True
    limits: bool = True
    speed: bool = True
    upkeep: bool = True
    winner_losses: bool = True
    gains: bool = True
    factions: bool = True
    teams: bool = True
    victories: bool = True

    @property
    def bonuses(self) -> bool:
        in_war = self.defence_bonuses or self.siege_bonuses or self.strength_bonuses
        return self.income_bonuses or in_war

    @property
    def chapters(self) -> dict[int, str]:
        """The rulebook's chapters that have a rule in use, with their titles."""
        kinds = (self.only, self.limits, self.speed, self.upkeep, self.winner_losses, self.gains)
        titles = {
            15: self.conditions and "Conditions",
            16: _both(self.terrain and "terrain", self.garrisons and "garrisons"),
            17: self.bonuses and "Bonuses",
            18: any(kinds) and "More on units, buildings and problems",
            19: _both(self.factions and "factions", self.teams and "teams"),
            20: self.victories and "Other ways to win",
        }
        return {number: title for number, title in titles.items() if title}


def in_use(rules: Rules) -> Mechanics:
    units, buildings, lands = rules.units.values(), rules.buildings.values(), rules.terrain.values()
    boosted = {each.to for each in rules.bonuses.values()}
    fast = any(unit.speed > 1 for unit in units if unit.role != "hero")
    return Mechanics(
        conditions=any(condition_keys(rules)),
        terrain=bool(terrains_of(rules)),
        rough=fast and any(land.rough for land in lands),
        garrisons=any(land.garrison for land in lands),
        income_bonuses="income" in boosted,
        defence_bonuses="defence" in boosted,
        siege_bonuses="siege" in boosted,
        strength_bonuses="strength" in boosted,
        only=any(unit.only for unit in units) or any(each.only for each in buildings),
        limits=any(each.limit for each in buildings),
        speed=fast,
        upkeep=any(any(unit.upkeep.values()) for unit in units),
        winner_losses=rules.battle.winner_loss_percent > 0,
        gains=any(any(each.gain.values()) for each in rules.problems.values()),
        factions=bool(rules.factions),
        teams=rules.game.teams > 0,
        victories=bool(rules.victory),
    )


def condition_keys(rules: Rules) -> Iterator[str]:
    """The keys of all the ruleset's conditions, such as `terrain` and `owns`."""
    for bonus in rules.bonuses.values():
        yield from bonus.when
    for building in rules.buildings.values():
        yield from building.only
    for unit in rules.units.values():
        yield from unit.only


def _both(*topics: str | bool) -> str:
    return " and ".join(topic for topic in topics if isinstance(topic, str)).capitalize()
