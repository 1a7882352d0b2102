"""Chapter 17: what the bonuses add to a total. `formulas.py` asks this."""

from crownlands.games.colonise.engine.conditions import holds
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.engine.tables import BonusRule


def on_terrain(bonuses: dict[str, list[BonusRule]], place: Province) -> list[BonusRule]:
    """Those of a total's bonuses that the Province's terrain does not rule out."""
    found = bonuses.get(place.terrain)
    return bonuses[""] if found is None else found


def amount(
    state: State,
    bonus: BonusRule,
    seat: str | None,
    place: Province,
    group: Counts | None = None,
    against: Counts | None = None,
    side: str = "",
) -> int:
    """What one bonus adds for a realm in a place: 0 unless its condition holds (C17.1, C17.2)."""
    if not holds(state, bonus.when, seat, place, group, against, side):
        return 0
    if not bonus.per:
        return bonus.add
    if bonus.per == "level":
        return bonus.add * _count(place.buildings, bonus.when["building"])
    assert group is not None
    return bonus.add * _count(group, bonus.when["unit"])


def _count(counts: Counts, kinds: list[str]) -> int:
    total = 0
    for kind in kinds:
        total += counts.get(kind, 0)
    return total
