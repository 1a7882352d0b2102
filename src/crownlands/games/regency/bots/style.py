"""What a bot cares about. Worth is in turns of income, as it is for Colonise's bots."""

from dataclasses import dataclass, replace

from crownlands.games.colonise.bots.style import Style as FieldStyle
from crownlands.games.nanoregent.bots.style import Style as CourtStyle
from crownlands.games.regency.engine.ruleset import Rules


@dataclass(frozen=True, slots=True)
class Style:
    """`benchmarks/bots/regency_tuning.py` tunes the defaults."""

    field: FieldStyle = FieldStyle()  # noqa: RUF009
    court: CourtStyle = CourtStyle()  # noqa: RUF009
    """How it opposes and presses."""

    point: float = 0.18
    """What a Stat point is worth if it is kept for a later month."""
    hoard: float = 4.0
    """Points beyond which more of them are worth ever less."""
    aspect: float = 0.55
    """What an Aspect point is worth, in Stat points."""
    civic: float = 3.0
    """The worth of a second Castle, for each point that it pays the court in a month."""
    tenure: float = 6.0
    """Turns of a Province's yield that owning it is worth."""

    levy: float = 1.0
    """This and the next seven scale what it thinks each decree is worth."""
    ambush: float = 1.4
    windfall: float = 1.4
    bribe: float = 1.0
    improve: float = 0.55
    sap: float = 0.75
    annex: float = 0.3
    incite: float = 1.0

    fondness: tuple[str, ...] = ("levy", "windfall", "sap", "incite")
    """The decrees for which it keeps points in hand, the dearest first."""
    poaches: bool = True
    """Whether it spends rivals' Aspects."""
    idleness: float = 0.0
    """The chance that it leaves a card blank."""

    def in_field(self, rules: Rules) -> FieldStyle:
        """A second Castle is also a City (R4.2)."""
        renew = rules.nanoregent.renew
        monthly = min(2, renew.income / renew.interval) * (rules.cities.max > 1)
        return replace(self.field, stronghold=self.field.stronghold + self.civic * monthly)
