"""An edict that the planner considers."""

from typing import final

from crownlands.games.nanoregent.engine.ruleset import HOLDINGS


@final
class Candidate:
    """An outcome and a target that the planner considers, with its bias for or against."""

    def __init__(
        self, outcome: str, target: str = "", liking: float = 0.0, *, for_show: bool = False
    ) -> None:
        self.outcome = outcome
        self.target = target
        self.liking = liking
        self.for_show = for_show
        """Whether it is a feint or an embargo, made with few points and for its own sake."""
        self.contested = bool(target) and outcome in HOLDINGS
        self.friendly = False
        """Whether it is a gift, which spends none of its target's Aspects."""
        self.alone = 0.0
        """What its success would bring as the month's only edict."""
