"""A scenario's goals for one seat, from the ruleset's victories (C20) and its round limit."""

from collections.abc import Iterator
from typing import Any, cast

from crownlands import catalog
from crownlands.core.game import Engine, Setup
from crownlands.core.goals import Goal, Namer
from crownlands.core.prose import apart, counted, listed, title
from crownlands.games.colonise.engine import Colonise, victories
from crownlands.games.colonise.engine.ruleset import Victory
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation.victories import Progress, progress


def goals(setup: Setup, engine: Engine[Any], seat: str, name: Namer) -> list[Goal]:
    """The team's ways to win, then the rivals' own ways, then the time that is left."""
    state = cast(Colonise, engine).field
    period, team = catalog.metrics(setup.game).PERIOD, state.team(seat)
    if seat in state.defeated and not state.winners and set(team) <= set(state.defeated):
        return [Goal("Fallen", "The realm has fallen", welcome=False)]
    rivals = [other for other in state.survivors if other not in team]
    found: list[Goal] = []
    deadlines = [state.rules.game.round_limit] if state.rules.game.round_limit else []
    for key, victory in state.rules.victory.items():
        theirs = [other for other in rivals if victories.open_to(state, other, key)]
        if any(victories.open_to(state, ally, key) for ally in team):
            text, figure = _capital(_task(victory, period)), _figure(state, team, key)
            found.append(Goal(title(key), text, figure, note=victory.text))
        elif theirs and _is_clock(victory):
            # Each seat's victories are tested in its own turn, so an earlier rival comes first.
            earlier = state.seats.index(theirs[0]) < state.seats.index(seat)
            deadlines.append(max(victory.round, 1) + victory.turns - 1 - earlier)
        elif theirs:
            who = listed((apart(name(other)) for other in theirs), "or")
            task = _task(victory, period, "hold" if victory.turns > 1 else "take")
            text, figure = (
                f"Do not let {who} {task}",
                _figure(state, theirs, key),
            )
            found.append(Goal(title(key), text, figure, welcome=False, note=victory.text))
    if not any(goal.welcome for goal in found):
        beaten = [other for other in state.seats if other not in team]
        who = listed(apart(name(other)) for other in beaten)
        found.insert(0, Goal("Conquest", f"Take every Province from {who}"))
    return found + list(_time_left(state, deadlines, period))


def _time_left(state: State, deadlines: list[int], period: str) -> Iterator[Goal]:
    if not deadlines:
        return
    last = min(deadlines)
    if last == state.rules.game.round_limit:
        text, note = f"It ends after {period} {last}", "Then the most Provinces win."
    else:
        text, note = f"Win by {period} {last}", "A goal counts only as your turn begins."
    yield Goal(f"By {period} {last}", text, f"now {state.round}", welcome=False, note=note)


def _is_clock(victory: Victory) -> bool:
    """Whether time alone brings it."""
    return not (victory.share or victory.holds or victory.buildings or victory.stock)


def _task(victory: Victory, period: str, hold: str = "hold") -> str:
    """What it asks, as an order: "hold Ashby for 2 turns"."""
    if _is_clock(victory):
        return f"survive until {period} {max(victory.round, 1) + victory.turns - 1}"
    share = "every Province" if victory.share == 100 else f"{victory.share}% of the Provinces"
    land = [share] * bool(victory.share) + [apart(place) for place in victory.holds]
    wealth = [counted(levels, title(kind)) for kind, levels in victory.buildings.items()]
    wealth += [f"{amount} {resource}" for resource, amount in victory.stock.items()]
    parts = [f"{verb} {listed(what)}" for verb, what in ((hold, land), ("have", wealth)) if what]
    lasting = f" for {victory.turns} turns" if victory.turns > 1 else ""
    since = f", in {period} {victory.round} or later" if victory.round else ""
    return ", and ".join(parts) + lasting + since


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _figure(state: State, seats: list[str], victory: str) -> str:
    """How the nearest of these seats stands. One thing that is still to do needs no figure."""
    each: list[Progress] = [p for seat in seats if (p := progress(state, seat).get(victory))]
    figure = max(each, key=lambda nearest: nearest.percent).figure if each else ""
    return "" if figure == "0/1" else figure
