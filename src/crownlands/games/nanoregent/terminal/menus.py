"""What a role is asked at court. `ask` says what is open."""

from functools import partial

from crownlands.core.prose import counted
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.terminal import cards, chores, contests, founding
from crownlands.games.nanoregent.terminal.court import Court, Customs, court_of
from crownlands.terminal.guide import Deed, Desk
from crownlands.terminal.io.menu import Option

_WRITE, _SEAL, _CHANGE = "Write an Edict", "Seal", "Change a card"


def is_private(desk: Desk) -> bool:
    """A defender's free points would show what its sealed cards hold."""
    verbs = desk.options()
    if desk.role == GM:
        return court_of(desk).phase == "declare"
    holding = desk.view.get("unrevealed", {}).get(desk.role)
    return "declare" in verbs or (bool(holding) and ("allow" in verbs or "reveal" in verbs))


def move(customs: Customs, desk: Desk) -> Json:
    court, verbs = Court(customs, desk), desk.options()
    if "setup" in verbs:
        return founding.found(court)
    if "renew" in verbs:
        return chores.renew(court)
    if "declare" in verbs:
        return _declare(court)
    question, deeds, usual = f"{court.addressed}, what will you do?", list[Deed](), ""
    if "reveal" in verbs:
        question, deeds, usual = contests.reveal(court)
    elif "allow" in verbs:
        question, deeds, usual = contests.defend(court)
    elif "press" in verbs:
        question, deeds, usual = contests.press(court)
    elif "withdraw" in verbs:
        deeds = [Option(partial(desk.move, "withdraw"), "Withdraw")]
    return desk.menu(question, [*deeds, *chores.deeds(court)], usual)


def _declare(court: Court) -> Json:
    sealed = court.desk.view.get("edicts", {}).get(court.seat, [])
    start: list[Json] = sealed or _returned(court)
    hand = list(start)
    while True:
        court.screen.gap()
        _show_hand(court, hand)
        no_more = _why_no_more(court, hand)
        steps = {_WRITE: no_more, _SEAL: None, _CHANGE: None if hand else "You have no card yet."}
        options = [
            Option(label, label, also=[label[0]], why_not=why) for label, why in steps.items()
        ]
        others = {deed.label: deed for deed in chores.deeds(court)}
        # These are moves of their own, after which the month's cards would begin again.
        early = "That comes before the cards. Go back, or discard them." if hand != start else None
        options += [Option(label, label, "", deed.also, early) for label, deed in others.items()]
        usual = _SEAL if no_more or start else _WRITE
        if chores.CLAIM in others and not early:
            usual = chores.CLAIM
        question = f"{court.seat}, you have written {len(hand)} of "
        question += f"{counted(court.rules.edicts.per_month, 'Edict')}. What now?"
        step = court.prompter.choose(question, options, usual, final=usual == _SEAL)
        if step == _SEAL:
            return court.desk.move("declare", edicts=hand)
        if step == _WRITE:
            hand.append(cards.write(court, hand))
        elif step == _CHANGE:
            titles = [Option(n, edict["title"]) for n, edict in enumerate(hand)]
            index = court.prompter.choose("Which card?", titles, obvious=True)
            changed = cards.amend(court, hand[index])
            hand[index : index + 1] = [changed] if changed else []
        else:
            return others[step].value()


def _returned(court: Court) -> list[Json]:
    """The cards of a seal that was taken back, as far as they can still be played."""
    desk, hand = court.desk, list[Json]()
    for edict in desk.fate.move["edicts"] if desk.fate and desk.fate.move else ():
        if reason := desk.refusal(desk.move("declare", edicts=[*hand, edict])):
            court.prompter.complain(f"{edict['title']} must be written afresh. {reason}")
            if "text" in edict:
                court.screen.say(edict["text"], indent=2)
        else:
            hand.append(edict)
    return hand


def _why_no_more(court: Court, hand: list[Json]) -> str | None:
    if len(hand) >= (most := court.rules.edicts.per_month):
        return f"You may declare {counted(most, 'Edict')} a month."
    open_ = any(goal.why_not is None for goal in cards.goals(court, hand))
    return None if open_ else "You have too few points left."


def _show_hand(court: Court, hand: list[Json]) -> None:
    for number, edict in enumerate(hand, 1):
        court.screen.say((f"Card {number}. ", "bold"), court.card(edict, court.seat), indent=2)
        court.screen.say(cards.outlook(court, edict), indent=4)
    if hand:
        stats = court.state.countries[court.seat].stats
        spent = sum(edict["points"].get(stat, 0) for edict in hand for stat in stats)
        kept = counted(sum(stats.values()) - spent, "Stat point")
        court.screen.say(f"That keeps {kept} back for defence.", indent=2)
