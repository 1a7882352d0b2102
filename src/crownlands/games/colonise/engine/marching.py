"""Chapter 6: moving. A march is first foreseen and then carried out, so forecasts are exact."""

from typing import final

from msgspec import UNSET
from mypy_extensions import mypyc_attr

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, title
from crownlands.games.colonise.engine import losses, sieges, ways
from crownlands.games.colonise.engine.battles import Clash, battle
from crownlands.games.colonise.engine.formulas import troops
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Army, Counts, Province, Siege, State, add
from crownlands.games.colonise.engine.units import check_kind


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class MarchOutcome:
    """What a march leads to: its battle and siege test, if any, and whether the party stays."""

    __slots__ = ("battle", "party", "retreat", "stays", "test")

    def __init__(
        self, party: Counts, battle: Clash | None, test: Clash | None, stays: bool, retreat: str
    ) -> None:
        self.party = party
        """The units that set out."""
        self.battle = battle
        self.test = test
        """The siege test that the party's survivors take on arriving (C9.3)."""
        self.stays = stays
        self.retreat = retreat
        """Where it goes back to, if it does not stay (C8.6, C18.4)."""

    @property
    def survivors(self) -> Counts:
        """The party less its dead. Never change it."""
        left = self.party
        if self.battle is not None and self.battle.lost:
            left = losses.without(left, self.battle.lost)
        if self.test is not None and self.test.lost:
            left = losses.without(left, self.test.lost)
        return left


def check_march(state: State, move: March) -> None:
    seat, origin, target = move.by, state.province(move.origin), state.province(move.to)
    if origin.army is None or origin.army.owner != seat:
        raise IllegalMove(f"You have no army in {origin.name}.")
    via = move.via
    if via is UNSET:
        ways.check_border(state, origin, target)
    party = _check_party(state, origin, origin.army.ready, move)
    if via is not UNSET:
        ways.check_via(state, seat, [origin.name, *via, target.name], party)
    if state.tables.teams and ways.barred(state, seat, target):
        if target.army is not None:
            raise IllegalMove(f"Your ally {target.army.owner} has units in {target.name}.")
        raise IllegalMove(f"{target.name} is your ally's: you may enter only to fight an enemy.")
    if not troops(state, party):
        for kind in party:
            if state.rules.units[kind].role == "hero":
                raise IllegalMove("A Hero moves only with at least one troop.")
        if ways.hostile(seat, target):
            holder = ways.holder(target).capitalize()
            raise IllegalMove(f"{holder} {target.name}: only troops may enter it.")


def _check_party(state: State, origin: Province, ready: Counts, move: March) -> Counts:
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
    return party


def foresee(state: State, move: March) -> MarchOutcome:
    """What a legal march will lead to (C6.4)."""
    seat, target, via = move.by, state.provinces[move.to], move.via
    origin = state.provinces[move.origin]
    party = arriving = (move.units or origin.army_of(seat).ready).copy()
    back = origin.name if via is UNSET else via[-1]
    if target.army is not None and target.army.owner == seat:
        return MarchOutcome(party, None, None, True, back)
    fight = None
    if target.army is not None or target.garrison is not None:
        fight = battle(state, target, seat, party, target.army)
        if fight.result != "won" or move.withdraw or state.allied(seat, target.owner):
            return MarchOutcome(party, fight, None, False, back)
        if fight.lost:
            arriving = losses.without(party, fight.lost)
    if target.owner is None or target.owner == seat:
        return MarchOutcome(party, fight, None, True, back)
    test = sieges.siege_outcome(state, target, seat, arriving)
    return MarchOutcome(party, fight, test, test.result == "won", back)


def march(state: State, move: March) -> None:
    seat, origin, target = move.by, state.provinces[move.origin], state.provinces[move.to]
    outcome = foresee(state, move)
    party, fight, test = outcome.survivors, outcome.battle, outcome.test
    home = origin.army_of(seat)
    if outcome.party == home.ready:
        home.ready = {}
    else:
        add(home.ready, outcome.party, -1)
    if fight is not None:
        _fight(state, move, target, fight)
    if outcome.stays:
        if target.army is None:
            target.army = Army(seat, {}, party.copy(), {})
        else:
            add(target.army.spent, party)
        if test is not None:
            target.siege = Siege(0, outcome.retreat)
        if test is not None or fight is None:
            kind, rule = ("marched", "C6.1") if test is None else ("besieged", "C9.3")
            state.tell(kind, rule, seat, origin=origin.name, province=target.name, units=party)
            _tell_way(state, move)
    else:
        _go_back(state, move, target, outcome)
    losses.disband_if_stranded(state, origin)


def _go_back(state: State, move: March, target: Province, outcome: MarchOutcome) -> None:
    seat, fight, party = move.by, outcome.battle, outcome.survivors
    if outcome.test is not None:
        sieges.tell_failure(state, "C9.2", seat, target, outcome.test)
        _tell_way(state, move)
    elif fight is not None and fight.result == "won":
        rule = "C19.3" if state.allied(seat, target.owner) else "C8.2"
        state.tell("withdrew", rule, seat, province=outcome.retreat)
    if party:
        army = state.provinces[outcome.retreat].army_of(seat)
        add(army.routed if fight is not None and fight.result == "lost" else army.spent, party)


def _fight(state: State, move: March, field: Province, fight: Clash) -> None:
    won = fight.result == "won"
    state.tell(
        f"battle_{fight.result}",
        {"won": "C8.2", "lost": "C8.3", "drawn": "C8.4"}[fight.result],
        move.by,
        origin=move.origin,
        province=field.name,
        rival=None if field.army is None else field.army.owner,
        ours=fight.ours,
        theirs=fight.theirs,
        units=fight.slain.copy() if won else fight.lost,
    )
    state.add_fact("winner_lost", fight.lost if won else fight.slain)
    _tell_way(state, move)
    if won:
        field.army = field.siege = field.garrison = None
    elif field.army is not None:
        losses.remove(field.army, fight.slain)
    elif field.garrison is not None:
        field.garrison = losses.without(field.garrison, fight.slain)


def _tell_way(state: State, move: March) -> None:
    if move.via is not UNSET:
        state.add_fact("via", move.via.copy())
