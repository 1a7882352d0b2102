"""The state as JSON (section 11), built from what each role may see (N11.1)."""

from collections.abc import Iterable

from msgspec import to_builtins

from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, ending
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.engine.state import Country, State


def awaiting(state: State) -> list[str]:
    """Who must move now."""
    match state.phase, state.current:
        case "setup", _:
            return [seat for seat in state.seats if seat not in state.countries]
        case "declare", _:
            return [seat for seat in state.seats if seat not in state.edicts]
        case "resolve", None:
            return [contesting.next_to_reveal(state) or ""]
        case "resolve", current if current is not None:
            return [{"oppose": current.defender or "", "press": current.by}.get(current.step, DICE)]
    return []


def hands_seen_by(state: State, role: str) -> Iterable[str]:
    """The seats whose sealed edicts the role may see."""
    return state.seats if role == GM else [role]


def dump(state: State, hands: Iterable[str]) -> Json:
    """Everything public, and the unrevealed edicts of these seats."""
    sometimes = {
        "last_month": state.last_month,
        "edicts": {s: to_builtins(list(state.edicts[s])) for s in hands if state.edicts.get(s)},
        "unrevealed": state.phase == "resolve"
        and {seat: len(state.edicts[seat]) for seat in state.seats if state.edicts[seat]},
        "current": to_builtins(state.current),
        "finish": [role for role in (*state.seats, GM) if role in state.finish],
    }
    return {
        "phase": state.phase,
        "month": state.month,
        "awaiting": awaiting(state),
        "over": state.phase == "over",
        "winners": list(state.winners),
        "countries": {seat: _country(state, country) for seat, country in state.countries.items()},
        **{key: value for key, value in sometimes.items() if value},
        "chronicle": to_builtins(list(state.chronicle)),
    }


def _country(state: State, country: Country) -> Json:
    data: Json = to_builtins(country)
    for key in ("imposed", "income", "shifts", "free_aspects", "used"):
        if not data[key]:
            del data[key]
    if not state.holdings:
        return {key: value for key, value in data.items() if key not in HOLDINGS}
    return data | {"score": ending.score(state.rules, country)}
