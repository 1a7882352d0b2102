"""Names each bonus, victory and terrain of a map that can never count, with the reason."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from crownlands.core.glossary import Path
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import lacking_terrains
from crownlands.core.prose import counted, listed, plural, title
from crownlands.games.colonise.engine.ruleset import Bonus, Condition, Rules, Victory
from crownlands.games.colonise.presentation import sentences
from crownlands.games.colonise.presentation.prospects import Gifts, Prospects
from crownlands.games.colonise.terrains import terrains_of


def dead_rules(
    rules: Rules, board: Board | None, gifts: Gifts | None = None
) -> Iterator[tuple[Path, str]]:
    """The path of each, and a sentence. Without a map, only what holds on every map is said."""
    if board and (terrains := terrains_of(rules)) and (why := lacking_terrains(board, terrains)):
        yield ("terrain",), why
    if not (rules.bonuses or rules.victory):
        return
    can = Prospects(rules, board, gifts or Gifts())
    for name, bonus in rules.bonuses.items():
        if why := next(_against_bonus(can, bonus), ""):
            yield ("bonuses", name), f"{title(name)} can never apply: {why}."
    for name, victory in rules.victory.items():
        if why := next(_against_victory(can, victory), ""):
            yield ("victory", name), f"{title(name)} cannot be met: {why}."
        elif why := next(_over_limit(can, victory), ""):
            yield ("victory", name), f"{title(name)} cannot be met without a capture: {why}."


def _against_bonus(can: Prospects, bonus: Bonus) -> Iterator[str]:
    when = bonus.when
    if not bonus.add:
        yield "it adds 0"
    yield from _against_place(can, when)
    if "building" in when and when.get("land") == ["unowned"]:
        yield "no building stands in unclaimed land"
    if bonus.to in ("siege", "strength"):
        yield from _against_armies(can, bonus)


def _against_place(can: Prospects, when: Condition, *, explain: bool = True) -> Iterator[str]:
    """Why a condition holds in no Province. `explain` goes on to why a building is missing."""
    unbuilt = [when[k] for k in ("building", "owns") if k in when and not can.standing(when[k])]
    if "terrain" in when and can.terrains.isdisjoint(when["terrain"]):
        yield f"no Province of {_map(can)} is {_ground(when['terrain'])}"
    elif unbuilt:
        yield _never_built(can, unbuilt[0], explain=explain)
    elif not can.ground(when):
        where = sentences.condition(can.rules, {"terrain": when["terrain"]})
        yield f"no {_any(when['building'])} can stand {where}"


def _against_armies(can: Prospects, bonus: Bonus) -> Iterator[str]:
    when, troops = bonus.when, can.rules.troop_kinds
    sides = when.get("side", ("invader", "defender"))
    wild = bonus.to == "strength" and "unowned" in when.get("land", ["unowned"])
    guards = can.guarding(can.ground(when)) if wild and "building" not in when else set()
    as_garrison = "defender" in sides and not {"faction", "owns"} & when.keys()
    ours = can.fielded_by(when.get("faction")) | (guards if as_garrison else set())
    theirs = can.units | (guards if "invader" in sides else set())
    if can.units.isdisjoint(troops):
        yield "no troop can be summoned, so nobody fights"
    if "unit" in when and ours.isdisjoint(when["unit"]):
        yield _never_fielded(can, when["unit"])
    if ours.isdisjoint(troops):
        who = sentences.condition(can.rules, {"faction": when["faction"]})
        yield f"no troop can be summoned {who}"
    if "against" in when and theirs.isdisjoint(when["against"]):
        yield _never_fielded(can, when["against"])


def _never_fielded(can: Prospects, kinds: list[str]) -> str:
    rules, names = can.rules, listed([plural(title(kind)) for kind in kinds])
    if summoned := [kind for kind in kinds if kind in can.units]:
        factions = [name for kind in summoned for name in rules.units[kind].only["faction"]]
        return f"{names} can be summoned only {sentences.condition(rules, {'faction': factions})}"
    if not can.guarding(can.terrains).isdisjoint(kinds):
        return f"{names} are found only in garrisons, which do nothing but defend their own ground"
    unit = rules.units[kinds[0]]
    reasons = [*_unaffordable(can, unit.cost), *_against_place(can, unit.only, explain=False)]
    why = [*reasons, "no building that summons units can stand where they must be summoned"][0]
    return f"{names} can never be summoned" + (f", as {why}" if len(kinds) == 1 else "")


def _never_built(can: Prospects, kinds: list[str], *, explain: bool = True) -> str:
    never = f"no {_any(kinds)} can ever be built"
    if not explain or len(kinds) > 1:
        return never
    building = can.rules.buildings[kinds[0]]
    reasons = [
        *_unaffordable(can, building.cost),
        *_against_place(can, building.only, explain=False),
    ]
    required = f"no {title(building.requires)}, which it requires, can stand where it may be built"
    return f"{never}, as {[*reasons, required][0]}"


def _unaffordable(can: Prospects, amounts: Mapping[str, int]) -> Iterator[str]:
    for name in can.lacking(amounts):
        most, resource = can.most[name], name.replace("_", " ")
        beyond = f" beyond the {most} that a realm may start with" if most else ""
        yield f"nothing gives {resource}{beyond}"


def _against_victory(can: Prospects, victory: Victory) -> Iterator[str]:
    game, board = can.rules.game, can.board
    if victory.seats and min(victory.seats) > game.max_seats:
        seats = listed(map(str, victory.seats), "or")
        yield f"it is for seat {seats}, and at most {game.max_seats} can play"
    if 0 < game.round_limit < (earliest := max(victory.round, 1) + victory.turns - 1):
        yield f"it takes until round {earliest}, and the game ends after round {game.round_limit}"
    if board and (missing := [name for name in victory.holds if name not in board.neighbours]):
        yield f"{_map(can)} has no Province called {listed(missing, 'or')}"
    needed = len(set(victory.holds))
    if board:
        needed = max(needed, -(-victory.share * len(board.provinces) // 100))
    if victory.share == 100 or (board and needed >= len(board.provinces)):
        yield "it needs every Province, and a realm that has them all has already won"
    if needed >= game.max_seats and not can.can_grow():
        yield f"it needs {counted(needed, 'Province')}, and no Settler can be summoned"
    yield from _unaffordable(can, victory.stock)
    for kind, levels in victory.buildings.items():
        if not can.sites[kind]:
            yield _never_built(can, [kind])
        if can.provinces:
            room = sum(can.provinces[terrain] for terrain in can.sites[kind]) * can.top_level(kind)
            if levels > room:
                yield f"it needs {_levels(levels, kind)}, and {_map(can)} has room for {room}"


def _over_limit(can: Prospects, victory: Victory) -> Iterator[str]:
    """A limit holds only for building (C18.2), so captures could still make up the rest."""
    game = can.rules.game
    realms = -(-game.max_seats // game.teams) if game.teams else 1
    for kind, levels in victory.buildings.items():
        if 0 < (most := can.rules.buildings[kind].limit * can.top_level(kind) * realms) < levels:
            who = "team" if realms > 1 else "realm"
            yield f"it needs {_levels(levels, kind)}, and its limit lets a {who} build {most}"


def _levels(count: int, kind: str) -> str:
    return f"{counted(count, 'level')} of {plural(title(kind))}"


def _any(kinds: Iterable[str]) -> str:
    return listed(map(title, kinds), "or")


def _ground(terrains: Collection[str]) -> str:
    return listed([name.replace("_", " ") for name in terrains], "or")


def _map(can: Prospects) -> str:
    return (can.board and can.board.name) or "this map"
