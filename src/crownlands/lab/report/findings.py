"""What a playtest's figures show, in plain words."""

from collections.abc import Iterator

from crownlands.core.prose import listed, plural, title
from crownlands.core.shapes import Json
from crownlands.lab.analysis.stats import ALPHA, wilson
from crownlands.lab.report import wording
from crownlands.lab.report.realm_findings import factions, half_time, victories
from crownlands.lab.report.wording import FEW, RARE, finding, many, number, percent, span

FEW_SKILL_GAMES = 10
EARLY = 0.25
COMMON_FATE = 0.1
COLLAPSE = 0.5
"""A game has collapsed if a fate befalls a greater share of seats."""


def findings(figures: Json) -> list[Json]:
    """What one variant's figures show. Warnings come first."""
    finished = figures["games"] - figures["unfinished"]
    found = [*collapses([figures]), *cautions(figures), *stepped_back(figures)]
    if finished:
        wins = _seats, factions, victories, _bots
        for find in (*wins, _length, half_time, _leads, _fates, _skill, _uses):
            found += find(figures, finished)
    return sorted(found, key=lambda each: each["tone"] != "warning")


def collapses(variants: list[Json]) -> Iterator[Json]:
    """A warning for each fate, such as a death spiral, that befalls most seats."""
    for fate in variants[0]["fates"]:
        shares = {v["label"]: v["fates"][fate]["value"] for v in variants if fate in v["fates"]}
        if not (ruined := [label for label, share in shares.items() if share > COLLAPSE]):
            continue
        if len(variants) == 1:
            where, rates = "", f"{percent(shares[ruined[0]])} of seats"
        else:
            every = "on both sides" if len(variants) == 2 else "under every ruleset"
            where = f" {every}" if len(ruined) == len(variants) else f" with {listed(ruined)}"
            rates = listed(f"{percent(n)} of seats with {label}" for label, n in shares.items())
        advice = " Another number of players, or other rules, may hold up."
        yield finding(
            "warning",
            f"The game collapsed{where}.",
            f"{plural(fate).capitalize()} befall {rates}. So the other figures describe ruined "
            f"games.{advice * (len(ruined) == len(variants))}",
        )


def cautions(figures: Json) -> Iterator[Json]:
    """Warnings about one variant's rules, and about its games that did not finish."""
    for text in figures["idle"]:
        yield no_effect(text)
    for path, how in (*figures["loops"], *figures["dead"]):
        yield finding("warning", how, f"See rules.{path}.")
    yield from _endings(figures, figures["games"] - figures["unfinished"])


def no_effect(text: str) -> Json:
    return finding("warning", text, "The game never reads that value.")


def stepped_back(figures: Json) -> Iterator[Json]:
    if where := figures["stepped_back"]:
        yield finding(
            "context",
            f"Every game goes on from {where}.",
            "The rules cannot change at the very moment that you chose. This is the last before it "
            "at which they can.",
        )


def _endings(figures: Json, finished: int) -> Iterator[Json]:
    games = many(figures["games"], "game")
    if crashed := figures["crashed"]:
        error = next(each["error"] for each in figures["records"] if each["error"])
        yield finding("warning", f"{crashed:,} of {games} crashed.", f"The first: {error}")
    if cut := figures["cut_off"]:
        yield finding(
            "warning" if cut > 0.02 * figures["games"] else "plain",
            f"{cut:,} of {games} did not end.",
            "Such a game is cut off, and counts in no other figure.",
        )
    if finished < FEW:
        yield finding(
            "warning",
            f"Only {many(finished, 'game')} finished." if finished else "No game finished.",
            "That is too few to judge by. A few hundred show a large effect.",
        )


def _seats(figures: Json, finished: int) -> Iterator[Json]:
    shares = [each["value"] for each in wording.side_wins(figures)]
    side = wording.side_noun(figures)
    if not any(shares):
        yield finding("plain", "Nobody wins.", "No finished game had a winner.")
        return
    even = sum(shares) / len(shares)
    alpha = ALPHA / (len(shares) if len(shares) > 2 else 1)
    estimates = [wilson(share * finished, finished, alpha) for share in shares]
    strong = [str(n) for n, each in enumerate(estimates, 1) if each.low > even]
    weak = [str(n) for n, each in enumerate(estimates, 1) if each.high < even]
    wins = f"In turn order, the {side}s win {listed(map(percent, shares))} of finished games"
    if figures.get("pinned"):
        yield finding("plain", f"{wins}.", "The scenario’s bots keep their seats.")
        return
    if marked := strong or weak:
        who = f"{side} {marked[0]} wins" if len(marked) == 1 else f"{side}s {listed(marked)} win"
        headline = f"{who.capitalize()} {'more' if strong else 'less'} than an even share."
        yield finding("warning", headline, f"{wins}. Even is {percent(even)}.")
        return
    most = max(max(each.high - even, even - each.low) for each in estimates)
    yield finding(
        "good" if most <= 0.1 else "plain",
        f"There is no evidence that any {side} is favoured.",
        f"{wins}. A {side} could still be up to {most * 100:.0f} points from an even share.",
    )


def _bots(figures: Json, finished: int) -> Iterator[Json]:
    bots = figures["wins_by_bot"]
    # Bots that keep their seats cannot be told apart from those seats.
    if len(bots) < 2 or figures.get("pinned"):
        return
    alpha = ALPHA / (len(bots) if len(bots) > 2 else 1)
    strong = [
        name
        for name, bot in bots.items()
        if wilson(bot["value"] * bot["games"], bot["games"], alpha).low > bot["even"]
    ]
    best = max(strong or bots, key=lambda name: bots[name]["value"] / bots[name]["even"])
    bot, who = bots[best], "It" if strong else f"The furthest ahead of its share, {best},"
    yield finding(
        "plain",
        f"The bot {best} wins more than its share."
        if strong
        else "There is no evidence that any bot is the stronger.",
        f"{who} wins {percent(bot['value'])} of its games "
        f"({span(bot)}). Even is {percent(bot['even'])}.",
    )


def _length(figures: Json, finished: int) -> Iterator[Json]:
    lengths = [int(length) for length in figures["lengths"]]
    if len(lengths) > 1:
        yield finding(
            "plain",
            f"A typical game lasts {many(figures['median_length'], figures['period'])}.",
            f"The shortest took {lengths[0]} and the longest {lengths[-1]}.",
        )


def _leads(figures: Json, finished: int) -> Iterator[Json]:
    if not (settled := figures["settled"]):
        return
    early = finished >= FEW and settled["high"] is not None and settled["high"] < EARLY
    yield finding(
        "warning" if early else "plain",
        f"The winner is settled {'early, ' * early}{percent(settled['value'])} of the way through.",
        f"That is the average. The lead changes {number(figures['lead_changes']['value'])} times "
        f"a game, and {percent(figures['comebacks']['value'])} of games are won from far behind.",
    )


def _fates(figures: Json, finished: int) -> Iterator[Json]:
    for fate, share in figures["fates"].items():
        if share["value"] > COLLAPSE:
            continue
        by_choice = ", so it may be how these bots choose to play" * (share["winners"] > 0.5)
        yield finding(
            "warning" if share["low"] > COMMON_FATE and finished >= FEW else "plain",
            f"{plural(fate).capitalize()} befall {percent(share['value'])} of seats.",
            f"The true share is likely {span(share)}. Among winners it is "
            f"{percent(share['winners'])}{by_choice}.",
        )


def _skill(figures: Json, finished: int) -> Iterator[Json]:
    edge = figures["edge_of_skill"]
    if not edge or edge["games"] - edge["unfinished"] < FEW_SKILL_GAMES:
        return
    strong, weak = edge["bots"]
    pays = edge["low"] > edge["even"]
    yield finding(
        "good" if pays else "plain",
        "Skill pays." if pays else "There is no evidence that skill pays.",
        f"Against {weak}, the {strong} bot wins {percent(edge['value'])} ({span(edge)}) of "
        f"{many(edge['games'] - edge['unfinished'], 'extra game')}. "
        f"Even is {percent(edge['even'])}.",
    )


def _uses(figures: Json, finished: int) -> Iterator[Json]:
    rare = [
        title(item)
        for item, use in figures["uses"].items()
        if use["kind"] != "story" and _is_neglected(use, finished)
    ]
    if rare and finished >= FEW:
        named = rare if len(rare) <= 6 else [*rare[:5], f"{len(rare) - 5} more"]
        yield finding(
            "warning",
            f"{listed(named)} {'is' if len(rare) == 1 else 'are'} hardly used.",
            f"Fewer than {percent(RARE)} of seats choose {'it' if len(rare) == 1 else 'each'}. "
            "Either that does not pay, or these bots do not see how it could.",
        )


def _is_neglected(use: Json, finished: int) -> bool:
    """Whether few seats used an item, in the games that allowed it."""
    allowed: int = use["games"]["games"]
    return allowed >= FEW and use["seats"]["share"] * finished / allowed < RARE
