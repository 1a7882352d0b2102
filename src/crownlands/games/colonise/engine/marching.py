"""Chapter 6: moving. A march is first foreseen and then carried out, so forecasts are exact."""

from typing import final

from msgspec import UNSET
from mypy_extensions import mypyc_attr

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, title
from crownlands.games.colonise.engine import losses, sieges
from crownlands.games.colonise.engine.battles import Clash, battle
from crownlands.games.colonise.engine.formulas import troops
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Army, Counts, Province, Siege, State, add
from crownlands.games.colonise.engine.units import check_kind


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class MarchOutcome:
    """What a march leads to: its battle and siege test, if any, and whether the party stays."""

    __slots__ = ("battle", "party", "stays", "test")

    def __init__(
        self, party: Counts, battle: Clash | None, test: Clash | None, stays: bool
    ) -> None:
        self.party = party
        self.battle = battle
        self.test = test
        """The siege test that the party takes on arriving (C9.3)."""
        self.stays = stays


def hostile(seat: str, province: Province) -> bool:
    """Whether another realm owns the Province or has units in it."""
    owner, army = province.owner, province.army
    return (owner is not None and owner != seat) or (army is not None and army.owner != seat)


def check_march(state: State, move: March) -> None:
    origin, target = state.province(move.origin), state.province(move.to)
    if origin.army is None or origin.army.owner != move.by:
        raise IllegalMove(f"You have no army in {origin.name}.")
    if target.name not in state.board.neighbours[origin.name]:
        raise IllegalMove(f"{origin.name} does not border {target.name}.")
    ready = origin.army.ready
    if not ready:
        raise IllegalMove(f"No unit in {origin.name} is ready.")
    party = ready if move.units is UNSET else move.units
    if not party:
        raise IllegalMove("A party needs at least one unit.")
    for kind, count in party.items():
        if count > ready.get(kind, 0):
            check_kind(state, kind)
            there = counted(ready.get(kind, 0), f"ready {title(kind)}")
            raise IllegalMove(f"{origin.name} has {there}, not {count}.")
    if not troops(state, party):
        for kind in party:
            if state.rules.units[kind].role == "hero":
                raise IllegalMove("A Hero moves only with at least one troop.")
        if hostile(move.by, target):
            raise IllegalMove(f"Another realm holds {target.name}: only troops may enter it.")


def foresee(state: State, move: March) -> MarchOutcome:
    """What a legal march will lead to (C6.4)."""
    seat, target = move.by, state.provinces[move.to]
    party = (move.units or state.provinces[move.origin].army_of(seat).ready).copy()
    fight = None
    if target.army is not None:
        if target.army.owner == seat:
            return MarchOutcome(party, None, None, stays=True)
        fight = battle(state, target, seat, party, target.army)
        if fight.result != "won" or move.withdraw:
            return MarchOutcome(party, fight, None, stays=False)
    if target.owner is None or target.owner == seat:
        return MarchOutcome(party, fight, None, stays=True)
    test = sieges.siege_outcome(state, target, seat, party)
    return MarchOutcome(party, fight, test, stays=test.result == "won")


def march(state: State, move: March) -> None:
    seat, origin, target = move.by, state.provinces[move.origin], state.provinces[move.to]
    outcome = foresee(state, move)
    party, fight, test = outcome.party, outcome.battle, outcome.test
    home = origin.army_of(seat)
    if party == home.ready:
        home.ready = {}
    else:
        add(home.ready, party, -1)
    if fight is not None:
        _fight(state, move, target, fight)
    if outcome.stays:
        if target.army is None:
            target.army = Army(seat, {}, party.copy(), {})
        else:
            add(target.army.spent, party)
        if test is not None:
            target.siege = Siege(0, origin.name)
        if test is not None or fight is None:
            kind, rule = ("marched", "C6.1") if test is None else ("besieged", "C9.3")
            state.tell(kind, rule, seat, origin=origin.name, province=target.name, units=party)
    elif test is not None:
        sieges.tell_failure(state, "C9.2", seat, target, test)
        add(home.spent, losses.without(party, test.lost))
    elif fight is not None:
        routed = fight.result == "lost"
        add(home.routed if routed else home.spent, losses.without(party, fight.lost))
        if fight.result == "won":
            state.tell("withdrew", "C8.2", seat, province=origin.name)
    losses.disband_if_stranded(state, origin)


def _fight(state: State, move: March, field: Province, fight: Clash) -> None:
    assert field.army is not None
    won = fight.result == "won"
    state.tell(
        f"battle_{fight.result}",
        {"won": "C8.2", "lost": "C8.3", "drawn": "C8.4"}[fight.result],
        move.by,
        origin=move.origin,
        province=field.name,
        rival=field.army.owner,
        ours=fight.ours,
        theirs=fight.theirs,
        units=field.army.units if won else fight.lost,
    )
    if won:
        field.army = field.siege = None
