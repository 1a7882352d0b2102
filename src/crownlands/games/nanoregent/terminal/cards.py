"""Writing one Edict."""

from collections.abc import Sequence

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.countries import BANES, BOONS
from crownlands.games.nanoregent.engine import (
    choices,
    contesting,
    declaring,
    outcomes,
    pools,
)
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation import words
from crownlands.games.nanoregent.terminal import stakes
from crownlands.games.nanoregent.terminal.court import Court
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import Option

_LIKELY, _FORCEFUL = 2, 5
"""The points that are suggested for an Edict with no target, and with one."""


def goals(court: Court, hand: Sequence[Json]) -> list[Option[str]]:
    meanings = court.customs.meanings(court.desk)
    takes: dict[str, str] = dict.fromkeys(
        court.rules.edicts.takes, "gain 1, or take 1 from a rival"
    )
    found = []
    for name, outcome in court.state.outcomes.items():
        meaning = meanings.get(name) or takes.get(name) or "gain 1" * (name not in words.GOALS)
        price = f"burns {outcomes.in_words(outcome.price)}"
        note = f"{meaning}; {price}" if meaning else price
        label = words.GOALS.get(name, title(name))
        found.append(Option(name, label, note, [name], _why_closed(court, hand, name)))
    return found


def write(court: Court, hand: Sequence[Json]) -> Json:
    state, prompter = court.state, court.prompter
    options = goals(court, hand)
    name = prompter.choose("What is it to achieve?", options, _usual_goal(court, options))
    edict: Json = {"outcome": name, **_aim(court, hand, name)}
    target, outcome = edict.get("target"), state.outcomes[name]
    if outcome.names_aspect:
        edict["aspect"] = _aspect(court, target or court.seat, new=name == "create")
    subject = edict.get("aspect") or ("City" if name == "cities" else title(name))
    edict["title"] = f"The {subject} Edict"[: court.rules.table.title_length]
    free = _free(court, hand, target, name)

    def check(points: Points) -> None:
        declaring.check_edict(state, court.seat, Edict(**edict, points=points))

    usual = stakes.usual(court, free, outcome.price, _FORCEFUL if target else _LIKELY)
    price = sum(part.points for part in outcome.price)
    edict["points"] = stakes.ask(court, free, _odds(court, free, price, target), usual, check)
    return edict | {"title": _title(court, edict["title"])}


def amend(court: Court, edict: Json) -> Json | None:
    """The card with one change, or None to discard it."""
    parts = ("Title", "Text", "What burns", "Discard")
    part = court.prompter.choose("Change what?", [Option(part, part) for part in parts])
    if part == "Title":
        return edict | {"title": _title(court, edict["title"])}
    if part == "Text":
        limit = court.rules.table.text_length
        usual = edict.get("text", "")
        text = court.prompter.text(
            "Its text?", usual, lambda t: pools.check_text(t, limit, "The text")
        )
        return edict | {"text": text}
    if part == "What burns":
        return edict | {"burn": stakes.ask_burn(court, edict["points"])}
    return None


def outlook(court: Court, fields: Json) -> str:
    """What a card would do, with its price and its odds."""
    state, seat, edict = court.state, court.seat, Edict(**fields)
    if reason := court.desk.refusal(court.desk.move("declare", edicts=[fields])):
        return f"As things stand it could not be sealed again. {reason}"
    forecast = court.customs.forecast.of_card(state, seat, edict)
    losses = forecast.losses(court.voice)
    if lapse := forecast.lapse:
        burned = f", and burn {court.points(lapse.burned)}" if lapse.burned else ""
        return " ".join([f"As things stand it would lapse{burned}: {lapse.reason}.", *losses])
    total = sum(edict.points.values())
    burns, failing = forecast.burns("success"), forecast.burns("failure")
    told = f"{forecast.effect(court.voice)}. It burns {court.points(burns)}"
    told += f", or {court.points(failing)} if it fails" * (failing != burns)
    told += f". Unopposed it has a chance of {court.chance(total)}."
    if rival := contesting.defender_of(state, seat, edict, edict.points):
        guard = _guard(court, rival)
        told += f" {court.voice.subject(rival)} may oppose it"
        if guard:
            told += f": {court.chance(total, guard)} against {counted(guard, 'Stat point')}"
            told += ", and less against more" * (guard != court.rules.edicts.max_points)
        told += "."
    return " ".join([told, *losses, forecast.consolation]).rstrip()


def new_aspect(court: Court, holder: str) -> str:
    held = court.state.countries[holder].aspects
    ideas = [name for name in (BOONS if holder == court.seat else BANES) if name not in held]

    def check(name: str) -> None:
        pools.check_aspect_name(court.state, name)
        if name in held:
            raise Mistyped(f"{court.herald.who(holder)} already has the Aspect {name}.")

    usual = ideas[court.state.month % len(ideas)] if ideas else choices.unused_name(held)
    return court.prompter.text("Name the Aspect, in a word or two.", usual, check)


def _usual_goal(court: Court, options: Sequence[Option[str]]) -> str:
    """A City or what the next one lacks; in another game its own outcomes; or else a Stat."""
    country, open_ = court.state.countries[court.seat], [o.value for o in options if not o.why_not]
    growth = ["cities", "resources"] if country.territory > len(country.cities) else ["territory"]
    stats = sorted(country.stats, key=lambda stat: -country.stats[stat])
    wanted = (*court.customs.meanings(court.desk), *growth, *stats, *open_)
    return next(name for name in wanted if name in open_)


def _free(court: Court, hand: Sequence[Json], target: str | None, outcome: str) -> Points:
    spent = declaring.allocated(Edict(**edict) for edict in hand)
    usable = declaring.usable(court.state, court.seat, target, outcome)
    return {pool: left for pool, n in usable.items() if (left := n - spent.get(pool, 0)) > 0}


def _payable(court: Court, hand: Sequence[Json], target: str | None, name: str) -> bool:
    price = court.state.outcomes[name].price
    return choices.affordable(court.state, _free(court, hand, target, name), price)


def _targets(court: Court, hand: Sequence[Json], name: str) -> list[str]:
    """The seat itself stands for no target."""
    countries = court.state.countries
    return [
        seat
        for seat in sorted(countries, key=lambda seat: seat != court.seat)
        if _payable(court, hand, None if seat == court.seat else seat, name)
        and (name != "increase" or countries[seat].aspects)
    ]


def _why_closed(court: Court, hand: Sequence[Json], name: str) -> str | None:
    outcome = court.state.outcomes[name]
    if outcome.once and any(edict["outcome"] == name for edict in hand):
        return "It may be declared only once a month."
    if name == "increase" and not any(each.aspects for each in court.state.countries.values()):
        return "There is no Aspect to increase."
    if not _targets(court, hand, name):
        return f"It needs {outcomes.in_words(outcome.price)}."
    if outcome.targets is not None and not court.customs.aims(court.desk, name):
        return "It has no valid target."
    return None


def _aim(court: Court, hand: Sequence[Json], name: str) -> Json:
    if court.state.outcomes[name].targets is not None:
        aims = court.customs.aims(court.desk, name)
        if aims == [{}]:
            return {}
        places = [
            Option(
                n,
                " ".join(
                    [aim["province"], *([title(aim["building"])] if "building" in aim else [])]
                ),
                court.voice.aim({"outcome": name, **aim}),
            )
            for n, aim in enumerate(aims)
        ]
        return aims[court.prompter.choose("Where?", places, 0 if len(aims) == 1 else None)]
    takes, seats = name in court.rules.edicts.takes, _targets(court, hand, name)
    options = [
        Option(
            seat, "Yourself" if name in words.GOALS and name != "story" else "Nobody", also=["me"]
        )
        if seat == court.seat
        else Option(
            seat, court.herald.who(seat), _prize(court, seat, name) if takes else "", [seat]
        )
        for seat in seats
    ]
    question = "Take it from whom?" if takes else "Aimed at whom?"
    # A rival loses nothing by another's Stat or City, so these are aimed only on request.
    harmless = not takes and name not in ("create", "increase", "story")
    target = court.prompter.choose(question, options, seats[0], obvious=harmless)
    return {} if target == court.seat else {"target": target}


def _prize(court: Court, seat: str, holding: str) -> str:
    held = words.amount(holding, pools.size(court.state, seat, holding))
    return f"has {held}, and up to {counted(_guard(court, seat), 'Stat point')} to defend with"


def _guard(court: Court, seat: str) -> int:
    stats = sum(court.state.countries[seat].stats.values())
    return min(stats, court.rules.edicts.max_points or stats)


def _aspect(court: Court, holder: str, *, new: bool) -> str:
    if new:
        return new_aspect(court, holder)
    held = court.state.countries[holder].aspects
    options = [Option(name, name, f"has {points}") for name, points in held.items()]
    return court.prompter.choose("Which Aspect?", options, min(held, key=held.__getitem__))


def _odds(court: Court, free: Points, price: int, target: str | None) -> list[str]:
    most = min(sum(free.values()), court.rules.edicts.max_points or sum(free.values()))

    def line(lead: str, defence: int | None, totals: range) -> str:
        chances = (f"{counted(n, 'point')} {court.chance(n, defence)}" for n in totals if n <= most)
        return f"{lead}: {', '.join(chances)}."

    least = max(1, price)
    lines = [line("Chance if unopposed", None, range(least, least + 3))]
    if target and (guard := _guard(court, target)):
        for defence in sorted({(guard + 1) // 2, guard}):
            first = max(least, min(defence, most) - 2)
            lines.append(
                line(f"Against a defence of {defence}", defence, range(first, first + 5, 2))
            )
    return lines


def _title(court: Court, usual: str) -> str:
    limit = court.rules.table.title_length
    return court.prompter.text(
        "Its title?", usual, lambda t: pools.check_text(t, limit, "The title")
    )
