"""A turn's menu, and the questions of each order. `ask` says what is open."""

from collections.abc import Callable, Sequence
from functools import partial

from crownlands.core.prose import a, counted, listed, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.presentation import forecast, words
from crownlands.games.colonise.terminal import marches
from crownlands.games.colonise.terminal.board import field_of, stock
from crownlands.terminal.guide import Deed, Desk
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back

_END = "End turn"

_Order = tuple[str, list[str], Callable[[Desk], Json], str]
"""Its label, its other names, its dialogue, and why it may be closed."""


def give(
    desk: Desk,
    more: Sequence[Deed] = (),
    period: str = "round",
    foretell: forecast.Foretell | None = None,
) -> Json:
    """Another game may add to the menu and to forecasts, and have its own word for a round."""
    state, verbs = field_of(desk), desk.options()
    if "found" in verbs:
        return _found(desk)
    setting = forecast.Setting(period, desk.players, foretell=foretell)
    deeds: list[Deed] = [
        Option(partial(dialogue, desk), label, also=also, why_not=None if verb in verbs else why)
        for verb, (label, also, dialogue, why) in _orders(setting).items()
    ]
    idle = {"build", "upgrade", "summon", "move", "settle"}.isdisjoint(verbs)
    question = f"{desk.role}, you have {words.goods(state.stocks[desk.role])}. What now?"
    if last := forecast.last_turn(state, setting):
        desk.screen.say(last)
    return desk.menu(question, [*deeds, *more], _END if idle else "")


def _found(desk: Desk) -> Json:
    neighbours = field_of(desk).board.neighbours
    sites = desk.options(do="found")
    spoken = desk.screen.plain
    options = [Option(n, n, f"borders {listed(neighbours[n])}" * spoken) for n in sites]
    question = f"{desk.role}, where will you found your realm?"
    roomiest = max(sites, key=lambda name: len(neighbours[name]))
    return desk.move("found", province=desk.prompter.choose(question, options, roomiest))


def _sites(desk: Desk, verb: str) -> dict[str, list[str]]:
    """Where each building or unit can be had. Players think of the thing before the place."""
    sites: dict[str, list[str]] = {}
    for name in desk.options(do=verb):
        for kind in desk.options(do=verb, province=name):
            sites.setdefault(kind, []).append(name)
    return sites


def _places(desk: Desk, verb: str, field: str, kind: str) -> list[Option[str]]:
    """The whole realm, so that naming the wrong Province gets the engine's reason."""
    return [
        Option(name, name, why_not=desk.refusal(desk.move(verb, province=name, **{field: kind})))
        for name in (at.name for at in field_of(desk).realm(desk.role))
    ]


def _why_not(desk: Desk, verb: str, field: str, kind: str) -> str:
    """The reason in the Province that comes nearest to allowing it."""
    reasons = [place.why_not for place in _places(desk, verb, field, kind)]
    return min(filter(None, reasons), key=lambda reason: "costs" not in reason, default="")


def _build(desk: Desk) -> Json:
    rules, sites = field_of(desk).rules, _sites(desk, "build")
    kinds = [
        Option(
            name,
            title(name),
            f"{stock(kind.cost)}: {words.building(rules, name)}",
            why_not=None if name in sites else _why_not(desk, "build", "building", name),
        )
        for name, kind in rules.buildings.items()
    ]
    kind = desk.prompter.choose("Build what?", kinds)
    places = _places(desk, "build", "building", kind)
    place = desk.prompter.choose(f"Build {a(title(kind))} where?", places, obvious=True)
    return desk.move("build", province=place, building=kind)


def _upgrade(desk: Desk) -> Json:
    state, sites = field_of(desk), _sites(desk, "upgrade")
    kinds = [
        Option(kind, title(kind), f"each level: {words.building(state.rules, kind)}")
        for kind in sites
    ]
    kind = desk.prompter.choose("Upgrade what?", kinds)
    places = []
    for name in sites[kind]:
        level = state.provinces[name].buildings[kind]
        cost = {what: due * level for what, due in state.rules.buildings[kind].cost.items()}
        places.append(Option(name, name, f"to level {level + 1} for {words.goods(cost)}"))
    place = desk.prompter.choose("Where?", places, sites[kind][0])
    return desk.move("upgrade", province=place, building=kind)


def _summon(desk: Desk) -> Json:
    rules, sites = field_of(desk).rules, _sites(desk, "summon")
    kinds = [
        Option(
            name,
            title(name),
            f"{stock(kind.cost)}: {words.unit(rules, name)}",
            why_not=None if name in sites else _why_not(desk, "summon", "unit", name),
        )
        for name, kind in rules.units.items()
    ]
    kind = desk.prompter.choose("Summon whom?", kinds)
    counts = desk.options(do="summon", province=sites[kind][0], unit=kind)
    count = desk.prompter.number("How many?", range(1, counts[-1] + 1))
    places = _places(desk, "summon", "unit", kind)
    place = desk.prompter.choose(
        f"Summon {counted(count, title(kind))} where?", places, obvious=True
    )
    return desk.move("summon", province=place, unit=kind, count=count)


def _buy(desk: Desk) -> Json:
    wares = [
        Option(
            name,
            title(name),
            f"{words.goods(price)} each",
            why_not=desk.refusal(desk.move("buy", resource=name)),
        )
        for name, price in field_of(desk).rules.prices.items()
    ]
    ware = desk.prompter.choose("Buy what?", wares)
    most = desk.options(do="buy", resource=ware)[-1]
    return desk.move(
        "buy", resource=ware, count=desk.prompter.number("How much?", range(1, most + 1))
    )


def _settle(desk: Desk) -> Json:
    places = [Option(name, name) for name in desk.options(do="settle")]
    return desk.move("settle", province=desk.prompter.choose("Settle where?", places, obvious=True))


def _resign(desk: Desk) -> Json:
    if not desk.prompter.confirm("Give up your realm for good?", default=False):
        raise Back(to_start=True)
    return desk.move("resign")


def _end(desk: Desk) -> Json:
    return desk.move("end")


def _orders(setting: forecast.Setting) -> dict[str, _Order]:
    """By verb."""
    march = partial(marches.order, setting=setting)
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
