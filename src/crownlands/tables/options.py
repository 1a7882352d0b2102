"""How a table is run (its places, dice and time limit), and the order that makes a new one."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.records.record import Assist as Assist
from crownlands.core.records.record import Seconds
from crownlands.core.records.scenario import Scenario
from crownlands.core.schedule import Schedule
from crownlands.core.seats import DICE, GM, RESERVED
from crownlands.core.shapes import Json, check_name, quote, suggest
from crownlands.core.text.look_alikes import look_of
from crownlands.tables.log import notes

STAND_IN = "normal"
"""The bot that plays for someone who is away."""
TITLES = (*RESERVED, "host", "the host", "a spectator", notes.title_of(GM), notes.title_of(DICE))
"""What no player may be called."""


class SeatOrder(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One seat of a new table, and who is to play it. A bare name takes its scenario's bot."""

    name: str
    bot: str | None = None
    gm: bool = False
    invite: bool = False
    player: str | None = None
    """What its player is called, if not by the seat's name."""


class TableOrder(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The body of `POST /api/tables`."""

    game: str
    seats: list[SeatOrder]
    rules: Json | str | None = None
    map: Json | str | None = None
    position: Json | None = None
    dice: Literal["auto", "watcher"] = "auto"
    watcher: str | None = None
    assist: Assist = "off"
    timer: Seconds = 0
    advisor: bool = True
    scenario: Scenario | None = None
    schedule: Schedule | None = None


class Options(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a table is run, as it is stored."""

    bots: dict[str, str] = {}
    dice: Literal["auto", "watcher"] = "auto"
    watcher: str | None = None
    """The name of whoever handles the dice: a seat's, or another person's."""
    assist: Assist = "off"
    """Whether the table makes people's forced moves; with "full", their routine ones too."""
    gm_runs: list[str] = []
    arms: dict[str, int] = {}
    """The seats that do not bear the arms of their place in turn order."""
    episode: int = 1
    free: list[str] = []
    """The places that an invited guest may take."""
    guests: dict[str, str] = {}
    """The places that guests hold, and their names."""
    gathering: bool = False
    """Whether play waits for the guests."""
    timer: int = 0
    schedule: Schedule | None = None
    """Its fixed deadlines. A table has these or a timer, never both."""
    advisor: bool = True
    sequel: str | None = None
    """The table at which these players went on."""
    branch: str | None = None
    """The moment of another game from which this one goes on, in words."""
    names: dict[str, str] = {}
    """What places are called while no guest holds them, as at an imported table."""
    lent: list[str] = []
    """The host's own places that the computer is playing for them."""
    adopted: bool = False
    """Whether the server's owner has taken up the host's places, at a table made elsewhere."""
    holds: dict[str, int] = {}
    """The points at which the game master has play wait, each with its `Holds.next_stop`."""
    scenario: str | None = None
    """The name of the shipped scenario, if the table was started by it and so earns progress."""
    attempt: int = 1
    """Which of its creator's tables of that scenario this is."""
    opening: int = 0
    """How many moves came with its scenario. They are never taken back."""

    @property
    def players(self) -> dict[str, str]:
        """The seats that go by another name, as when a guest came after play had begun."""
        named = (self.names | self.guests).items()
        return {seat: name for seat, name in named if seat not in (name, GM, DICE)}

    def name_of(self, role: str) -> str:
        return self.players.get(role, role)

    def title_of(self, role: str) -> str:
        """What to call the role's holder inside a sentence."""
        return self.players.get(role, notes.title_of(role))

    def heading_of(self, role: str) -> str:
        """The same, at the start of one."""
        return self.players.get(role, notes.heading_of(role))

    def named(self, event: Event) -> Event:
        """The event with `players` among its facts, for a game's words to use."""
        if players := self.players:
            return msgspec.structs.replace(event, facts={**event.facts, "players": players})
        return event

    @property
    def online(self) -> bool:
        return bool(self.free or self.guests)

    @property
    def expects_absence(self) -> bool:
        """Whether play may go on while someone is away."""
        return bool(self.online or self.timer or self.schedule)

    def is_held(self, place: str) -> bool:
        """Whether the place is some person's, even if the computer stands in for them."""
        return place in (*self.guests, *self.lent) or place not in (*self.free, *self.bots)

    @property
    def rolls_itself(self) -> bool:
        return self.dice == "auto" or DICE in self.bots or self.watcher in self.bots


def places(engine: Engine[Any], seats: Sequence[str], options: Options) -> tuple[str, ...]:
    """The roles that are held on their own. Any other goes with one of these."""
    watcher = (DICE,) if options.dice == "watcher" and options.watcher not in seats else ()
    return (*(seat for seat in seats if seat not in options.gm_runs), *engine.officials, *watcher)


def going_with(place: str, options: Options) -> tuple[str, ...]:
    """The place, and the roles that its holder also moves for."""
    roles = (place, *options.gm_runs) if place == GM else (place,)
    return (*roles, DICE) if options.watcher in roles else roles


def seated(
    options: Options,
    place: str,
    *,
    guest: str | None = None,
    free: bool = False,
    bot: str | None = None,
) -> Options:
    """The options with the place given to a guest, left free, or else the host's."""
    # Play need not wait for a Watcher or a game master who may never come.
    stand_in = STAND_IN if free and not options.gathering else None
    bots = {**options.bots, place: bot or (stand_in if place == DICE else None)}
    if place == GM:
        bots |= dict.fromkeys(options.gm_runs, stand_in)
    return msgspec.structs.replace(
        options,
        guests={each: name for each, name in (options.guests | {place: guest}).items() if name},
        bots={each: level for each, level in bots.items() if level},
        free=[each for each in options.free if each != place] + [place] * free,
        names={each: name for each, name in options.names.items() if not guest or each != place},
        lent=[each for each in options.lent if each != place],
        holds={} if place == GM else options.holds,
    )


def check_watcher(name: str, dice: str) -> None:
    """Raise InvalidRecord unless the table can have a Watcher of that name."""
    check_name(name, "The Watcher")
    if dice != "watcher":
        raise InvalidRecord('A table with a Watcher needs "dice": "watcher".')


def check_time_limit(timer: int, schedule: Schedule | None) -> None:
    if timer and schedule:
        raise InvalidRecord('A table has a "timer" or a "schedule", but not both.')


def options_for(order: TableOrder, setup: Setup) -> Options:
    check_time_limit(order.timer, order.schedule)
    usual = setup.scenario.bots if setup.scenario else {}
    bots = {
        seat.name: seatable(setup.game, usual[seat.name], "scenario.bots")
        for seat in order.seats
        if seat.name in usual and seat == SeatOrder(seat.name)
    } | {seat.name: seat.bot for seat in order.seats if seat.bot is not None}
    for level in bots.values():
        catalog.bot_class(setup.game, level)
    names = _players_of(order)
    watcher = next((seat for seat, name in names.items() if name == order.watcher), order.watcher)
    if watcher is not None:
        check_watcher(watcher, order.dice)
        if watcher in bots:
            raise InvalidRecord("The Watcher must be a person, not a bot.")
        alike = [seat for seat in setup.seats if look_of(seat) == look_of(watcher)]
        if alike and watcher not in alike:
            raise InvalidRecord(
                f"The Watcher {quote(watcher)} looks like the seat {quote(alike[0])}. "
                "Spell it the same way, or choose another name."
            )
    gm_runs = [seat.name for seat in order.seats if seat.gm]
    if gm_runs and (bots.keys() & gm_runs or not setup.game.start(setup).officials):
        raise InvalidRecord("The game master runs a seat only if there is one, and it has no bot.")
    options = Options(
        bots,
        order.dice,
        watcher,
        order.assist,
        gm_runs,
        timer=order.timer,
        schedule=order.schedule,
        names=names,
    )
    free = _left_for_guests(order, setup, options)
    return msgspec.structs.replace(options, free=free, gathering=bool(free), advisor=order.advisor)


def seatable(game: Game, level: str, where: str) -> str:
    """The bot to seat. A user's own is replaced unless this run has it, as no file loads code."""
    known = catalog.bots(game)
    if level not in known and ":" not in level:
        raise InvalidRecord(f"{where}: there is no bot {quote(level)}. {suggest(level, known)}")
    return catalog.bot_in_play(game, level)


def _players_of(order: TableOrder) -> dict[str, str]:
    """The names of those who do not go by their seats'. Raises InvalidRecord if two are alike."""
    names = {
        seat.name: seat.player
        for seat in order.seats
        if seat.player and seat.player != seat.name and not seat.invite
    }
    for seat, name in names.items():
        check_name(name, "A player")
        others = [names.get(each.name, each.name) for each in order.seats if each.name != seat]
        if not look_of(name) or look_of(name) in map(look_of, (*others, *TITLES)):
            raise InvalidRecord(f"The name {quote(name)} is taken. Pick another.")
    return names


def _left_for_guests(order: TableOrder, setup: Setup, options: Options) -> list[str]:
    """The places to leave free. A host who plays against guests is not also their official."""
    free = [seat.name for seat in order.seats if seat.invite]
    if any(seat.invite and (seat.bot or seat.gm) for seat in order.seats):
        raise InvalidRecord("A seat that is left for a guest has no bot and no game master.")
    if free and any(not (seat.invite or seat.bot or seat.gm) for seat in order.seats):
        others = places(setup.game.start(setup), setup.seats, options)
        free += [place for place in others if place not in setup.seats]
    return free


def arms_of(seats: tuple[str, ...], options: Options) -> dict[str, int]:
    """Which arms each seat bears. No two bear the same."""
    chosen = {seat: options.arms[seat] for seat in seats if seat in options.arms}
    for place, seat in enumerate(seats):
        free = (arms for arms in (place, *range(len(seats))) if arms not in chosen.values())
        if seat not in chosen:
            chosen[seat] = next(free)
    return {seat: chosen[seat] for seat in seats}
