"""A scenario's goals for one seat: the highest score, when the last month ends (N9)."""

from typing import Any

from crownlands.core.game import Engine, Setup
from crownlands.core.goals import Goal, Namer
from crownlands.games.nanoregent.engine import court_of, ending


def goals(setup: Setup, engine: Engine[Any], seat: str, name: Namer) -> list[Goal]:
    state, found = court_of(engine), []
    if state.rules.end.scored:
        scores = {each: ending.score(state.rules, held) for each, held in state.countries.items()}
        own = scores.pop(seat, None)
        figure = "" if own is None or not scores else f"{own} against {max(scores.values())}"
        found.append(Goal("Score", "End with the highest score", figure))
    if last := state.last_month:
        text, now = f"It ends after month {last}", f"now month {min(state.month, last)}"
        found.append(Goal(f"{last} months", text, now, welcome=False, deadline=last))
    else:
        found.append(Goal("No limit", "It ends when everyone agrees", welcome=False))
    return found
