"""Hints for a first game: a sound thing to do next, and the rule that makes it so."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from crownlands.core.prose import a, plural, title
from crownlands.games.colonise import words
from crownlands.games.colonise.engine import battles, choices, marching, turn, units
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.pages import forecast


class Hint(NamedTuple):
    heading: str
    text: str
    province: str
    tab: str
    target: str
    """The building, unit or destination to mark in gold."""
    party: Counts | None = None


def hints(state: State, places: Collection[str]) -> Iterator[Hint]:
    """The most pressing first."""
    for lesson in _LESSONS:
        for name in places:
            if hint := lesson(state, state.provinces[name]):
                yield hint


def _settle(state: State, here: Province) -> Hint | None:
    if here.owner or not units.ready_settler(state, state.turn, here):
        return None
    text = "It joins your realm, pays tax each turn, and can be built in at once."
    return Hint(f"Settle {here.name}", text, here.name, "army", "settle")


def _arm(state: State, here: Province) -> Hint | None:
    rival = max(_rivals(state), key=lambda seat: _might(state, seat))
    if _might(state, rival) <= _might(state, state.turn) or not (kind := _best_troop(state, here)):
        return None
    measure = "attack" if state.rules.battle.compare == "attack" else "troops"
    text = f"The side with more {measure} wins a battle. Summon {plural(title(kind))} to keep up."
    return Hint(f"{rival} is better armed", text, here.name, "summon", kind)


def _strike(state: State, here: Province) -> Hint | None:
    for target in _reach(state, here):
        party = forecast.usual_party(state, here, target)
        if not marching.hostile(state.turn, target) or not units.troops(state.rules, party):
            continue
        future = marching.foresee(state, March(state.turn, here.name, target.name, party))
        if future.stays and not forecast.threat(state, state.turn, target, party):
            text = (
                "You would win this battle, and the winner loses no one."
                if future.battle
                else "Keep an army in a rival’s Province until the siege is done, and it is yours."
            )
            heading = f"{forecast.verb_for(state.turn, target)} {target.name}"
            return Hint(heading, text, here.name, "army", target.name, party)
    return None


def _send_settler(state: State, here: Province) -> Hint | None:
    kind = units.ready_settler(state, state.turn, here)
    free = [at.name for at in state.provinces.values() if not at.owner and not at.army]
    step = _step(state, here, free) if kind and here.owner else None
    if kind is None or step is None:
        return None
    text = "Units cross one border a turn. On unclaimed land, a Settler can settle next turn."
    return Hint(f"Send your {title(kind)} out", text, here.name, "army", step.name, {kind: 1})


def _produce(state: State, here: Province) -> Hint | None:
    if here.owner != state.turn:
        return None
    kinds = state.rules.buildings
    makers = [kind for kind in choices.buildable(state, here) if any(kinds[kind].produces.values())]
    if not makers:
        return None
    income = turn.next_income(state, state.turn)
    kind = min(makers, key=lambda kind: min(income.get(name, 0) for name in kinds[kind].produces))
    text = (
        f"It gives {words.goods(kinds[kind].produces)} every turn. "
        "Each Province can work on one building at a time."
    )
    return Hint(f"Build {a(title(kind))} in {here.name}", text, here.name, "build", kind)


def _summon_settler(state: State, here: Province) -> Hint | None:
    kinds = state.rules.settler_kinds
    abroad = any(kind in army.units for _, army in state.armies(state.turn) for kind in kinds)
    near = state.board.distances(here.name)
    room = any(at.owner is None and near[name] <= 3 for name, at in state.provinces.items())
    kind = next((kind for kind in _recruits(state, here) if kind in kinds), None)
    if abroad or not room or kind is None:
        return None
    text = "Only Settlers claim new land. This one can set out next turn."
    return Hint(f"Summon {a(title(kind))}", text, here.name, "summon", kind)


def _advance(state: State, here: Province) -> Hint | None:
    ahead = _might(state, state.turn) > max(_might(state, seat) for seat in _rivals(state))
    goals = [name for name, at in state.provinces.items() if at.owner not in (None, state.turn)]
    step = _step(state, here, goals) if ahead else None
    if step is None:
        return None
    party = forecast.usual_party(state, here, step)
    if units.troops(state.rules, party) < 2 or forecast.threat(state, state.turn, step, party):
        return None
    text = "You have the stronger force. Bring it to the border, and keep it together."
    return Hint(f"March on to {step.name}", text, here.name, "army", step.name, party)


def _muster(state: State, here: Province) -> Hint | None:
    kind = _best_troop(state, here)
    if kind is None or not any(state.rules.units[kind].cost.values()):
        return None
    if units.most_summoned(state, state.turn, kind) < 2:
        return None
    text = "You win by taking every rival Province, and only troops can take one."
    return Hint(f"Summon {plural(title(kind))}", text, here.name, "summon", kind)


_LESSONS: tuple[Callable[[State, Province], Hint | None], ...] = (
    *(_settle, _strike, _send_settler, _arm, _produce, _summon_settler, _advance, _muster),
)


def _rivals(state: State) -> list[str]:
    return [seat for seat in state.survivors if seat != state.turn]


def _might(state: State, seat: str) -> int:
    return sum(battles.strength(state.rules, army.units) for _, army in state.armies(seat))


def _recruits(state: State, here: Province) -> list[str]:
    return choices.summonable(state, here) if here.owner == state.turn else []


def _best_troop(state: State, here: Province) -> str | None:
    kinds = [kind for kind in state.rules.troop_kinds[::-1] if kind in _recruits(state, here)]
    return max(kinds, key=lambda kind: units.most_summoned(state, state.turn, kind), default=None)


def _reach(state: State, here: Province) -> list[Province]:
    if here.army is None or here.army.owner != state.turn or here.siege:
        return []
    return [state.provinces[name] for name in choices.destinations(state, here, here.army)]


def _step(state: State, here: Province, goals: list[str]) -> Province | None:
    """A peaceful neighbour that is nearer to the nearest goal."""

    def gap(place: Province) -> int:
        return min((state.board.distances(place.name)[goal] for goal in goals), default=0)

    steps = [place for place in _reach(state, here) if not marching.hostile(state.turn, place)]
    return min((place for place in steps if gap(place) < gap(here)), key=gap, default=None)
