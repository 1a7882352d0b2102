"""Which parts of a game a ruleset's bonuses ask about, so that bots can ignore the rest."""

from typing import final

from crownlands.games.colonise.engine.ruleset import Rules


@final
class Mentions:
    """The names in the conditions of the bonuses to some totals, such as income and defence."""

    def __init__(self, rules: Rules, *totals: str) -> None:
        self._bonuses = {name: each for name, each in rules.bonuses.items() if each.to in totals}
        self.any = bool(self._bonuses)
        """Whether there is such a bonus at all."""
        self.penalties = any(bonus.add < 0 for bonus in self._bonuses.values())
        self.terrains, self.factions = self._names("terrain"), self._names("faction")
        self.buildings, self.owned = self._names("building"), self._names("owns")
        self.foes = self._names("against")

    def bonus_of(self, building: str) -> str:
        """The largest of the bonuses that ask about a building, or "" if none does."""
        asking = [
            (bonus.add, name)
            for name, bonus in self._bonuses.items()
            if building in bonus.when.get("building", []) + bonus.when.get("owns", [])
        ]
        return max(asking)[1] if asking else ""

    def _names(self, key: str) -> set[str]:
        return {name for bonus in self._bonuses.values() for name in bonus.when.get(key, [])}
