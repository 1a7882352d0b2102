"""A turn's menu, and the questions of each order. `ask` says what is open."""

from collections.abc import Callable, Mapping
from functools import partial

from crownlands.core.prose import a, counted, listed, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import formulas, units
from crownlands.games.colonise.presentation import orders, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.games.colonise.terminal import marches
from crownlands.games.colonise.terminal.board import field_of
from crownlands.terminal.guide import Deed, Desk
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back

_END = "End turn"

_Order = tuple[str, list[str], Callable[[Desk], Json], str]
"""Its label, its other names, its dialogue, and why it may be closed."""


def give(desk: Desk) -> Json:
    """Ask the player for their next move."""
    if "found" in desk.options():
        return found(desk)
    forecaster = Forecaster(field_of(desk), desk.players)
    return menu(desk, forecaster, deeds(desk, forecaster))


def deeds(desk: Desk, forecaster: Forecaster) -> list[Deed]:
    """The lines of a turn's menu."""
    verbs = desk.options()
    return [
        Option(partial(dialogue, desk), label, also=also, why_not=None if verb in verbs else why)
        for verb, (label, also, dialogue, why) in _orders(forecaster).items()
    ]


def menu(desk: Desk, forecaster: Forecaster, lines: list[Deed]) -> Json:
    """Show a turn's menu, and go through the questions of the line that is chosen."""
    idle = {"build", "upgrade", "summon", "move", "settle"}.isdisjoint(desk.options())
    question = f"{desk.role}, you have {words.goods(field_of(desk).stocks[desk.role])}. What now?"
    if last := forecaster.last_turn():
        desk.screen.say(last)
    return desk.menu(question, lines, _END if idle else "")


def found(desk: Desk) -> Json:
    neighbours = field_of(desk).board.neighbours
    sites = desk.options(do="found")
    spoken = desk.screen.plain
    options = [Option(n, n, f"borders {listed(neighbours[n])}" * spoken) for n in sites]
    question = f"{desk.role}, where will you found your realm?"
    roomiest = max(sites, key=lambda name: len(neighbours[name]))
    return desk.move("found", province=desk.prompter.choose(question, options, roomiest))


def _what_and_where(
    desk: Desk, verb: str, field: str, kinds: Mapping[str, str], question: str
) -> tuple[str, list[Option[str]]]:
    """Ask for one of the kinds, each given with what it does. Gives it, and the places for it.

    Players think of the thing before the place. The places are the whole realm,
    so that naming the wrong one gets the engine's reason.
    """
    state, options, places = field_of(desk), [], {}
    for kind, effect in kinds.items():
        moves = [
            desk.move(verb, province=at.name, **{field: kind}) for at in state.realm(desk.role)
        ]
        refusals = [desk.refusal(move) for move in moves]
        # The Province that comes nearest to allowing it speaks for the realm.
        move, why_not = min(
            zip(moves, refusals, strict=True),
            key=lambda each: (each[1] is not None, "costs" not in (each[1] or "")),
        )
        cost = words.stock(orders.cost_of(state, move))
        options.append(Option(kind, title(kind), f"{cost}: {effect}", why_not=why_not))
        places[kind] = [
            Option(each["province"], each["province"], why_not=refusal)
            for each, refusal in zip(moves, refusals, strict=True)
        ]
    kind = desk.prompter.choose(question, options)
    return kind, places[kind]


def _build(desk: Desk) -> Json:
    book = Reference(field_of(desk).rules)
    kinds = {kind: book.building(kind) for kind in book.rules.buildings}
    kind, places = _what_and_where(desk, "build", "building", kinds, "Build what?")
    place = desk.prompter.choose(f"Build {a(title(kind))} where?", places, obvious=True)
    return desk.move("build", province=place, building=kind)


def _upgrade(desk: Desk) -> Json:
    state = field_of(desk)
    sites: dict[str, list[str]] = {}
    for name in desk.options(do="upgrade"):
        for kind in desk.options(do="upgrade", province=name):
            sites.setdefault(kind, []).append(name)
    book = Reference(state.rules)
    kinds = [Option(kind, title(kind), f"each level: {book.building(kind)}") for kind in sites]
    kind = desk.prompter.choose("Upgrade what?", kinds)
    places = []
    for at in (state.provinces[name] for name in sites[kind]):
        cost = words.goods(formulas.upgrade_cost(state, at, kind))
        places.append(Option(at.name, at.name, f"to level {at.buildings[kind] + 1} for {cost}"))
    place = desk.prompter.choose("Where?", places, sites[kind][0])
    return desk.move("upgrade", province=place, building=kind)


def _summon(desk: Desk) -> Json:
    state = field_of(desk)
    book = Reference(state.rules)
    kinds = {kind: book.unit(kind) for kind in book.rules.units}
    kind, places = _what_and_where(desk, "summon", "unit", kinds, "Summon whom?")
    homes = [state.provinces[place.value] for place in places if not place.why_not]
    most = max(units.most_summoned(state, home, kind) for home in homes)
    count = desk.prompter.number("How many?", range(1, most + 1))
    question = f"Summon {counted(count, title(kind))} where?"
    place = desk.prompter.choose(question, places, obvious=True)
    return desk.move("summon", province=place, unit=kind, count=count)


def _buy(desk: Desk) -> Json:
    state = field_of(desk)
    wares = [
        Option(
            name,
            title(name),
            f"{words.goods(formulas.price(state, desk.role, name))} each",
            why_not=desk.refusal(desk.move("buy", resource=name)),
        )
        for name in state.rules.prices
    ]
    ware = desk.prompter.choose("Buy what?", wares)
    most = desk.options(do="buy", resource=ware)[-1]
    count = desk.prompter.number("How much?", range(1, most + 1))
    return desk.move("buy", resource=ware, count=count)


def _settle(desk: Desk) -> Json:
    places = [Option(name, name) for name in desk.options(do="settle")]
    return desk.move("settle", province=desk.prompter.choose("Settle where?", places, obvious=True))


def _resign(desk: Desk) -> Json:
    if not desk.prompter.confirm("Give up your realm for good?", default=False):
        raise Back(to_start=True)
    return desk.move("resign")


def _end(desk: Desk) -> Json:
    return desk.move("end")


def _orders(forecaster: Forecaster) -> dict[str, _Order]:
    """The lines of the menu, by verb."""
    march = partial(marches.order, forecaster=forecaster)
    return {
        "build": ("Build", ["b"], _build, "No Province can begin a building you can pay for."),
        "summon": (
            "Summon",
            ["s"],
            _summon,
            "You can pay for no unit, or have nowhere to summon it.",
        ),
        "move": ("Move", ["march", "attack"], march, "No unit of yours is ready to move."),
        "settle": ("Settle", [], _settle, "No Settler of yours is ready on unclaimed land."),
        "upgrade": ("Upgrade", [], _upgrade, "You have no upgrade left that you can pay for."),
        "buy": ("Buy", [], _buy, "There is nothing that you can pay for."),
        "end": (_END, ["pass"], _end, "It is not your turn."),
        "resign": ("Resign", [], _resign, "It is not your turn."),
    }
