"""Sections 2, 4 and 5: how court and field hand the month to each other, and what each gives."""

from crownlands.core.events import Event
from crownlands.core.moves import Move
from crownlands.games.colonise.engine import referee as field_referee
from crownlands.games.colonise.engine import turn
from crownlands.games.colonise.engine.state import State as Field
from crownlands.games.nanoregent.engine import contesting, pledges, pools, renewing
from crownlands.games.nanoregent.engine import referee as court_referee
from crownlands.games.nanoregent.engine.ruleset import NO_LIMIT
from crownlands.games.regency.engine.state import RECESS, State


def play_at_court(state: State, move: Move) -> list[Event]:
    """Play one of NanoRegent's moves, and hand over to the field once the court is done."""
    field = state.field
    field.events = []
    events = court_referee.play(state, move)
    events += field.events
    give_free_aspects(state, field.events)
    if state.phase == "setup" and len(state.countries) == len(state.seats):
        state.phase = RECESS
    elif contesting.all_settled(state):
        state.phase, field.events = RECESS, events
        turn.begin_round(field)
    return events


def play_in_field(state: State, move: Move) -> list[Event]:
    """Play one of Colonise's moves, and hand back to the court once the round is done."""
    field = state.field
    events = state.events = field.events = []
    founding = field.phase == "found"
    round_complete = field_referee.play(field, move)
    if len(field.defeated) + len(state.seats) > len(field.seats):
        for seat in field.defeated.intersection(state.seats):
            _remove_seat(state, seat)
    give_free_aspects(state, events.copy())
    if field.phase == "over":
        state.phase, state.pledges = "over", {}
    elif round_complete:
        if not founding:
            renewing.renew_countries(state, _paying(state))
        pause_field(field)
        renewing.begin_month(state)
    return events


def _remove_seat(state: State, seat: str) -> None:
    """A defeated realm's country leaves with its Aspects. Its chronicle stays (R5.1)."""
    state.seats = tuple(other for other in state.seats if other != seat)
    del state.countries[seat]
    state.edicts.pop(seat, None)
    pledges.drop_seat(state, seat)
    for country in state.countries.values():
        country.used = {p: n for p, n in country.used.items() if pools.holder_of(p) != seat}


def pause_field(field: Field) -> None:
    """Leave the field as it stands between two rounds."""
    field.turn, field.phase, field.roll, field.upgrades = field.survivors[0], "roll", None, 0


def field_to_foresee(state: State) -> Field:
    """The field from which to look ahead to the coming turns. Only read it.

    No turn has begun while the court sits, so that is the end of the last round's last one.
    """
    field = state.field
    if state.at_court and field.phase == "roll":
        field = field.as_turn_of(field.survivors[-1])
        field.phase = "act"
    return field


def cities(state: State, seat: str) -> int:
    """How many of the realm's Castles count as Cities (R4.2)."""
    realm = state.field.realm(seat)
    castles = len([at for at in realm if "castle" in at.buildings and not at.siege])
    return min(castles, state.regency.cities.max)


def monthly_income(state: State, seat: str) -> float:
    """What the seat's Cities pay in an average month, as things stand."""
    return renewing.monthly_income(state.rules, cities(state, seat))


def months_left(state: State) -> int:
    """The months still to be played, this one included, or NO_LIMIT (R5.2)."""
    limit = state.field.tables.round_limit
    return max(1, limit - state.month + 1) if limit else NO_LIMIT


def _paying(state: State) -> dict[str, int]:
    due = state.month % state.rules.renew.interval == 0
    return {seat: cities(state, seat) if due else 0 for seat in state.seats}


def give_free_aspects(state: State, events: list[Event]) -> None:
    """Give a free Aspect for each battle or Province lost in these events (R4.1)."""
    for event in events:
        if (seat := loser(event)) and seat in state.countries:
            state.countries[seat].free_aspects += 1
            state.tell("consoled", "R4.1", seat)


def loser(event: Event) -> str | None:
    """The seat that the event defeats, in a battle or by a capture. A garrison is no seat."""
    if event.kind in ("battle_won", "captured"):
        rival: str | None = event.facts["rival"]
        return rival
    return event.seat if event.kind == "battle_lost" else None


def is_of_court(event: Event) -> bool:
    """Whether an event is NanoRegent's. Its kind cannot tell, as Colonise has some of the same."""
    return "names" in event.facts or event.rule.startswith("N")
