"""What a playtest plays. Game number n depends on the plan and on n alone."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from crownlands import catalog, files, setups
from crownlands.catalog import named_bots
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.match import Match
from crownlands.core.prose import counted
from crownlands.core.records.dice import DiceSource
from crownlands.core.records.record import Record
from crownlands.core.records.replay import play_through
from crownlands.core.records.scenario import Scenario
from crownlands.core.rulesets import merge
from crownlands.core.shapes import Json
from crownlands.core.text import distinct_names

SEATS = ("red", "blue", "green", "purple", "orange", "black", "teal", "rose")
MAX_GAMES = 10**7


class PlaytestPlan(msgspec.Struct, frozen=True):
    """The game, seats, bots, rules, maps and seed from which a series of games is played."""

    game: str
    seats: tuple[str, ...]
    bots: tuple[str, ...]
    """One for each seat. They move up a seat with each game, unless `pinned`."""
    rules: Json
    """Complete."""
    maps: tuple[Json | str | None, ...] = (None,)
    """Each in turn gets a whole rotation of the seats."""
    seed: int = 0
    position: Json | None = None
    opening: tuple[Any, ...] = ()
    """Moves that are made before the bots take over."""
    resumed: Json = {}
    """Changes to the rules that only make up for starting at `position`, in mid-game."""
    stepped_back: str = ""
    """Where it starts, in words, if that is before the moment that was asked for."""
    pinned: bool = False
    """Whether each bot keeps its seat, as a scenario's do."""
    dice: str = ""
    """The seed of every game's dice, if they are all to have the same."""

    def begin(self, map: int = 0) -> Match:
        """A match at the point where its games start, on one of its maps. Raises InvalidRecord."""
        return _after_opening(self.start_json(), map).copy() if self.opening else self._begin(map)

    def start_json(self) -> bytes:
        """The plan without its bots and its seed, which have no say in where its games start."""
        return msgspec.json.encode(replace(self, bots=(), seed=0))

    def _begin(self, map: int) -> Match:
        rules = merge(self.rules, self.resumed)
        setup = setups.arrange(self.game, self.seats, rules, self.maps[map], self.position)
        match = setups.begin(setup, DiceSource(None))
        play_through(match, Record(self.game, list(self.seats), moves=list(self.opening)))
        return match

    def checked(self) -> "PlaytestPlan":
        """This plan, or InvalidRecord if its games cannot be played."""
        for name in self.bots:
            named_bots.check(catalog.game(self.game), name)
        if any(self.begin(map).over for map in range(len(self.maps))):
            raise InvalidRecord("That game is over. Start from an earlier move.")
        return self


@lru_cache(maxsize=8)
def _after_opening(packed: bytes, map: int) -> Match:
    """It is kept, since a playtest asks many times and an opening may be a long game."""
    return msgspec.json.decode(packed, type=PlaytestPlan)._begin(map)


def plan_for(
    game: str,
    *,
    seats: int | Sequence[str] | None = None,
    bots: Sequence[str] = (),
    rules: object = None,
    maps: Sequence[Json | str | None] = (None,),
    seed: int = 0,
) -> PlaytestPlan:
    """A checked plan for new games. The last bot fills the other seats. Raises InvalidRecord."""
    found = catalog.game(game)
    seats = max(2, len(bots)) if seats is None else seats
    if isinstance(seats, int):
        if not 0 < seats <= 100:
            raise InvalidRecord(f"No game seats {seats} players.")
        seats = [SEATS[n] if n < len(SEATS) else f"seat {n + 1}" for n in range(seats)]
    filled = seated(found, bots, len(seats))
    plan = PlaytestPlan(
        game, tuple(seats), filled, bounded(found, rules), tuple(maps), seed
    ).checked()
    for map in range(len(plan.maps)):
        distinct_names.check_setup(plan.begin(map).setup)
    return plan


def read_maps(text: str | None) -> list[Json | str | None]:
    """The maps of `--map`: names or files parted by commas, or `all` for the built-in islands."""
    if text is None:
        return [None]
    if text.strip().lower() == "all":
        return [*catalog.built_in("map")]
    names = [text] if os.path.isfile(text) else text.split(",")  # noqa: PTH113
    return [files.fetch(name.strip(), "map") for name in names]


def seated(game: Game, bots: Sequence[str], seats: int) -> tuple[str, ...]:
    """A bot for each seat. The last that is given fills the rest."""
    bots = bots or ["normal" if "normal" in game.bots else "random"]
    if len(bots) > seats:
        raise InvalidRecord(f"There are {len(bots)} bots for {counted(seats, 'player')}.")
    return (*bots, *[bots[-1]] * (seats - len(bots)))


def with_scenario_bots(
    plan: PlaytestPlan, scenario: Scenario, people: Sequence[str] = ()
) -> PlaytestPlan:
    """The plan with the scenario's bots in their seats, and these in the seats of its people."""
    game, free = catalog.game(plan.game), scenario.people(plan.seats)
    bots = {seat: catalog.bot_in_play(game, bot) for seat, bot in scenario.bots.items()}
    bots |= zip(free, seated(game, people, len(free)) if free else (), strict=True)
    return replace(plan, bots=tuple(bots[seat] for seat in plan.seats), pinned=True)


def bounded(game: Game, rules: object) -> Json:
    """The complete ruleset, under which a game between bots has an end."""
    complete = setups.ruleset(game, rules)
    return merge(complete, catalog.metrics(game).bounded(complete))
