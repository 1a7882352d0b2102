"""The realms, the Provinces and the map."""

from typing import cast

from crownlands.core.prose import counted, listed, title
from crownlands.games.colonise.engine import Colonise, formulas
from crownlands.games.colonise.engine.state import Army, Province, State
from crownlands.games.colonise.presentation import outlook, words
from crownlands.terminal.guide import Desk
from crownlands.terminal.io import text_map
from crownlands.terminal.io.screen import Cell, Part

_TALL_SCREEN = 48
"""Rows in which the map fits with the tables and a menu."""


def field_of(desk: Desk) -> State:
    return cast(Colonise, desk.match.engine).field


def opening(desk: Desk) -> None:
    founding = field_of(desk).phase == "found"
    if _drawable(desk) and (founding or desk.screen.height >= _TALL_SCREEN):
        draw(desk)
        desk.screen.gap()
    if not founding:
        tables(desk, field_of(desk), briefly=True)


def show(desk: Desk) -> None:
    tables(desk, field_of(desk), briefly=False)


def tables(desk: Desk, state: State, *, briefly: bool) -> None:
    """List the Provinces and the realms.

    `briefly`, a long list is cut to the armies, so that the news stays on the screen.
    """
    held = [at for at in state.provinces.values() if at.owner or at.army]
    cut = briefly and len(held) > desk.screen.height // 4
    held = [at for at in held if at.army] if cut else held
    order = [*sorted(state.seats, key=lambda seat: seat != desk.role), None]
    held.sort(key=lambda at: order.index(at.owner))
    rows = [
        [at.name, _ruler(desk, at), "" if cut else _works(state, at), _garrison(desk, state, at)]
        for at in held
    ]
    desk.screen.table(("Province", "held by", "buildings", "army"), rows)
    if cut:
        desk.screen.say(("Type board for every Province and its buildings.", "dim"), indent=2)
    desk.screen.gap()
    realms = [_realm(desk, state, seat) for seat in state.seats]
    desk.screen.table(("Realm", "Provinces", "troops", "stock", "next income"), realms)


def draw(desk: Desk) -> None:
    state = field_of(desk)
    if not _drawable(desk):
        borders(desk)
        return
    assert state.board.geometry is not None
    labels, hues = {}, {}
    for name, at in state.provinces.items():
        labels[name] = [name, *([f"({desk.called(at.owner)})"] if at.owner else [])]
        if at.army:
            whose = "" if at.army.owner == at.owner else f" {desk.called(at.army.owner)}"
            labels[name].append(f"*{formulas.troops(state.rules, at.army.units)}{whose}")
        hues[name] = desk.hue(at.owner or (at.army.owner if at.army else None))
    text_map.sketch(desk.screen, state.board.geometry, labels, hues)
    key = "(ruler)   *troops in an army" + "   = crossing" * bool(state.board.geometry.crossings)
    desk.screen.say((f"{key}   Type borders for exact neighbours.", "dim"), indent=2)


def borders(desk: Desk) -> None:
    state = field_of(desk)
    rows = [
        [name, _ruler(desk, at), listed(state.board.neighbours[name])]
        for name, at in state.provinces.items()
    ]
    desk.screen.table(("Province", "held by", "borders"), rows)


def army(group: Army) -> str:
    resting = [
        f"{sum(counts.values())} {condition}"
        for condition, counts in (("spent", group.spent), ("routed", group.routed))
        if counts
    ]
    return words.party(group.units) + (f" ({', '.join(resting)})" if resting else "")


def _drawable(desk: Desk) -> bool:
    board = field_of(desk).board
    small = len(board.provinces) <= text_map.MOST_PROVINCES
    return small and board.geometry is not None and not desk.screen.plain


def _ruler(desk: Desk, at: Province) -> Cell:
    if at.owner is None:
        return "nobody", "dim"
    return "you" if at.owner == desk.reader else desk.called(at.owner), desk.hue(at.owner)


def _works(state: State, at: Province) -> str:
    works = [title(kind) + f" {level}" * (level > 1) for kind, level in at.buildings.items()]
    if site := at.construction:
        when = "(halted)" if state.cut_off(at) else f"in {counted(site.turns, 'turn')}"
        works.append(f"{title(site.building)} {when}")
    return ", ".join(works)


def _garrison(desk: Desk, state: State, at: Province) -> list[Part]:
    if at.army is None:
        return []
    owner, parts = at.army.owner, list[Part]()
    if owner != at.owner:
        whose = "Yours" if owner == desk.reader else f"{desk.called(owner)}’s"
        parts.append((f"{whose}: ", desk.hue(owner)))
    parts.append(army(at.army))
    if at.siege:
        needed = formulas.siege_turns(state, at)
        parts += [", ", (f"besieging, {at.siege.turns} of {counted(needed, 'turn')}", "bold")]
    return parts


def _realm(desk: Desk, state: State, seat: str) -> list[Cell]:
    if seat in state.defeated:
        return [desk.name(seat), "none: fallen", "", "", ""]
    troops = sum(formulas.troops(state.rules, group.units) for _, group in state.armies(seat))
    income = outlook.next_turn(state, seat).income
    return [
        desk.name(seat),
        str(len(state.realm(seat))),
        str(troops),
        words.stock(state.stocks[seat]),
        "" if income is None else words.stock(income),
    ]
