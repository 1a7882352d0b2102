"""Cutting a small position with a goal out of a moment in a real game."""

from dataclasses import dataclass
from random import Random

from crownlands.core.maps.board import PLAINS, Board
from crownlands.core.rulesets import merge
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import formulas, positions, referee, view
from crownlands.games.colonise.engine.ruleset import Rules, dump_rules, read_rules
from crownlands.games.colonise.engine.state import Counts, Province, State

SEATS = SOLVER, RIVAL = "Rowan", "Halcyon"
PROVINCES = (5, 6, 7)
TROOPS = {1: (4, 5, 6, 7), 2: (3, 4), 3: (2, 3)}
"""For a puzzle of so many turns, about how many troops the larger side keeps."""


@dataclass
class Sketch:
    """A position and a goal, which may or may not make a puzzle."""

    source: Rules
    """The rules of the game that it came from."""
    changes: Json
    """What it changes in them, with its victories."""
    board: Board
    position: Json
    focus: str
    """The Province about which it was cropped."""

    def state(self) -> State:
        """Raises InvalidRecord if no game could stand so."""
        rules = read_rules(merge(dump_rules(self.source), self.changes))
        state = referee.blank(rules, self.board, SEATS)
        positions.set_out(state, self.position)
        return state


def sketch(game: State, luck: Random) -> Sketch | None:
    """Crop a game of two seats about a spot where the mover's forces meet the other's."""
    turns = luck.choice((1, 1, 2, 2, 2, 3))
    front = [place for place in game.places if _contested(game, place, turns)]
    if not front:
        return None
    weights = [
        1 if at.owner == game.turn else 6 if formulas.defence(game, at) else 2 for at in front
    ]
    focus = luck.choices(front, weights)[0]
    board = _board_about(game, focus, luck)
    changes = _without_economy(game.rules)
    position = _position(game, board, luck.choice(TROOPS[turns]), luck)
    _set_dice(game.rules, changes, plague=luck.random() < 0.15)
    goal = _goal(position, focus.name, len(board.provinces), turns, luck)
    if goal is None:
        return None
    changes["victory"] = {
        **dict.fromkeys(game.rules.victory, False),
        **goal,
        **clock(turns),
    }
    if focus.owner not in (None, game.turn) and formulas.defence(game, focus):
        _shorten_siege(game.rules, changes, position["provinces"][focus.name], turns, luck)
    return Sketch(game.rules, changes, board, position, focus.name)


def clock(turns: int) -> Json:
    """The rival's victory, which gives the solver so many turns."""
    return {"out_of_time": {"round": turns + 1, "seats": [2]}}


def _contested(game: State, place: Province, turns: int) -> bool:
    """Whether both seats have troops near it, and whoever does not own it can get there in time."""
    distances = game.board.distances(place.name)
    near = {
        army.owner
        for at in game.places
        if (army := at.army)
        and distances[at.name] <= (2 if army.owner == place.owner else min(turns, 2))
        and formulas.troops(game, army.units)
    }
    return len(near) == 2


def _board_about(game: State, focus: Province, luck: Random) -> Board:
    """A connected piece of the map, grown for choice towards armies and Castles."""
    kept, size = [focus.name], min(luck.choice(PROVINCES), len(game.places))
    while len(kept) < size:
        beside = sorted({n for name in kept for n in game.board.neighbours[name]} - {*kept})
        places = [game.provinces[name] for name in beside]
        weights = [1 + 6 * bool(at.army) + 2 * formulas.can_summon(game, at) for at in places]
        kept += luck.choices(beside, weights)
    borders = [pair for pair in game.board.borders if {*pair} <= {*kept}]
    terrain = {name: game.board.terrain_of(name) for name in sorted(kept)}
    return Board(borders, terrain={name: t for name, t in terrain.items() if t != PLAINS})


def _without_economy(rules: Rules) -> Json:
    """Changes by which no realm earns or owes anything, so that stocks stay small."""
    changes = {
        "tax": dict.fromkeys(rules.tax, 0),
        "buildings": dict.fromkeys(rules.givers["produces"], False),
        "bonuses": {name: False for name, each in rules.bonuses.items() if each.to == "income"},
        "units": {
            kind: {"upkeep": dict.fromkeys(unit.upkeep, 0)}
            for kind, unit in rules.units.items()
            if unit.upkeep
        },
    }
    return {key: table for key, table in changes.items() if table}


def _set_dice(rules: Rules, changes: Json, *, plague: bool) -> None:
    """Make every face alike: all bring the problems that kill troops, or none brings any."""
    changes["problems"] = {
        name: plague and "troops" in problem.lose_one_in and {"faces": list(rules.throw.faces)}
        for name, problem in rules.problems.items()
    }


def _position(game: State, board: Board, troops: int, luck: Random) -> Json:
    """The pieces on the cropped map, with armies scaled down and all units ready."""
    seats = {seat: SOLVER if seat == game.turn else RIVAL for seat in game.seats}
    places = [game.provinces[name] for name in board.provinces]
    sizes = dict.fromkeys(game.seats, 0)
    for place in places:
        if place.army:
            sizes[place.army.owner] += formulas.troops(game, place.army.units)
    share = min(1.0, troops / max(1, *sizes.values()))
    givers = game.rules.givers
    martial = {*givers["summons"], *givers["defence"], *givers["drill"]}
    held: Json = {}
    for place in places:
        entry: Json = {"owner": seats[place.owner]} if place.owner else {}
        if buildings := {kind: 1 for kind in place.buildings if kind in martial}:
            entry["buildings"] = buildings
        if place.army and (units := _scaled(game, place.army.units, share, luck)):
            entry["army"] = {"owner": seats[place.army.owner], "units": units}
            if place.siege and place.siege.origin in board.neighbours:
                entry["siege"] = view.dump(game)["provinces"][place.name]["siege"]
        if entry:
            held[place.name] = entry
    realms = {seats[seat]: _stock(game, seat, places, luck) for seat in game.seats}
    position: Json = {"realms": {seat: realms[seat] for seat in SEATS}, "provinces": held}
    if garrisons := {
        at.name: _scaled(game, at.garrison, share, luck) for at in places if at.garrison
    }:
        position["garrisons"] = garrisons
    return position


def _scaled(game: State, units: Counts, share: float, luck: Random) -> Counts:
    """A share of the troops, at least one if there are any, and now and then a Hero or Settler."""
    troops = [k for k, n in units.items() if k in game.tables.troops for _ in range(n)]
    kept = luck.sample(troops, min(len(troops), max(1, round(len(troops) * share))))
    kept += [kind for kind in units if kind not in game.tables.troops and luck.random() < 0.3]
    return {kind: kept.count(kind) for kind in sorted(kept)}


def _stock(game: State, seat: str, places: list[Province], luck: Random) -> Counts:
    """Now and then the price of one troop, if the seat can summon. Otherwise nothing."""
    stock = dict.fromkeys(game.rules.start, 0)
    homes = [at for at in places if at.owner == seat and formulas.can_summon(game, at)]
    if homes and luck.random() < (0.4 if seat == game.turn else 0.2):
        for kind in luck.choices(game.tables.troop_kinds, k=luck.randint(1, 2)):
            for name, amount in formulas.summon_cost(game, homes[0], kind).items():
                stock[name] = max(stock[name], amount)
    return stock


def _goal(position: Json, focus: str, provinces: int, turns: int, luck: Random) -> Json | None:
    """The solver's victory: to take, keep or settle the focus, or to gain any one Province."""
    held = position["provinces"]
    own = [name for name, place in held.items() if place.get("owner") == SOLVER]
    if not own:
        return None
    in_time = {"round": turns + 1, "seats": [1]}
    if focus in own:
        holds = [focus, luck.choice(own)] if luck.random() < 0.5 else [focus]
        return {f"hold_{focus.lower()}": {"holds": sorted({*holds}), **in_time}}
    if turns > 1 and luck.random() < 0.25:
        return {"gain_a_province": {"share": 100 * (len(own) + 1) // provinces, "seats": [1]}}
    if "owner" not in held.get(focus, {}):
        settlers = (
            at["army"] for at in held.values() if "settler" in at.get("army", {}).get("units", ())
        )
        if turns == 1 or all(army["owner"] != SOLVER for army in settlers):
            return None
    holds = [focus, luck.choice(own)] if luck.random() < 0.3 else [focus]
    return {f"take_{focus.lower()}": {"holds": holds, "seats": [1]}}


def _shorten_siege(rules: Rules, changes: Json, fort: Json, turns: int, luck: Random) -> None:
    """Let a fortified Province fall in time: its siege is well on, or else sieges are shorter."""
    if "siege" in fort:
        fort["siege"]["turns"] = max(0, rules.siege.fortified_turns - turns)
    elif (needed := luck.randint(1, turns)) < rules.siege.fortified_turns:
        changes["siege"] = {"fortified_turns": needed}
