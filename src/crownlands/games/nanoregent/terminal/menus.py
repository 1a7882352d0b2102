"""The main menu: which question a role is asked, and the loop that writes a month's cards."""

from functools import partial

from crownlands.core.prose import counted
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.presentation import allocator
from crownlands.games.nanoregent.terminal import (
    cards,
    chronicle,
    contests,
    defence_orders,
    defending,
    founding,
    pen,
    pledging,
    side_moves,
)
from crownlands.games.nanoregent.terminal.cards import CardWriter
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import MoveItem, RoleContext, TableAction
from crownlands.terminal.io.menu import MenuItem

_WRITE, _SEAL, _CHANGE = "Write an Edict", "Seal", "Change a card"
_PLEDGE, _AMEND = "Pledge aid", "Alter a pledge"


def is_private(context: RoleContext) -> bool:
    """Whether the role answers behind the curtain. A defender's free points betray its cards.

    Where there are pledges every defender does, or the curtain itself would tell who has one.
    """
    verbs, state = context.options(), court_of(context.match.engine)
    if context.role == GM:
        return state.current is None
    if "allow" in verbs and state.rules.edicts.pledges:
        return True
    holding = context.view.get("unrevealed", {}).get(context.role)
    return "declare" in verbs or (bool(holding) and ("allow" in verbs or "reveal" in verbs))


def move(ui: Dialogue, writer_type: type[CardWriter]) -> Json | TableAction:
    """Ask the role for its next move."""
    context, verbs = ui.context, ui.context.options()
    if ui.seat == GM:
        return pen.menu(ui)
    if "setup" in verbs:
        return founding.found(ui)
    if "renew" in verbs:
        return side_moves.renew(ui)
    if "declare" in verbs:
        return _declare(ui, writer_type)
    question, entries, usual = f"{ui.addressed}, what will you do?", list[MoveItem](), ""
    if "reveal" in verbs:
        question, entries, usual = contests.reveal(ui)
    elif "allow" in verbs:
        question, entries, usual = defending.defend(ui)
    elif "press" in verbs:
        question, entries, usual = contests.press(ui)
    elif "withdraw" in verbs:
        entries = [MenuItem(partial(context.move, "withdraw"), "Withdraw")]
    return context.menu(question, [*entries, *side_moves.entries(ui)], usual)


def _declare(ui: Dialogue, writer_type: type[CardWriter]) -> Json | TableAction:
    view = ui.context.view
    sealed = view.get("edicts", {}).get(ui.seat, []), view.get("pledges", {}).get(ui.seat, [])
    start = sealed if any(sealed) else _returned(ui)
    hand, pledges = list(start[0]), list(start[1])
    while True:
        ui.screen.gap()
        writer = writer_type(ui, hand, pledging.spent(ui, hand, pledges))
        _show_hand(ui, writer, pledges)
        no_more = _why_no_more(ui, writer)
        steps = {_WRITE: no_more, _SEAL: None, _CHANGE: None if hand else "You have no card yet."}
        options = [
            MenuItem(label, label, also=[label[0]], why_not=why) for label, why in steps.items()
        ]
        if ui.rules.edicts.pledges:
            options += [
                MenuItem(_PLEDGE, _PLEDGE, why_not=pledging.why_no_more(ui, hand, pledges)),
                MenuItem(_AMEND, _AMEND, why_not=None if pledges else "You have no pledge yet."),
            ]
        others = {entry.label: entry for entry in side_moves.entries(ui)}
        others |= {entry.label: entry for entry in defence_orders.entries(ui)}
        # These are moves of their own, after which the month's cards would begin again.
        begun = (hand, pledges) != start
        early = "That comes before the cards. Go back, or discard them." if begun else None
        options += [
            MenuItem(label, label, "", entry.also, early) for label, entry in others.items()
        ]
        options.append(MenuItem(chronicle.RENAME, chronicle.RENAME, why_not=early))
        usual = _SEAL if no_more or any(start) else _WRITE
        if side_moves.CLAIM in others and not early:
            usual = side_moves.CLAIM
        question = f"{ui.addressed}, you have written {len(hand)} of "
        question += f"{counted(ui.rules.edicts.per_month, 'Edict')}. What now?"
        step = ui.prompter.choose(question, options, usual, final=usual == _SEAL)
        if step == _SEAL:
            return _sealing(ui, hand, pledges)
        if step == _WRITE:
            hand.append(writer.write())
        elif step == _CHANGE:
            titles = [MenuItem(n, edict["title"]) for n, edict in enumerate(hand)]
            index = ui.prompter.choose("Which card?", titles, obvious=True)
            changed = cards.amend(ui, hand[index])
            hand[index : index + 1] = [changed] if changed else []
        elif step == _PLEDGE:
            pledges.append(pledging.write(ui, hand, pledges, {}))
        elif step == _AMEND:
            pledges = pledging.amend(ui, hand, pledges)
        else:
            return others[step].value() if step in others else chronicle.rename(ui)


def _sealing(ui: Dialogue, hand: list[Json], pledges: list[Json]) -> Json:
    return ui.context.move("declare", edicts=hand, **({"pledges": pledges} if pledges else {}))


def _returned(ui: Dialogue) -> tuple[list[Json], list[Json]]:
    """The cards and pledges of a seal that was taken back, as far as they can still be played."""
    context, hand, pledges = ui.context, list[Json](), list[Json]()
    move = (context.fate and context.fate.move) or {}
    for edict in move.get("edicts", ()):
        if reason := context.refusal(_sealing(ui, [*hand, edict], [])):
            ui.prompter.complain(f"{edict['title']} must be written afresh. {reason}")
            if "text" in edict:
                ui.screen.say(edict["text"], indent=2)
        else:
            hand.append(edict)
    for pledge in move.get("pledges", ()):
        if reason := context.refusal(_sealing(ui, hand, [*pledges, pledge])):
            ui.prompter.complain(f"A pledge must be written afresh. {reason}")
        else:
            pledges.append(pledge)
    return hand, pledges


def _why_no_more(ui: Dialogue, writer: CardWriter) -> str | None:
    if len(writer.hand) >= (most := ui.rules.edicts.per_month):
        return f"You may declare {counted(most, 'Edict')} a month."
    open_ = any(option.why_not is None for option in writer.outcomes())
    return None if open_ else "You have too few points left."


def _show_hand(ui: Dialogue, writer: CardWriter, pledges: list[Json]) -> None:
    for index, preview in enumerate(cards.previews(ui, writer.hand)):
        card = ui.card(writer.hand[index], ui.seat)
        ui.screen.say((f"Card {index + 1}. ", "bold"), card, indent=2)
        ui.screen.say(preview, indent=4)
    for pledge in pledges:
        pledging.show(ui, pledge)
    if writer.hand or pledges:
        kept = counted(allocator.reserve(ui.state, ui.seat, writer.spent), "Stat point")
        ui.screen.say(f"That keeps {kept} back for defence.", indent=2)
