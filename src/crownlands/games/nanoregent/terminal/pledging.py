"""Writing a pledge of aid, changing it, and saying what it would cost."""

from collections.abc import Sequence

from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import declaring
from crownlands.games.nanoregent.engine.moves import Pledge
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.allocator import cheapest_first
from crownlands.games.nanoregent.terminal.allocation import LIKELY, ask_points
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.io.menu import MenuItem

_ABOUT = "A pledge is secret. If your friend calls it this month, its points join their defence."


def spent(ui: Dialogue, hand: Sequence[Json], pledges: Sequence[Json]) -> Points:
    """What these cards and pledges take together."""
    return declaring.allocated(map(ui.book.edict, hand), [Pledge(**each) for each in pledges])


def why_no_more(ui: Dialogue, hand: Sequence[Json], pledges: Sequence[Json]) -> str | None:
    most = min(ui.rules.edicts.pledges, len(ui.state.rivals(ui.seat)))
    if len(pledges) >= most:
        return f"You may make {counted(most, 'pledge')} a month."
    free = declaring.pledgeable(ui.state, ui.seat, spent(ui, hand, pledges))
    return None if free else "You have no points left to pledge."


def write(ui: Dialogue, hand: Sequence[Json], others: Sequence[Json], old: Json) -> Json:
    """Ask for a pledge to go with these cards and others. `old` is any that it replaces."""
    taken = [each["to"] for each in others]
    friends = [ui.country(seat) for seat in ui.state.rivals(ui.seat) if seat not in taken]
    ui.screen.say(_ABOUT, indent=2)
    to = ui.prompter.choose("Pledge aid to whom?", friends, old.get("to", friends[0].value))
    free = declaring.pledgeable(ui.state, ui.seat, spent(ui, hand, others))
    allocation = Allocation(ui.state, ui.seat, free, {})
    stats = [
        pool for pool in cheapest_first(ui.state, ui.seat, free) if pool in ui.rules.setup.stats
    ]

    def check(points: Points) -> None:
        declaring.check_pledges(ui.state, ui.seat, [Pledge(to, points)])

    usual = old.get("points") or allocation.taken_from(stats, LIKELY)
    return {"to": to, "points": ask_points(ui, allocation, [], usual, check)}


def amend(ui: Dialogue, hand: Sequence[Json], pledges: Sequence[Json]) -> list[Json]:
    """The pledges, with one rewritten or torn up."""
    letters = [MenuItem(each, ui.third_person.who(each["to"])) for each in pledges]
    old = ui.prompter.choose("The pledge to whom?", letters, obvious=True)
    others = [each for each in pledges if each != old]
    ways = [MenuItem(True, "Rewrite"), MenuItem(False, "Discard")]
    rewrite = ui.prompter.choose("Rewrite it, or discard it?", ways, True)
    return [*others, write(ui, hand, others, old)] if rewrite else others


def show(ui: Dialogue, pledge: Json) -> None:
    ui.screen.say(("Pledge. ", "bold"), f"{ui.pledge(pledge, ui.seat)}.", indent=2)
    ui.screen.say(ui.book.pledge(ui.seat, pledge["points"]).cost(ui.voice), indent=4)
