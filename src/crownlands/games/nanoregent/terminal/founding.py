"""Choosing a ready-made country, or making one."""

from collections.abc import Sequence
from functools import partial

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.presentation import founding, words
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import MoveItem
from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import MenuItem

_OFFERED = 4


def found(ui: Dialogue) -> Json:
    context, entries = ui.context, list[MoveItem]()
    for offer in ui.book.ready_made(ui.seat)[:_OFFERED]:
        move = context.move("setup", **offer.fields)
        parts = (move["stats"], move.get("holdings", {}))
        held = ", ".join(words.amount(pool, n) for part in parts for pool, n in part.items())
        aspects = ", ".join(f"{name} {points}" for name, points in move["aspects"].items())
        note = f"{offer.motto}. {held}. {aspects}."
        entries.append(MenuItem(move.copy, offer.name, note, why_not=context.refusal(move)))
    entries.append(MenuItem(partial(_make, ui), "Your own", "Name it, and spread its points."))
    return context.menu(f"{ui.addressed}, which country will you rule?", entries, entries[0].label)


def _make(ui: Dialogue) -> Json:
    state, prompter, rules = ui.state, ui.prompter, ui.rules.setup
    usual = founding.ready_made(state, founding.TEMPLATES[-1])

    def check_name(name: str) -> None:
        pools.check_text(name, ui.rules.table.name_length, "The name")
        founding.check_name(state, ui.seat, name)

    name = prompter.text("Its name?", ui.seat, check_name)
    move = ui.context.move("setup", **usual | {"name": name})
    move["stats"] = _spread(ui, move, "stats", rules.stats, rules.stat_points)
    if state.holdings:
        move["holdings"] = _spread(ui, move, "holdings", state.holdings, rules.holding_points)
    aspects: dict[str, int] = {}

    def check(name: str) -> None:
        pools.check_aspect_name(state, name)
        if name in aspects:
            raise Mistyped(f"You already have the Aspect {name}.")

    while left := rules.aspect_points - sum(aspects.values()):
        question = f"Name an Aspect: what your country is known for. {counted(left, 'point')} left."
        aspect = prompter.text(question, founding.aspect_ideas(aspects)[0], check)
        most = min(left, rules.aspect_max)
        aspects[aspect] = prompter.number("How many points?", range(1, most + 1), most)
    return move | {"aspects": aspects}


def _spread(ui: Dialogue, move: Json, key: str, among: Sequence[str], total: int) -> dict[str, int]:
    names = {pool: title(pool) for pool in among}

    def read(typed: str) -> dict[str, int]:
        numbers = [answers.whole(word) for word in typed.replace(",", " ").split()]
        if not typed:
            spread: dict[str, int] = move[key]
        elif len(numbers) == len(among) and None not in numbers:
            spread = {pool: number or 0 for pool, number in zip(among, numbers, strict=True)}
        else:
            spread = answers.amounts(typed, names, dict.fromkeys(among, total))
        ui.context.match.check(move | {key: spread})
        return spread

    question = f"Spread {total} points over {', '.join(names.values())}, in that order."
    return ui.prompter.ask(question, read, " ".join(str(move[key][pool]) for pool in among))
