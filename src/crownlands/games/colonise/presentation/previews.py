"""What a forecast holds: a battle or a siege in words, and a whole march."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crownlands.core.events import Event
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.battles import Clash
from crownlands.games.colonise.engine.state import Counts


class ClashPreview(NamedTuple):
    """A battle or a siege test, as a forecast shows it."""

    name: str
    verdict: str
    clash: Clash
    rival: str | None
    """None for a garrison."""
    ours: str
    theirs: list[str]
    """The terms of the rival's sum."""
    outcome: str
    welcome: bool | None
    """Whether it is good news for the reader; None for a siege between two others."""
    our_terms: list[str]
    """The terms of the attackers' sum, if a bonus is among them."""
    bonuses: dict[str, str]
    """The sentence of each bonus in either sum, by its title."""

    @property
    def score(self) -> str:
        return f"{self.clash.ours} to {self.clash.theirs}"


@dataclass
class MarchPreview:
    """A march and all that comes of it, or the reason why it cannot be ordered."""

    verb: str
    move: Json
    party: Counts
    reason: str | None
    contests: list[ClashPreview] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    withdrawal: str | None = None
    """What comes of withdrawing after the battle instead, if that may be ordered."""
    events: list[Event] = field(default_factory=list)
    """Those that the march would cause."""

    @property
    def heading(self) -> str:
        words = {"Move": "Move to", "Join": "Join at"}.get(self.verb, self.verb)
        return f"{words} {self.move['to']}"

    @property
    def may_withdraw(self) -> bool:
        return self.withdrawal is not None

    @property
    def bonuses(self) -> dict[str, str]:
        return {name: told for each in self.contests for name, told in each.bonuses.items()}

    @property
    def succeeds(self) -> bool:
        return all(contest.welcome for contest in self.contests)

    @property
    def gist(self) -> str:
        """The whole forecast in a few words."""
        if self.reason:
            return self.verb
        if self.succeeds:
            aim = "Attack and win" if self.verb == "Attack" else self.verb
            return f"{aim} (risky)" if self.warnings else aim
        if all(contest.clash.result == "won" for contest in self.contests):
            return "Win, but a vain siege" if self.may_withdraw else f"{self.verb} in vain"
        if self.may_withdraw:
            return "Win, but no siege"
        if self.verb != "Attack":
            return "Too weak to besiege"
        lost = self.contests[0].clash.result == "lost"
        return "Attack and lose" if lost else "Attack: a stand-off"
