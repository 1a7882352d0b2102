"""The Provinces, as a list and as a map."""

from typing import cast

from crownlands.core.prose import counted, listed, title
from crownlands.games.colonise.engine import Colonise, formulas
from crownlands.games.colonise.engine.state import Army, Province, State
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.presentation.mechanics import in_use
from crownlands.games.colonise.terminal import realms
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io import text_map
from crownlands.terminal.io.screen import Cell, Part

_TALL_SCREEN = 48
"""Rows in which the map fits with the tables and a menu."""
_OTHER_ROWS = 13
"""Rows of a turn's opening for the headings, the menu and the latest news."""


def field_of(context: RoleContext) -> State:
    return cast(Colonise, context.match.engine).field


def opening(context: RoleContext) -> None:
    founding = field_of(context).phase == "found"
    if drawable(context) and (founding or context.screen.height >= _TALL_SCREEN):
        draw(context)
        context.screen.gap()
    if not founding:
        tables(context, field_of(context), briefly=True)


def show(context: RoleContext) -> None:
    tables(context, field_of(context), briefly=False)


def tables(context: RoleContext, state: State, *, briefly: bool) -> None:
    """List the Provinces and the realms.

    `briefly`, a long list is cut to the armies, or the nearest of them,
    so that the news stays on the screen.
    """
    terrain = in_use(state.rules).terrain
    everywhere = terrain and not briefly
    held = [at for at in state.places if at.owner or at.army or at.garrison or everywhere]
    cut = briefly and len(held) > context.screen.height // 4
    held = [at for at in held if at.army or at.garrison] if cut else held
    if briefly and realms.elaborate(state):
        room = max(1, context.screen.height - len(state.seats) - _OTHER_ROWS)
        cut = cut or len(held) > room
        held = _nearest(state, context.role, held)[:room]
    order = [*sorted(state.seats, key=lambda seat: seat != context.role), None]
    held.sort(key=lambda at: order.index(at.owner))
    rows = [
        [
            at.name,
            title(at.terrain) * terrain,
            _ruler(context, at),
            "" if cut else _works(state, at),
            _units(context, state, at),
        ]
        for at in held
    ]
    context.screen.table(("Province", "terrain", "held by", "buildings", "army"), rows)
    if cut:
        context.screen.say(("Type board for every Province and its buildings.", "dim"), indent=2)
    context.screen.gap()
    realms.show(context, state, briefly=briefly)


def _nearest(state: State, seat: str, places: list[Province]) -> list[Province]:
    """The seat's own armies first, and then enemies by how near they are, then allies."""
    camps = {at.name for at, _ in state.armies(seat)}
    ours = camps | {at.name for at in state.realm(seat)}
    beside = {name for own in ours for name in state.board.neighbours[own]}

    def remoteness(at: Province) -> list[bool]:
        ally = at.army is not None and seat in state.seats and state.allied(seat, at.army.owner)
        return [at.name not in camps, ally, at.name not in ours, at.name not in beside]

    return sorted(places, key=remoteness)


def draw(context: RoleContext) -> None:
    state = field_of(context)
    if not drawable(context):
        borders(context)
        return
    assert state.board.geometry is not None
    labels, hues, terrain = {}, {}, in_use(state.rules).terrain
    for name, at in state.provinces.items():
        labels[name] = [name, *([f"({context.called(at.owner)})"] if at.owner else [])]
        if at.army:
            whose = "" if at.army.owner == at.owner else f" {context.called(at.army.owner)}"
            labels[name].append(f"*{formulas.troops(state, at.army.units)}{whose}")
        elif at.garrison:
            labels[name].append(f"*{formulas.troops(state, at.garrison)} garrison")
        labels[name] += [title(at.terrain).lower()] * terrain
        hues[name] = context.hue(at.owner or (at.army.owner if at.army else None))
    text_map.sketch(context.screen, state.board.geometry, labels, hues)
    key = "(ruler)   *troops in an army" + "   = crossing" * bool(state.board.geometry.crossings)
    context.screen.say((f"{key}   Type borders for exact neighbours.", "dim"), indent=2)


def borders(context: RoleContext) -> None:
    state = field_of(context)
    terrain = in_use(state.rules).terrain
    rows = [
        [
            name,
            title(at.terrain) * terrain,
            _ruler(context, at),
            listed(state.board.neighbours[name]),
        ]
        for name, at in state.provinces.items()
    ]
    context.screen.table(("Province", "terrain", "held by", "borders"), rows)


def army(group: Army) -> str:
    resting = [
        f"{sum(counts.values())} {condition}"
        for condition, counts in (("spent", group.spent), ("routed", group.routed))
        if counts
    ]
    return words.party(group.units) + (f" ({', '.join(resting)})" if resting else "")


def drawable(context: RoleContext) -> bool:
    board = field_of(context).board
    small = len(board.provinces) <= text_map.MOST_PROVINCES
    return small and board.geometry is not None and not context.screen.plain


def _ruler(context: RoleContext, at: Province) -> Cell:
    if at.owner is None:
        return "nobody", "dim"
    return "you" if at.owner == context.reader else context.called(at.owner), context.hue(at.owner)


def _works(state: State, at: Province) -> str:
    works = [title(kind) + f" {level}" * (level > 1) for kind, level in at.buildings.items()]
    if site := at.construction:
        when = "(halted)" if state.cut_off(at) else f"in {counted(site.turns, 'turn')}"
        works.append(f"{title(site.building)} {when}")
    return ", ".join(works)


def _units(context: RoleContext, state: State, at: Province) -> list[Part]:
    if at.army is None:
        return [f"Garrison: {words.party(at.garrison)}"] if at.garrison else []
    owner, parts = at.army.owner, list[Part]()
    if owner != at.owner:
        whose = "Yours" if owner == context.reader else f"{context.called(owner)}’s"
        parts.append((f"{whose}: ", context.hue(owner)))
    parts.append(army(at.army))
    if at.siege:
        needed = formulas.siege_turns(state, at)
        parts += [", ", (f"besieging, {at.siege.turns} of {counted(needed, 'turn')}", "bold")]
    return parts
