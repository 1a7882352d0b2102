"""The main menu: which question a role is asked, and the loop that writes a month's cards."""

from functools import partial

from crownlands.core.prose import counted
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.presentation import allocator
from crownlands.games.nanoregent.terminal import cards, contests, founding, side_moves
from crownlands.games.nanoregent.terminal.cards import CardWriter
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import MoveItem, RoleContext
from crownlands.terminal.io.menu import MenuItem

_WRITE, _SEAL, _CHANGE = "Write an Edict", "Seal", "Change a card"


def is_private(context: RoleContext) -> bool:
    """Whether the role answers behind the curtain. A defender's free points betray its cards."""
    verbs = context.options()
    if context.role == GM:
        return court_of(context.match.engine).phase == "declare"
    holding = context.view.get("unrevealed", {}).get(context.role)
    return "declare" in verbs or (bool(holding) and ("allow" in verbs or "reveal" in verbs))


def move(ui: Dialogue, writer_type: type[CardWriter]) -> Json:
    """Ask the role for its next move."""
    context, verbs = ui.context, ui.context.options()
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
        question, entries, usual = contests.defend(ui)
    elif "press" in verbs:
        question, entries, usual = contests.press(ui)
    elif "withdraw" in verbs:
        entries = [MenuItem(partial(context.move, "withdraw"), "Withdraw")]
    return context.menu(question, [*entries, *side_moves.entries(ui)], usual)


def _declare(ui: Dialogue, writer_type: type[CardWriter]) -> Json:
    sealed = ui.context.view.get("edicts", {}).get(ui.seat, [])
    start: list[Json] = sealed or _returned(ui)
    hand = list(start)
    while True:
        ui.screen.gap()
        writer = writer_type(ui, hand)
        _show_hand(ui, writer)
        no_more = _why_no_more(ui, writer)
        steps = {_WRITE: no_more, _SEAL: None, _CHANGE: None if hand else "You have no card yet."}
        options = [
            MenuItem(label, label, also=[label[0]], why_not=why) for label, why in steps.items()
        ]
        others = {entry.label: entry for entry in side_moves.entries(ui)}
        # These are moves of their own, after which the month's cards would begin again.
        early = "That comes before the cards. Go back, or discard them." if hand != start else None
        options += [
            MenuItem(label, label, "", entry.also, early) for label, entry in others.items()
        ]
        usual = _SEAL if no_more or start else _WRITE
        if side_moves.CLAIM in others and not early:
            usual = side_moves.CLAIM
        question = f"{ui.seat}, you have written {len(hand)} of "
        question += f"{counted(ui.rules.edicts.per_month, 'Edict')}. What now?"
        step = ui.prompter.choose(question, options, usual, final=usual == _SEAL)
        if step == _SEAL:
            return ui.context.move("declare", edicts=hand)
        if step == _WRITE:
            hand.append(writer.write())
        elif step == _CHANGE:
            titles = [MenuItem(n, edict["title"]) for n, edict in enumerate(hand)]
            index = ui.prompter.choose("Which card?", titles, obvious=True)
            changed = cards.amend(ui, hand[index])
            hand[index : index + 1] = [changed] if changed else []
        else:
            return others[step].value()


def _returned(ui: Dialogue) -> list[Json]:
    """The cards of a seal that was taken back, as far as they can still be played."""
    context, hand = ui.context, list[Json]()
    for edict in context.fate.move["edicts"] if context.fate and context.fate.move else ():
        if reason := context.refusal(context.move("declare", edicts=[*hand, edict])):
            ui.prompter.complain(f"{edict['title']} must be written afresh. {reason}")
            if "text" in edict:
                ui.screen.say(edict["text"], indent=2)
        else:
            hand.append(edict)
    return hand


def _why_no_more(ui: Dialogue, writer: CardWriter) -> str | None:
    if len(writer.hand) >= (most := ui.rules.edicts.per_month):
        return f"You may declare {counted(most, 'Edict')} a month."
    open_ = any(option.why_not is None for option in writer.outcomes())
    return None if open_ else "You have too few points left."


def _show_hand(ui: Dialogue, writer: CardWriter) -> None:
    for index, preview in enumerate(cards.previews(ui, writer.hand)):
        card = ui.card(writer.hand[index], ui.seat)
        ui.screen.say((f"Card {index + 1}. ", "bold"), card, indent=2)
        ui.screen.say(preview, indent=4)
    if writer.hand:
        kept = counted(allocator.reserve(ui.state, ui.seat, writer.spent), "Stat point")
        ui.screen.say(f"That keeps {kept} back for defence.", indent=2)
