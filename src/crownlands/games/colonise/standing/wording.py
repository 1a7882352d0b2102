"""Standing orders, and the moves that they make, in words."""

from typing import NamedTuple

from crownlands.core.prose import a, apart, counted, listed, plural, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.presentation.dangers import Namer
from crownlands.games.colonise.presentation.orders import cost_of
from crownlands.games.colonise.standing import journeys
from crownlands.games.colonise.standing.edits import pending
from crownlands.games.colonise.standing.orders import Journey, Orders, Recruit, Work


class Line(NamedTuple):
    """One standing order in words, with the edit that cancels it."""

    province: str | None
    text: str
    cancel: Json


def lines(state: State, seat: str, orders: Orders, name: Namer = str) -> list[Line]:
    """Every order that still stands."""
    found = [
        Line(each.at, journey_text(state, seat, each, name), {"do": "halt", "journey": each.id})
        for each in journeys.mustered(state, seat, orders.journeys)
        if each.units
    ]
    if orders.govern_all:
        text = "The governor builds in every Province"
        if orders.exceptions:
            text += f" but {listed(map(apart, orders.exceptions))}"
        found.append(Line(None, f"{text}.", {"do": "govern", "on": False}))
    if orders.expand:
        text = "The governor summons Settlers and settles new land."
        found.append(Line(None, text, {"do": "expand", "on": False}))
    for place in state.realm(seat):
        here, where = place.name, apart(place.name)
        cancels: list[tuple[str, Json]] = [
            (
                f"{where} will build {work_text(work)}.",
                {"do": "unqueue", "building": work.building, "level": work.level},
            )
            for work in pending(place, orders)
        ]
        if orders.governs(here) and not orders.govern_all:
            cancels.append((f"The governor builds in {where}.", {"do": "govern", "on": False}))
        if order := orders.recruits.get(here):
            text = f"Each turn, {where} summons {recruits_text(order)}."
            cancels.append((text, {"do": "recruit", "unit": None}))
        if goal := orders.rallies.get(here):
            text = f"Troops and Heroes summoned in {where} go to {apart(goal)}."
            cancels.append((text, {"do": "rally", "to": None}))
        found += [Line(here, text, {**cancel, "province": here}) for text, cancel in cancels]
    if orders.reserve:
        text = f"The governor and recruiting keep back {words.goods(orders.reserve)}."
        found.append(Line(None, text, {"do": "reserve", "goods": {}}))
    return found


def journey_text(state: State, seat: str, journey: Journey, name: Namer = str) -> str:
    """Who goes where, how long it takes, and the first danger that has been accepted."""
    who, goal = party(journey), apart(journey.to)
    if journey.at == journey.to:
        return f"{who} will settle it."
    text = f"{who} will go to {goal}"
    if journey.way:
        text += f" in {counted(len(journeys.legs(state, seat, journey)), 'turn')}"
    if 1 < len(journey.way) <= 4:
        text += f", by {listed(map(apart, journey.way[:-1]))}"
    text += ", and settle it." if journey.settle else "."
    if journey.odds:
        text += " That takes a fight, so they will stop beside it and ask you."
    for halt in journey.dared:
        if halt in journey.way and (warning := journeys.threat(state, seat, journey, halt, name)):
            return f"{text} In {apart(halt)}, {warning}"
    return text


def party(journey: Journey) -> str:
    """The party, as a sentence begins with it."""
    who = words.party(journey.units)
    return f"{who[0].upper()}{who[1:]} in {apart(journey.at)}"


def work_text(work: Work) -> str:
    kind = title(work.building)
    return a(kind) if work.level == 1 else f"level {work.level} of the {kind}"


def recruits_text(order: Recruit) -> str:
    if order.count:
        return words.party({order.unit: order.count})
    return f"as many {plural(title(order.unit))} as can be paid for"


def move_text(state: State, move: Json) -> str:
    """A move that is about to be made, as an instruction."""
    if move["do"] == "move":
        return (
            f"Move {words.party(move['units'])} from {apart(move['from'])} to {apart(move['to'])}."
        )
    where = apart(move.get("province", ""))
    match move["do"]:
        case "settle":
            return f"Settle {where}."
        case "buy":
            text = f"Buy {move['count']} {move['resource']}"
        case "summon":
            text = f"Summon {words.party({move['unit']: move['count']})} in {where}"
        case "build":
            text = f"Build {a(title(move['building']))} in {where}"
        case _:
            level = state.provinces[move["province"]].buildings[move["building"]] + 1
            text = f"Raise the {title(move['building'])} in {where} to level {level}"
    return f"{text}, for {words.goods(cost_of(state, move))}."
