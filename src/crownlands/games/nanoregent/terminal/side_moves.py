"""The smaller moves: income, shifts, free Aspects, stories, votes and the game master's."""

from collections import Counter
from functools import partial

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.terminal import cards, contests
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import MoveItem
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import MenuItem

CLAIM = "Claim a free Aspect"
_STORIES = 8


def entries(ui: Dialogue) -> list[MoveItem]:
    """The menu entries for those of these moves that are open."""
    verbs, voted = ui.context.options(), ui.seat in ui.state.finish
    known = {
        "claim": (CLAIM, _claim),
        "shift": ("Shift a point", _shift),
        "object": ("Challenge an Aspect", contests.challenge),
        "adjust": ("Adjust a country", _adjust),
        "narrate": ("Tell a story", _narrate),
        "finish": ("Vote to play on" if voted else "Vote to finish", _vote),
    }
    return [
        MenuItem(partial(ask, ui), label, also=[verb, *["retell"] * (verb == "narrate")])
        for verb, (label, ask) in known.items()
        if verb in verbs and (verb != "object" or ui.challengeable())
    ]


def renew(ui: Dialogue) -> Json:
    country = ui.state.countries[ui.seat]
    names = {stat: title(stat) for stat in country.stats}
    usual = max(country.stats, key=country.stats.__getitem__)

    def read(typed: str) -> Json:
        placed = {usual: country.income}
        if typed:
            placed = answers.amounts(typed, names, dict.fromkeys(names, country.income))
        move = ui.context.move("renew", stats=[*Counter(placed).elements()])
        ui.context.match.check(move)
        return move

    question = f"{ui.addressed}, which Stats get your {counted(country.income, 'point')} of income?"
    if country.income > 1:
        question += " Name one, or give a number for each."
    return ui.prompter.ask(question, read, f"{country.income} {names[usual]}")


def _shift(ui: Dialogue) -> Json:
    def choose(question: str, draft: Json) -> str:
        return ui.prompter.choose(question, ui.pools(ui.seat, ui.context.ask(draft).options))

    move = ui.context.move("shift")
    move["from"] = choose("Take a point from which pool?", move)
    return move | {"to": choose("Add it to which?", move)}


def _country(ui: Dialogue, question: str) -> str:
    seats = sorted(ui.state.countries, key=lambda seat: seat != ui.seat)
    return ui.prompter.choose(question, [ui.country(seat) for seat in seats], ui.seat)


def _claim(ui: Dialogue) -> Json:
    holder = _country(ui, "Who gets the Aspect?")
    return ui.context.move("claim", aspect=cards.new_aspect(ui, holder), on=holder)


def _narrate(ui: Dialogue) -> Json:
    index = _entry_to_tell(ui)
    limit = ui.rules.table.text_length
    if story := ui.state.chronicle[index].story:
        ui.screen.say(("Its story: ", "bold"), story, indent=2)
        ui.prompter.confirm_or_cancel("Replace it?")
    return ui.context.move(
        "narrate", entry=index, text=ui.text("What happened?", "", limit, "A story")
    )


def _entry_to_tell(ui: Dialogue) -> int:
    """Ask which chronicle entry to tell of. The latest come first, a page at a time."""
    left = list(ui.context.options(do="narrate"))[::-1]
    while True:
        page, left, options = left[:_STORIES], left[_STORIES:], list[MenuItem[int | None]]()
        for n in page:
            entry = ui.state.chronicle[n]
            note = f"month {entry.month}, {entry.result}" + ", already told" * bool(entry.story)
            options.append(MenuItem(n, entry.edict.title, note))
        options += [MenuItem(None, "Earlier")] if left else []
        if (index := ui.prompter.choose("Of what?", options, page[0])) is not None:
            return index


def _vote(ui: Dialogue) -> Json:
    agree = ui.seat not in ui.state.finish
    if agree:
        ui.prompter.confirm_or_cancel("Vote to end the episode?")
    return ui.context.move("finish", agree=agree)


def _adjust(ui: Dialogue) -> Json:
    seat = _country(ui, "Which country?")
    *held, _ = ui.context.options(do="adjust", country=seat)
    pool = ui.prompter.choose("Which pool?", [*ui.pools(seat, held), MenuItem("", "New Aspect")])
    move = ui.context.move("adjust", country=seat, pool=pool, amount=1)
    if not pool:
        return move | {"pool": f"{seat}:{cards.new_aspect(ui, seat)}"}
    ways = [
        MenuItem(amount, label, why_not=ui.context.refusal(move | {"amount": amount}))
        for amount, label in ((1, "Give a point"), (-1, "Take a point"))
    ]
    return move | {"amount": ui.prompter.choose("Give or take?", ways)}
