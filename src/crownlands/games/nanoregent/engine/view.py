"""The state as JSON (section 11), built from what each role may see (N11.1)."""

from msgspec import to_builtins

from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, ending, pledges
from crownlands.games.nanoregent.engine.state import Country, State


def awaiting(state: State) -> list[str]:
    """Who must move now."""
    if state.phase == "resolve":
        current = state.current
        if current is None:
            return [contesting.next_to_reveal(state) or ""]
        if current.step == "oppose":
            return [current.defender or ""]
        return [current.by if current.step == "press" else DICE]
    if state.phase == "declare":
        return [seat for seat in state.seats if seat not in state.edicts]
    if state.phase == "setup":
        return [seat for seat in state.seats if seat not in state.countries]
    return []


def hands_seen_by(state: State, role: str) -> tuple[str, ...]:
    """The seats whose sealed edicts the role may see."""
    return state.seats if role == GM else (role,)


def dump(state: State, hands: tuple[str, ...]) -> Json:
    """Everything public, and the unrevealed edicts and the pledges that these seats may see."""
    data: Json = {
        "phase": state.phase,
        "month": state.month,
        "awaiting": awaiting(state),
        "over": state.phase == "over",
        "winners": list(state.winners),
        "countries": {seat: _country(state, country) for seat, country in state.countries.items()},
    }
    if state.last_month:
        data["last_month"] = state.last_month
    if edicts := {seat: list(state.edicts[seat]) for seat in hands if state.edicts.get(seat)}:
        data["edicts"] = to_builtins(edicts)
    if state.phase == "resolve" and any(state.edicts.values()):
        data["unrevealed"] = {s: len(state.edicts[s]) for s in state.seats if state.edicts[s]}
    if state.current is not None:
        data["current"] = to_builtins(state.current)
    if state.finish:
        data["finish"] = [role for role in [*state.seats, GM] if role in state.finish]
    if seen := pledges.seen_by(state, hands):
        data["pledges"] = to_builtins({seat: list(made) for seat, made in seen.items()})
    if state.world:
        data["world"] = state.world.copy()
    if state.past_events:
        data["events"] = to_builtins(list(state.past_events))
    data["chronicle"] = to_builtins(state.chronicle)
    return data


def _country(state: State, country: Country) -> Json:
    data: Json = {"name": country.name, "stats": country.stats.copy()}
    if state.holdings:
        data["territory"], data["resources"] = country.territory, country.resources
        data["cities"] = country.cities.copy()
    data["aspects"] = country.aspects.copy()
    if country.imposed:
        data["imposed"] = country.imposed.copy()
    if country.income:
        data["income"] = country.income
    if country.shifts:
        data["shifts"] = country.shifts
    if country.free_aspects:
        data["free_aspects"] = country.free_aspects
    if country.used:
        data["used"] = country.used.copy()
    if state.holdings:
        data["score"] = ending.score(state.rules, country)
    return data
