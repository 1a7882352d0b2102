"""One role at court, and the words that its questions share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import cast

from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import NanoRegent, contesting, pools
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import words
from crownlands.games.nanoregent.presentation.forecast import Forecast
from crownlands.terminal.guide import Desk


@dataclass(frozen=True)
class Customs:
    """What another game changes when it holds this court."""

    voice: type[words.Voice] = words.Voice
    meanings: Callable[[Desk], Mapping[str, str]] = field(default=lambda desk: {})
    """What each of its own outcomes does."""
    aims: Callable[[Desk, str], list[Json]] = field(default=lambda desk, outcome: [])
    """Every set of fields with which one of its own outcomes would not lapse now."""
    forecast: type[Forecast] = Forecast


def court_of(desk: Desk) -> State:
    """Of NanoRegent, or of any game that has its court."""
    return cast(NanoRegent, desk.match.engine).court


class Court:
    def __init__(self, customs: Customs, desk: Desk) -> None:
        self.customs, self.desk = customs, desk
        self.prompter, self.screen, self.seat = desk.prompter, desk.screen, desk.role
        self.state = court_of(desk)
        self.rules = self.state.rules
        names = {seat: country.name for seat, country in self.state.countries.items()}
        reader = desk.role if desk.role in names else desk.reader
        self.voice = customs.voice(names, reader, desk.players)
        self.herald = customs.voice(names, "", desk.players)
        """Calls nobody "you"."""

    @property
    def addressed(self) -> str:
        return "Game master" if self.seat == GM else self.seat

    def challengeable(self) -> list[str]:
        """The seats whose Aspects in use could be struck. Bots never object."""
        uses = contesting.aspects_in_use(self.state.current) if self.state.current else []
        users = dict.fromkeys(user for user, _ in uses)
        return [user for user in users if contesting.can_strike(self.state, self.desk.people, user)]

    def pool(self, pool: str) -> str:
        """Its name as it is typed, which no other pool shares."""
        holder, label = pools.holder_of(pool), pools.label(pool)
        if holder not in (None, self.seat):
            return f"{self.herald.whose(holder or '')} {label}"
        clashes = holder and label.lower() in (*self.rules.setup.stats, *self.state.holdings)
        return f"own {label}" if clashes else label

    def points(self, points: Points) -> str:
        return self.voice.points(points, self.seat)

    def chance(self, points: int, defence: int | None = None, *, failing: bool = False) -> str:
        """Never 0% or 100% for what is merely close."""
        wins, rolls = odds(self.rules, points, defence)
        wins = rolls - wins if failing else wins
        percent = round(100 * wins / rolls)
        if 0 < wins < rolls and percent in (0, 100):
            return "under 1%" if percent == 0 else "over 99%"
        return f"{percent}%"

    def card(self, edict: Json, seat: str) -> str:
        """An edict in one sentence."""
        points = self.voice.points(edict["points"], seat)
        return f"{edict['title']}: to {self.voice.aim(edict)}, with {points}."
