"""The smaller moves: income, shifts, free Aspects, stories, votes and the game master's."""

from functools import partial

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.terminal import cards, contests
from crownlands.games.nanoregent.terminal.court import Court
from crownlands.terminal.guide import Deed
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back

CLAIM = "Claim a free Aspect"
_STORIES = 8


def deeds(court: Court) -> list[Deed]:
    """Those that are open."""
    verbs, voted = court.desk.options(), court.seat in court.state.finish
    known = {
        "claim": (CLAIM, _claim),
        "shift": ("Shift a point", _shift),
        "object": ("Challenge an Aspect", contests.challenge),
        "adjust": ("Adjust a country", _adjust),
        "narrate": ("Tell a story", _narrate),
        "finish": ("Vote to play on" if voted else "Vote to finish", _vote),
    }
    return [
        Option(partial(dialogue, court), label, also=[verb])
        for verb, (label, dialogue) in known.items()
        if verb in verbs and (verb != "object" or court.challengeable())
    ]


def renew(court: Court) -> Json:
    country = court.state.countries[court.seat]
    names = {stat: title(stat) for stat in country.stats}
    usual = max(country.stats, key=country.stats.__getitem__)

    def read(typed: str) -> Json:
        placed = {usual: country.income}
        if typed:
            placed = answers.amounts(typed, names, dict.fromkeys(names, country.income))
        stats = [stat for stat, count in placed.items() for _ in range(count)]
        court.desk.match.check(move := court.desk.move("renew", stats=stats))
        return move

    question = f"{court.seat}, which Stats get your {counted(country.income, 'point')} of income?"
    if country.income > 1:
        question += " Name one, or give a number for each."
    return court.prompter.ask(question, read, f"{country.income} {names[usual]}")


def _shift(court: Court) -> Json:
    def choose(question: str, draft: Json) -> str:
        open_ = court.desk.ask(draft).options
        sizes = {pool: pools.size(court.state, court.seat, pool) for pool in open_}
        options = [Option(pool, pools.label(pool), f"has {n}") for pool, n in sizes.items()]
        chosen: str = court.prompter.choose(question, options)
        return chosen

    move = court.desk.move("shift")
    move["from"] = choose("Take a point from which pool?", move)
    return move | {"to": choose("Add it to which?", move)}


def _country(court: Court, question: str) -> str:
    options = [
        Option(seat, "Yourself" if seat == court.seat else court.herald.who(seat), also=[seat])
        for seat in sorted(court.state.countries, key=lambda seat: seat != court.seat)
    ]
    return court.prompter.choose(question, options, court.seat)


def _claim(court: Court) -> Json:
    holder = _country(court, "Who gets the Aspect?")
    return court.desk.move("claim", aspect=cards.new_aspect(court, holder), on=holder)


def _narrate(court: Court) -> Json:
    index = _entry_to_tell(court)
    limit = court.rules.table.text_length
    if story := court.state.chronicle[index].story:
        court.screen.say(("Its story: ", "bold"), story, indent=2)
        if not court.prompter.confirm("Replace it?", default=False):
            raise Back(to_start=True)
    text = court.prompter.text(
        "What happened?", check=lambda t: pools.check_text(t, limit, "A story")
    )
    return court.desk.move("narrate", entry=index, text=text)


def _entry_to_tell(court: Court) -> int:
    """The latest come first, a page at a time."""
    left = list(court.desk.options(do="narrate"))[::-1]
    while True:
        page, left, options = left[:_STORIES], left[_STORIES:], list[Option[int | None]]()
        for n in page:
            entry = court.state.chronicle[n]
            note = f"month {entry.month}, {entry.result}" + ", already told" * bool(entry.story)
            options.append(Option(n, entry.edict.title, note))
        options += [Option(None, "Earlier")] if left else []
        if (index := court.prompter.choose("Of what?", options, page[0])) is not None:
            return index


def _vote(court: Court) -> Json:
    agree = court.seat not in court.state.finish
    if agree and not court.prompter.confirm("Vote to end the episode?", default=False):
        raise Back(to_start=True)
    return court.desk.move("finish", agree=agree)


def _adjust(court: Court) -> Json:
    seat = _country(court, "Which country?")
    *held, _ = court.desk.options(do="adjust", country=seat)
    sizes = {pool: pools.size(court.state, seat, pool) for pool in held}
    options = [Option(pool, pools.label(pool), f"has {size}") for pool, size in sizes.items()]
    pool = court.prompter.choose("Which pool?", [*options, Option("", "New Aspect")])
    move = court.desk.move("adjust", country=seat, pool=pool, amount=1)
    if not pool:
        return move | {"pool": f"{seat}:{cards.new_aspect(court, seat)}"}
    ways = [
        Option(amount, label, why_not=court.desk.refusal(move | {"amount": amount}))
        for amount, label in ((1, "Give a point"), (-1, "Take a point"))
    ]
    return move | {"amount": court.prompter.choose("Give or take?", ways)}
