"""Country sheets, sealed cards and the rules in brief."""

from collections.abc import Iterator

from crownlands.core.prose import counted, title
from crownlands.games.nanoregent.engine import ending, pools
from crownlands.games.nanoregent.engine.state import Country, State
from crownlands.games.nanoregent.presentation.words import amount
from crownlands.games.nanoregent.terminal import defence_orders
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.io.screen import Cell, Part


def opening(ui: Dialogue) -> None:
    if ui.state.phase == "declare":
        show(ui)
        defence_orders.show_answers(ui)


def show(ui: Dialogue) -> None:
    state, screen, context = ui.state, ui.screen, ui.context
    if not state.countries:
        screen.say("No country has been founded yet.", indent=2)
        return
    stats, scored = state.rules.setup.stats, bool(state.holdings) and state.rules.end.scored
    figures: list[list[Cell]] = []
    traits: list[list[Cell]] = []
    for seat, country in state.countries.items():
        name = ui.third_person.who(seat)
        player = context.called(seat)
        who: Part = (name if name == player else f"{name} ({player})", context.hue(seat))
        who = context.name(seat, name) if seat == context.reader else who
        held = [str(country.stats[stat]) for stat in stats]
        score = str(ending.score(state.rules, country)) * scored
        figures.append([who, *held, score])
        traits.append([(name, context.hue(seat)), _holdings(state, seat), _aspects(country)])
    screen.table(("Country", *map(title, stats), "score"), figures)
    screen.gap()
    screen.table(("Country", "Holdings", "Aspects"), traits)
    if state.world:
        held_by_all = ", ".join(f"{name} {points}" for name, points in state.world.items())
        screen.say(("The world’s Aspects: ", "dim"), f"{held_by_all}.", indent=2)
    for seat, country in state.countries.items():
        if country.used and state.phase == "resolve":
            used = ui.voice.points(country.used, seat)
            screen.say(f"{ui.voice.subject(seat)} used {used} this month.", indent=2)
    if state.last_month and state.phase != "over":
        screen.say((f"This is month {state.month} of {state.last_month}.", "dim"), indent=2)


def cards(ui: Dialogue) -> None:
    context, hands = ui.context, ui.context.view.get("edicts", {})
    pledges = context.view.get("pledges", {})
    if not (hands or pledges):
        context.screen.say("There are no sealed Edicts that you may see now.", indent=2)
    for seat, hand in hands.items():
        for edict in hand:
            owner = ui.voice.subject(seat), context.hue(seat)
            context.screen.say(owner, f" sealed {ui.card(edict, seat)}", indent=2)
    for seat, made in pledges.items():
        for pledge in made:
            owner = ui.voice.subject(seat), context.hue(seat)
            context.screen.say(owner, f" pledged {ui.pledge(pledge, seat)}.", indent=2)


def rules(ui: Dialogue) -> None:
    state, book, price = ui.state, ui.rules, ui.rules.price
    ties = "the declarer" if book.roll.ties == "declarer" else "the defence"
    lines = [
        f"Each month, seal up to {counted(book.edicts.per_month, 'Edict')} in secret. Each has an "
        "outcome, and points behind it from your pools or from Aspects. A point serves once a "
        "month.",
        f"Its points plus {book.roll.dice} Fate dice are set against the defence, or against "
        f"{book.roll.difficulty} if nobody opposes it. A tie goes to {ties}.",
        "Its price is burned for good, from the points behind it. The rest come back next month.",
        f"Points that you keep back can oppose an Edict aimed at you, which burns {price.oppose}. "
        f"Its declarer may then press on, or withdraw and burn {price.withdraw}.",
        *_open_rules(ui),
    ]
    if state.holdings:
        pay, wait = counted(book.renew.income, "Stat point"), counted(book.renew.interval, "month")
        lines.append(f"Each City stands on a Territory, and brings {pay} every {wait}.")
    if state.holdings and book.end.scored:
        lines.append(f"Score {ui.book.scoring}.")
    ui.screen.heading("At court")
    for line in lines:
        ui.screen.say(line, indent=2)


def _open_rules(ui: Dialogue) -> Iterator[str]:
    """Chapters 14 to 17, as far as the ruleset uses them."""
    edicts = ui.rules.edicts
    if edicts.max_points:
        yield f"An Edict or a defence has at most {counted(edicts.max_points, 'point')}."
    if edicts.changes:
        yield (
            f"An Edict of your own design makes up to {counted(edicts.changes, 'change')} of 1 "
            "point, to you or your target. Its price is the sum of theirs, less that of any Stat "
            "or Holding that you give up, and at least 1."
        )
    if edicts.pledges:
        yield (
            f"With your Edicts you may seal {counted(edicts.pledges, 'pledge')} of points to "
            "another country. If it calls the pledge, they join its defence, and you burn "
            f"{ui.rules.price.oppose}. Until then they can do nothing else."
        )
    if ui.rules.aspects.world:
        yield "The world has Aspects too. Anyone may create, increase or use them."
    for event in sorted(ui.rules.timeline.values(), key=lambda event: event.month):
        yield f"In month {event.month}: {event.title}"


def _holdings(state: State, seat: str) -> str:
    return ", ".join(amount(kind, pools.size(state, seat, kind)) for kind in state.holdings)


def _aspects(country: Country) -> str:
    held = (
        f"{name} {points}" + " (imposed)" * (name in country.imposed)
        for name, points in country.aspects.items()
    )
    return ", ".join(held) or "none"
