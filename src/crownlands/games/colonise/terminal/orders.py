"""A turn's menu, and the questions of each order. `ask` says what is open."""

from collections.abc import Callable, Mapping
from functools import partial

from crownlands.core.prose import a, counted, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import formulas, units
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import orders, sentences, sums, upkeep, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.games.colonise.terminal import founding, marches, standing
from crownlands.games.colonise.terminal.board import field_of
from crownlands.terminal.game_ui import MoveItem, RoleContext
from crownlands.terminal.io.menu import MenuItem

_END = "End turn"

_Order = tuple[str, list[str], Callable[[RoleContext], Json], str]
"""Its label, its other names, its dialogue, and why it may be closed."""


def give(context: RoleContext) -> Json:
    """Ask the player for their next move."""
    if "found" in context.options():
        return founding.found(context)
    forecaster = Forecaster(field_of(context), context.players)
    return menu(context, forecaster, items(context, forecaster))


def items(context: RoleContext, forecaster: Forecaster) -> list[MoveItem]:
    """The lines of a turn's menu."""
    verbs = [*context.options(), "orders"]
    return [
        MenuItem(
            partial(dialogue, context), label, also=also, why_not=None if verb in verbs else why
        )
        for verb, (label, also, dialogue, why) in _orders(forecaster).items()
    ]


def menu(context: RoleContext, forecaster: Forecaster, lines: list[MoveItem]) -> Json:
    """Show a turn's menu, and go through the questions of the line that is chosen."""
    idle = {"build", "upgrade", "summon", "move", "settle"}.isdisjoint(context.options())
    question = (
        f"{context.role}, you have {words.goods(field_of(context).stocks[context.role])}. What now?"
    )
    if last := forecaster.last_turn():
        context.screen.say(last)
    if desertion := upkeep.coming(forecaster.state, context.role).warning:
        context.screen.say((desertion, "yellow"))
    standing.show(context)
    return context.menu(question, lines, _END if idle else "")


def _what_and_where(
    context: RoleContext, verb: str, field: str, kinds: Mapping[str, str], question: str
) -> tuple[str, list[MenuItem[str]]]:
    """Ask for one of the kinds, each given with what it does. Gives it, and the places for it.

    Players think of the thing before the place. The places are the whole realm,
    so that naming the wrong one gets the engine's reason.
    """
    state, options, places = field_of(context), [], dict[str, list[MenuItem[str]]]()
    for kind, effect in kinds.items():
        moves = [
            context.move(verb, province=at.name, **{field: kind})
            for at in state.realm(context.role)
        ]
        refusals = [context.refusal(move) for move in moves]
        # The Province that comes nearest to allowing it speaks for the realm.
        move, why_not = min(zip(moves, refusals, strict=True), key=partial(_remoteness, state))
        usual = _outlay(state, move)
        options.append(MenuItem(kind, title(kind), f"{usual}: {effect}", why_not=why_not))
        places[kind] = []
        for each, refusal in zip(moves, refusals, strict=True):
            name, outlay = each["province"], _outlay(state, each)
            notes = [outlay] * (outlay != usual)
            if verb == "build" and refusal is None:
                notes += sums.bonuses_from(state, state.provinces[name], kind)
            places[kind].append(MenuItem(name, name, ", ".join(notes), why_not=refusal))
    kind = context.prompter.choose(question, options)
    return kind, places[kind]


def _remoteness(state: State, answered: tuple[Json, str | None]) -> tuple[bool, ...]:
    """How far a `build` or `summon` is from being allowed, given its refusal."""
    move, refusal = answered
    place = state.provinces[move["province"]]
    if move["do"] == "build":
        unfit = place.construction is not None or move["building"] in place.buildings
    else:
        unfit = not formulas.can_summon(state, place)
    return refusal is not None, "costs" not in (refusal or ""), unfit


def _outlay(state: State, move: Json) -> str:
    """What a move costs in its Province, and how long a building takes if that is over a turn."""
    cost, place = words.stock(orders.cost_of(state, move)), state.provinces[move["province"]]
    turns = formulas.build_turns(state, place, move["building"]) if move["do"] == "build" else 1
    return cost + f", takes {counted(turns, 'turn')}" * (turns > 1)


def _build(context: RoleContext) -> Json:
    book = Reference(field_of(context).rules)
    kinds = {kind: book.building(kind) for kind in book.rules.buildings}
    kind, places = _what_and_where(context, "build", "building", kinds, "Build what?")
    place = context.prompter.choose(f"Build {a(title(kind))} where?", places, obvious=True)
    return context.move("build", province=place, building=kind)


def _upgrade(context: RoleContext) -> Json:
    state = field_of(context)
    sites: dict[str, list[str]] = {}
    for name in context.options(do="upgrade"):
        for kind in context.options(do="upgrade", province=name):
            sites.setdefault(kind, []).append(name)
    book = Reference(state.rules)
    kinds = [MenuItem(kind, title(kind), f"each level: {book.building(kind)}") for kind in sites]
    kind = context.prompter.choose("Upgrade what?", kinds)
    places = []
    for at in (state.provinces[name] for name in sites[kind]):
        cost = words.goods(formulas.upgrade_cost(state, at, kind))
        notes = [
            f"to level {at.buildings[kind] + 1} for {cost}",
            *sums.bonuses_from(state, at, kind),
        ]
        places.append(MenuItem(at.name, at.name, ", ".join(notes)))
    place = context.prompter.choose("Where?", places, sites[kind][0])
    return context.move("upgrade", province=place, building=kind)


def _recruit(book: Reference, kind: str) -> str:
    """What a unit is, with the bonuses that name it."""
    bonuses = " ".join(sentences.mentions(book.rules, "unit", kind))
    return f"{book.unit(kind)}. {bonuses}" if bonuses else book.unit(kind)


def _summon(context: RoleContext) -> Json:
    state = field_of(context)
    book = Reference(state.rules)
    kinds = {kind: _recruit(book, kind) for kind in book.rules.units}
    kind, places = _what_and_where(context, "summon", "unit", kinds, "Summon whom?")
    homes = [state.provinces[place.value] for place in places if not place.why_not]
    most = max(units.most_summoned(state, home, kind) for home in homes)
    count = context.prompter.number("How many?", range(1, most + 1))
    question = f"Summon {counted(count, title(kind))} where?"
    place = context.prompter.choose(question, places, obvious=True)
    return context.move("summon", province=place, unit=kind, count=count)


def _buy(context: RoleContext) -> Json:
    state = field_of(context)
    wares = [
        MenuItem(
            name,
            title(name),
            f"{words.goods(formulas.price(state, context.role, name))} each",
            why_not=context.refusal(context.move("buy", resource=name)),
        )
        for name in state.rules.prices
    ]
    ware = context.prompter.choose("Buy what?", wares)
    most = context.options(do="buy", resource=ware)[-1]
    count = context.prompter.number("How much?", range(1, most + 1))
    return context.move("buy", resource=ware, count=count)


def _settle(context: RoleContext) -> Json:
    places = [MenuItem(name, name) for name in context.options(do="settle")]
    return context.move(
        "settle", province=context.prompter.choose("Settle where?", places, obvious=True)
    )


def _resign(context: RoleContext) -> Json:
    context.prompter.confirm_or_cancel("Give up your realm for good?")
    return context.move("resign")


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
        "end": (_END, ["pass"], lambda context: context.move("end"), "It is not your turn."),
        "resign": ("Resign", [], _resign, "It is not your turn."),
        "orders": ("Orders", ["standing"], standing.give, ""),
    }
