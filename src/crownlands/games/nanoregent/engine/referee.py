"""NanoRegent as an Engine: who may move, which rule a move falls under, and what follows it."""

from collections.abc import Callable, Iterable
from typing import Any, Final, Self, cast, final

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from crownlands.core.ask import Pick
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup, Throw
from crownlands.core.moves import Move, MoveReader
from crownlands.core.seats import DICE, GM, check_seats
from crownlands.core.shapes import Json, quote, suggest
from crownlands.games.nanoregent.engine import (
    choices,
    contesting,
    declaring,
    ending,
    events,
    founding,
    guessing,
    moves,
    outcomes,
    pools,
    positions,
    renewing,
    settling,
    view,
)
from crownlands.games.nanoregent.engine.ruleset import dump_rules, read_rules
from crownlands.games.nanoregent.engine.state import State

SEAT: Final = "seat"
_IN_PLAY: Final = ["declare", "resolve"]


@final
class Rule:
    """Who may make one kind of move and when, with the functions that check and play it."""

    def __init__(
        self,
        movers: list[str],
        phases: list[str],
        check: Callable[[State, Any], None] | None,
        play: Callable[[State, Any], None],
    ) -> None:
        self.movers = movers
        self.phases = phases
        self.check = check
        self.play = play


RULES: Final[dict[type[Move], Rule]] = {
    moves.SetUp: Rule([SEAT], ["setup"], founding.check_setup, founding.set_up),
    moves.Renew: Rule([SEAT], ["declare"], renewing.check_renew, renewing.renew),
    moves.Shift: Rule([SEAT], ["declare"], renewing.check_shift, renewing.shift),
    moves.Declare: Rule([SEAT], ["declare"], declaring.check_declare, declaring.declare),
    moves.Reveal: Rule([SEAT], ["resolve"], contesting.check_reveal, contesting.reveal),
    moves.Oppose: Rule([SEAT], ["resolve"], contesting.check_oppose, contesting.oppose),
    moves.Allow: Rule([SEAT], ["resolve"], contesting.check_defender, contesting.allow),
    moves.Press: Rule([SEAT], ["resolve"], contesting.check_press, contesting.press),
    moves.Withdraw: Rule([SEAT], ["resolve"], contesting.check_declarer, contesting.withdraw),
    moves.Object: Rule([SEAT, GM], ["resolve"], contesting.check_object, contesting.object_to),
    moves.Roll: Rule([DICE], ["resolve"], settling.check_roll, settling.roll),
    moves.Claim: Rule([SEAT], _IN_PLAY, settling.check_claim, settling.claim),
    moves.Narrate: Rule([SEAT, GM], [*_IN_PLAY, "over"], settling.check_narrate, settling.narrate),
    moves.Adjust: Rule([GM], _IN_PLAY, pools.check_adjust, pools.adjust),
    moves.Announce: Rule([GM], _IN_PLAY, events.check_announce, events.announce),
    moves.Finish: Rule([SEAT, GM], _IN_PLAY, None, ending.vote),
}
_READER: Final = MoveReader(RULES)
_DOING: Final = {
    "setup": "Countries are still being set up",
    "declare": "Edicts are being declared",
    "resolve": "Edicts are being resolved",
    "over": "The game is over",
}


def check_mover(state: State, move: Move, rule: Rule) -> None:
    """Refuse a move that its mover could never make."""
    mover = move.by
    if mover in state.seats:
        mover = SEAT
    elif mover not in (GM, DICE):
        raise IllegalMove(f"There is no seat {quote(mover)}. {suggest(mover, state.seats)}")
    elif mover == GM and not state.rules.table.gm:
        raise IllegalMove("This game has no game master.")
    if mover not in rule.movers:
        verb = move.__struct_config__.tag
        raise IllegalMove(f"{quote(move.by)} cannot make the move {verb!r}.")


def check(state: State, move: Move) -> None:
    """Raise IllegalMove unless the move is legal."""
    rule = RULES[type(move)]
    check_mover(state, move, rule)
    if state.phase not in rule.phases:
        verb = move.__struct_config__.tag
        raise IllegalMove(f"{_DOING[state.phase]}, so it is not the time to {verb}.")
    if rule.check is not None:
        rule.check(state, move)


def play(state: State, move: Move) -> list[Event]:
    """Apply a checked move and give its events: the state's own list, so later ones join it."""
    # A rival who has sealed may rewrite unseen, and whether undo then worked would tell.
    irrevocable = len(state.edicts) > (move.by in state.edicts)
    caused = state.events = []
    if state.unannounced:
        state.unannounced = False
        renewing.name_month(state)
    RULES[type(move)].play(state, move)
    if irrevocable:
        caused[0] = replace(caused[0], reveals=True)
    return caused


def _move_on(state: State) -> None:
    """What happens by itself after a move."""
    if state.phase == "setup" and len(state.countries) == len(state.seats):
        renewing.begin_month(state)
    elif contesting.all_settled(state):
        renewing.renew_countries(state, renewing.count_down(state))
        if 0 < state.last_month < state.month:
            ending.finish(state, "N9.2")
        elif ending.agreed(state):
            ending.finish(state, "N9.1")
        else:
            renewing.begin_month(state)
    elif state.phase == "declare" and ending.agreed(state):
        ending.finish(state, "N9.1")


@mypyc_attr(allow_interpreted_subclasses=True)
class NanoRegent:
    """A running game of NanoRegent, as a `core.game.Engine`."""

    __slots__ = ("court",)

    def __init__(self, court: State) -> None:
        self.court = court

    @classmethod
    def start(cls, setup: Setup) -> Self:
        state = _blank(setup)
        if setup.position is not None:
            positions.set_out(state, setup.position)
        if months := state.rules.end.months:
            state.last_month = state.month + months - 1
        if len(state.countries) == len(state.seats):
            state.phase, state.unannounced = "declare", True
        return cls(state)

    @classmethod
    def restore(cls, setup: Setup, snapshot: Json, past: Iterable[Event]) -> Self:
        state = _blank(setup)
        positions.restore(state, snapshot, past, moves.Edict)
        return cls(state)

    @property
    def rules(self) -> Json:
        return dump_rules(self.court.rules)

    @property
    def officials(self) -> tuple[str, ...]:
        return (GM,) if self.court.rules.table.gm else ()

    @property
    def awaiting(self) -> list[str]:
        return view.awaiting(self.court)

    @property
    def winners(self) -> list[str]:
        return list(self.court.winners)

    def read(self, move: object) -> Move:
        return _READER.read(move)

    def check(self, move: Move) -> None:
        check(self.court, move)

    def apply(self, move: Move) -> list[Event]:
        caused = play(self.court, move)
        _move_on(self.court)
        return caused

    def compose(self, seat: str, pick: Pick) -> Json:
        return choices.compose(self.court, seat, pick)

    def throw(self) -> Throw:
        opposed = settling.on_table(self.court).defence is not None
        return Throw(settling.dice_needed(self.court.rules, opposed=opposed), settling.FACES)

    def question(self, role: str) -> str | None:
        state = self.court
        if state.phase == "declare" and role in state.seats:
            return f"declare-{state.month}"
        if role not in self.awaiting:
            return None
        step = state.current.step if state.current else state.phase
        return f"{step}-{state.month}-{len(state.chronicle)}"

    def state(self) -> Json:
        return self.view(GM)

    def view(self, role: str) -> Json:
        return view.dump(self.court, view.hands_seen_by(self.court, role))

    def keeps_secrets(self) -> bool:
        state = self.court
        # Until renewal, it is a secret even whether a seat has made a pledge (N18.2).
        if state.phase == "declare" or (state.rules.edicts.pledges and state.phase != "over"):
            return bool(state.edicts)
        return any(state.edicts.values())

    def snapshot(self) -> Json:
        return positions.snapshot(self.court)

    def copy(self) -> Self:
        return type(self)(self.court.copy())

    def peek(self, role: str) -> Self:
        """An engine to read at once and never change, with the role's unseen cards hidden."""
        seen = self.court.shallow_copy()
        seen.edicts = guessing.face_down(self.court, role)
        guessing.hide_pledges(seen, role)
        return type(self)(seen)

    def imagine(self, role: str, seed: int | None) -> Self:
        return type(self)(guessing.imagine(self.court, role, seed))


def court_of(engine: Engine[Any]) -> State:
    """The state of a NanoRegent engine, or of any engine that is built on it."""
    return cast(NanoRegent, engine).court


def _blank(setup: Setup) -> State:
    rules = read_rules(setup.rules)
    check_seats(setup.seats, rules.table.min_seats, rules.table.max_seats)
    check_seat_names(setup.seats)
    state = State(rules, setup.seats, outcomes.standard(rules))
    events.check_timeline(state, "rules")
    return state


def check_seat_names(seats: Iterable[str]) -> None:
    for seat in seats:
        if ":" in seat:
            raise InvalidRecord(
                f"The seat {quote(seat)} has a colon, which names an Aspect (N1.4)."
            )
