"""Choosing a ready-made country, or making one."""

from collections.abc import Sequence
from functools import partial

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.core.text import distinct_names
from crownlands.games.nanoregent import countries
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.presentation import words
from crownlands.games.nanoregent.terminal.court import Court
from crownlands.terminal.guide import Deed
from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import Option

_OFFERED = 4


def found(court: Court) -> Json:
    desk, deeds = court.desk, list[Deed]()
    for template in countries.free_templates(court.state, court.seat)[:_OFFERED]:
        move = desk.move("setup", **countries.ready_made(court.state, template))
        parts = (move["stats"], move.get("holdings", {}))
        held = ", ".join(words.amount(pool, n) for part in parts for pool, n in part.items())
        aspects = ", ".join(f"{name} {points}" for name, points in move["aspects"].items())
        note = f"{template.motto}. {held}. {aspects}."
        deeds.append(Option(move.copy, template.name, note, why_not=desk.refusal(move)))
    deeds.append(Option(partial(_make, court), "Your own", "Name it, and spread its points."))
    return desk.menu(f"{court.seat}, which country will you rule?", deeds, deeds[0].label)


def _make(court: Court) -> Json:
    state, prompter, rules = court.state, court.prompter, court.rules.setup
    usual, limit = (
        countries.ready_made(state, countries.TEMPLATES[-1]),
        court.rules.table.name_length,
    )

    def check_name(name: str) -> None:
        pools.check_text(name, limit, "The name")
        distinct_names.check_country(name, (country.name for country in state.countries.values()))

    name = prompter.text("Its name?", court.seat, check_name)
    move = court.desk.move("setup", **usual | {"name": name})
    move["stats"] = _spread(court, move, "stats", rules.stats, rules.stat_points)
    if state.holdings:
        move["holdings"] = _spread(court, move, "holdings", state.holdings, rules.holding_points)
    aspects: dict[str, int] = {}

    def check(name: str) -> None:
        pools.check_aspect_name(state, name)
        if name in aspects:
            raise Mistyped(f"You already have the Aspect {name}.")

    while left := rules.aspect_points - sum(aspects.values()):
        idea = next((name for name in countries.BOONS if name not in aspects), "")
        question = f"Name an Aspect: what your country is known for. {counted(left, 'point')} left."
        aspect = prompter.text(question, idea, check)
        most = min(left, rules.aspect_max)
        aspects[aspect] = prompter.number("How many points?", range(1, most + 1), most)
    return move | {"aspects": aspects}


def _spread(court: Court, move: Json, key: str, among: Sequence[str], total: int) -> dict[str, int]:
    names = {pool: title(pool) for pool in among}

    def read(typed: str) -> dict[str, int]:
        numbers = [answers.whole(word) for word in typed.replace(",", " ").split()]
        if not typed:
            spread: dict[str, int] = move[key]
        elif len(numbers) == len(among) and None not in numbers:
            spread = {pool: number or 0 for pool, number in zip(among, numbers, strict=True)}
        else:
            spread = answers.amounts(typed, names, dict.fromkeys(among, total))
        court.desk.match.check(move | {key: spread})
        return spread

    question = f"Spread {total} points over {', '.join(names.values())}, in that order."
    return court.prompter.ask(question, read, " ".join(str(move[key][pool]) for pool in among))
