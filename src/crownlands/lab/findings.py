"""What a playtest's figures show, in plain words."""

from collections.abc import Iterator

from crownlands.core.prose import listed, plural, title
from crownlands.core.shapes import Json
from crownlands.lab import wording
from crownlands.lab.stats import ALPHA, wilson
from crownlands.lab.wording import many, number, percent, span

FEW = 30
"""With fewer finished games, little is worth saying."""
FEW_DUELS = 10
RARE = 0.05
"""An item is neglected if a smaller share of seats ever use it."""
EARLY = 0.25
COMMON_FATE = 0.1
NAMED_DIFFERENCES = 4


def _finding(tone: str, headline: str, detail: str) -> Json:
    """The tone is `good`, `warning` or `plain`."""
    return {"tone": tone, "headline": headline, "detail": detail}


def findings(figures: Json) -> list[Json]:
    """For one variant. Warnings come first."""
    finished = figures["games"] - figures["unfinished"]
    found = list(_endings(figures, finished))
    if finished:
        for find in (_seats, _bots, _length, _drama, _fates, _skill, _uses):
            found += find(figures, finished)
    return sorted(found, key=lambda finding: finding["tone"] != "warning")


def _endings(figures: Json, finished: int) -> Iterator[Json]:
    games = many(figures["games"], "game")
    if crashed := figures["crashed"]:
        error = next(each["error"] for each in figures["records"] if each["error"])
        yield _finding("warning", f"{crashed:,} of {games} crashed.", f"The first: {error}")
    if cut := figures["cut_off"]:
        yield _finding(
            "warning" if cut > 0.02 * figures["games"] else "plain",
            f"{cut:,} of {games} did not end.",
            "Such a game is cut off, and counts in no other figure.",
        )
    if finished < FEW:
        yield _finding(
            "warning",
            f"Only {many(finished, 'game')} finished." if finished else "No game finished.",
            "That is too few to judge by. A few hundred show a large effect.",
        )


def _seats(figures: Json, finished: int) -> Iterator[Json]:
    shares = [seat["value"] for seat in figures["wins_by_seat"]]
    if not any(shares):
        yield _finding("plain", "Nobody wins.", "No finished game had a winner.")
        return
    even = sum(shares) / len(shares)
    alpha = ALPHA / (len(shares) if len(shares) > 2 else 1)
    estimates = [wilson(share * finished, finished, alpha) for share in shares]
    strong = [str(n) for n, each in enumerate(estimates, 1) if each.low > even]
    weak = [str(n) for n, each in enumerate(estimates, 1) if each.high < even]
    wins = f"In turn order, the seats win {listed(map(percent, shares))} of finished games"
    if marked := strong or weak:
        who = f"Seat {marked[0]} wins" if len(marked) == 1 else f"Seats {listed(marked)} win"
        headline = f"{who} {'more' if strong else 'less'} than an even share."
        yield _finding("warning", headline, f"{wins}. Even is {percent(even)}.")
        return
    most = max(max(each.high - even, even - each.low) for each in estimates)
    yield _finding(
        "good" if most <= 0.1 else "plain",
        "There is no evidence that any seat is favoured.",
        f"{wins}. A seat could still be up to {most * 100:.0f} points from an even share.",
    )


def _bots(figures: Json, finished: int) -> Iterator[Json]:
    bots = figures["wins_by_bot"]
    if len(bots) < 2:
        return
    alpha = ALPHA / (len(bots) if len(bots) > 2 else 1)
    strong = [
        name
        for name, bot in bots.items()
        if wilson(bot["value"] * bot["games"], bot["games"], alpha).low > bot["even"]
    ]
    best = max(strong or bots, key=lambda name: bots[name]["value"] / bots[name]["even"])
    bot, who = bots[best], "It" if strong else f"The furthest ahead of its share, {best},"
    yield _finding(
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
        yield _finding(
            "plain",
            f"A typical game lasts {many(figures['median_length'], figures['period'])}.",
            f"The shortest took {lengths[0]} and the longest {lengths[-1]}.",
        )


def _drama(figures: Json, finished: int) -> Iterator[Json]:
    if not (settled := figures["settled"]):
        return
    early = finished >= FEW and settled["high"] is not None and settled["high"] < EARLY
    yield _finding(
        "warning" if early else "plain",
        f"The winner is settled {'early, ' * early}{percent(settled['value'])} of the way through.",
        f"That is the average. The lead changes {number(figures['lead_changes']['value'])} times "
        f"a game, and {percent(figures['comebacks']['value'])} of games are won from far behind.",
    )


def _fates(figures: Json, finished: int) -> Iterator[Json]:
    for fate, share in figures["fates"].items():
        by_choice = ", so it may be how these bots choose to play" * (share["winners"] > 0.5)
        yield _finding(
            "warning" if share["low"] > COMMON_FATE and finished >= FEW else "plain",
            f"{plural(fate).capitalize()} befall {percent(share['value'])} of seats.",
            f"The true share is likely {span(share)}. Among winners it is "
            f"{percent(share['winners'])}{by_choice}.",
        )


def _skill(figures: Json, finished: int) -> Iterator[Json]:
    edge = figures["edge_of_skill"]
    if not edge or edge["games"] - edge["unfinished"] < FEW_DUELS:
        return
    strong, weak = edge["bots"]
    pays = edge["low"] > edge["even"]
    yield _finding(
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
        if use["seats"]["share"] < RARE and use["kind"] != "story"
    ]
    if rare and finished >= FEW:
        named = rare if len(rare) <= 6 else [*rare[:5], f"{len(rare) - 5} more"]
        yield _finding(
            "warning",
            f"{listed(named)} {'is' if len(rare) == 1 else 'are'} hardly used.",
            f"Fewer than {percent(RARE)} of seats choose {'it' if len(rare) == 1 else 'each'}. "
            "Either that does not pay, or these bots do not see how it could.",
        )


def compared(figures: Json) -> list[Json]:
    """For each later variant, against the first."""
    comparison, found = figures["comparison"], []
    for variant in figures["variants"]:
        for ending in _endings(variant, variant["games"] - variant["unfinished"]):
            if ending["tone"] == "warning":
                found.append(ending | {"headline": f"{variant['label']}: {ending['headline']}"})
    for variant in figures["variants"][1:]:
        own = [each for each in comparison["differences"] if each["variant"] == variant["label"]]
        found.append(_against(variant["label"], comparison["baseline"], own, figures["period"]))
    return found


def _against(label: str, baseline: str, differences: list[Json], period: str) -> Json:
    shown = [each for each in differences if each["evidence"]]
    if not shown:
        return _finding(
            "plain",
            f"There is no evidence that play differs between {label} and {baseline}.",
            "Every difference is within what chance would give. More games may show a small one.",
        )
    told = [
        f"{wording.measured(each, period)}: {wording.level(each, 'after')} against "
        f"{wording.level(each, 'before')}."
        for each in shown[:NAMED_DIFFERENCES]
    ]
    if more := len(shown[NAMED_DIFFERENCES:]):
        told.append(f"{many(more, 'more measure')} also changed.")
    if rest := len(differences) - len(shown):
        told.append(f"There is no evidence of a change in {many(rest, 'other measure')}.")
    return _finding("plain", f"Play differs between {label} and {baseline}.", " ".join(told))
