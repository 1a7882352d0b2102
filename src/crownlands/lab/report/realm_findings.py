"""What a playtest shows of factions, ways to win and the lead at half-time, in plain words."""

from collections.abc import Iterator

from crownlands.core.prose import listed, title
from crownlands.core.shapes import Json
from crownlands.lab.analysis.stats import ALPHA, wilson
from crownlands.lab.report.wording import FEW, RARE, finding, percent, side_noun, span

RUNAWAY = 0.8
"""A lead at half-time decides too much if it wins a greater share of games."""


def factions(figures: Json, finished: int) -> Iterator[Json]:
    offered = figures.get("wins_by_faction", {})
    played = {title(name): each for name, each in offered.items() if each["games"]}
    unplayed = [title(name) for name, each in offered.items() if not each["games"]]
    if unplayed and finished >= FEW:
        yield finding(
            "warning",
            f"No bot chose {listed(unplayed)}.",
            "Either that does not pay, or these bots do not see how it could.",
        )
    if len(played) < 2:
        return
    even = next(iter(played.values()))["even"]
    estimates = {
        name: wilson(each["value"] * each["games"], each["games"], ALPHA / len(played))
        for name, each in played.items()
    }
    shares = listed(f"{name} {percent(each.value)}" for name, each in estimates.items())
    wins = f"Wins in the games that each played: {shares}. Even is {percent(even)}."
    strong = [name for name, each in estimates.items() if each.low > even]
    weak = [name for name, each in estimates.items() if each.high < even]
    if marked := strong or weak:
        who = f"The {'faction' if len(marked) == 1 else 'factions'} {listed(marked)}"
        verb = f"{'wins' if len(marked) == 1 else 'win'} {'more' if strong else 'less'}"
        yield finding("warning", f"{who} {verb} than an even share.", wins)
        return
    most = max(max(each.high - even, even - each.low) for each in estimates.values())
    tone = "good" if most <= 0.1 else "plain"
    yield finding(tone, "There is no evidence that any faction is favoured.", wins)


def victories(figures: Json, finished: int) -> Iterator[Json]:
    ways = {title(name): each["value"] for name, each in figures.get("wins_by_victory", {}).items()}
    if not ways:
        return
    ranked = sorted(ways, key=lambda name: -ways[name])
    shares = listed(f"{name} {percent(ways[name])}" for name in ranked)
    rare = [name for name in ranked if ways[name] < RARE and finished >= FEW]
    seldom = f" {listed(rare)} {'decides' if len(rare) == 1 else 'decide'} few or none."
    if finished >= FEW and len(ways) - len(rare) == 1:
        yield finding("warning", f"Nearly every game is won by {ranked[0]}.", f"Wins: {shares}.")
    else:
        detail = f"Of finished games: {shares}.{seldom * bool(rare)}"
        yield finding("plain", f"{ranked[0]} is the commonest way to win.", detail)


def half_time(figures: Json, finished: int) -> Iterator[Json]:
    if not (lead := figures.get("half_time")):
        return
    yield finding(
        "warning" if lead["low"] > RUNAWAY and lead["games"] >= FEW else "plain",
        f"The {side_noun(figures)} with the most {lead['of']} at half-time wins "
        f"{percent(lead['value'])} of games.",
        f"The true share is likely {span(lead)}. Games that are level at half-time are left out.",
    )
