"""How a playtest's figures are written, in reports and terminals alike."""

import json
from collections.abc import Iterator, Sequence

from crownlands.core.prose import listed, plural, title
from crownlands.core.shapes import Json
from crownlands.lab.analysis.measures import Measure

FEW = 30
"""With fewer finished games, little is worth saying."""
RARE = 0.05
"""An item or a victory is neglected below this share."""
CAVEAT = (
    "This is a bot playtest. Bots measure mechanics, not storytelling, bargaining or fun, and "
    "people may find what these bots miss."
)
RATINGS = (
    "Ratings are Elo points, and their mean is 1500. A bot that is 200 points above another wins "
    "about 3 games in 4 against it. To tell two bots apart, read the interval of their gap."
)
SCORES = "Each row’s share of the wins against each column. Seats that draw share the win."


def finding(tone: str, headline: str, detail: str, points: Sequence[str] = ()) -> Json:
    """One finding, as JSON.

    The tone is `good`, `warning`, `plain`, or `context` for what was asked and not found out.
    """
    return {"tone": tone, "headline": headline, "detail": detail, "points": list(points)}


def side_noun(figures: Json) -> str:
    """What wins one variant's games."""
    return "team" if "wins_by_team" in figures else "seat"


def side_wins(figures: Json) -> list[Json]:
    """The wins of each team, or else of each seat."""
    wins: list[Json] = figures[f"wins_by_{side_noun(figures)}"]
    return wins


def bought(use: Json) -> str:
    """In how many of the games that allowed it an item was used."""
    share = use["games"]
    return f"in {percent(share['value'])} of games" if share["games"] else "no game allowed it"


def percent(share: float) -> str:
    """A share as a percentage, never rounded to 0% or 100% unless it is exactly that."""
    if 0 < share < 0.0095 or 0.9905 < share < 1:
        return f"{min(0.999, max(0.001, share)):.1%}"
    return f"{share:.0%}"


def number(value: float) -> str:
    return f"{value:.{2 if abs(value) < 10 else 1}f}"


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def span(estimate: Json, *, share: bool = True) -> str:
    """An estimate's interval: "46 to 59%"."""
    if estimate["low"] is None or estimate["high"] is None:
        return "too few games for an interval"
    low, high = ((percent if share else number)(estimate[end]) for end in ("low", "high"))
    return f"{low.removesuffix('%')} to {high}"


def tallies(figures: Json) -> Iterator[tuple[str, str, str]]:
    """The label, value and interval of each figure that only these rules have."""
    for name, tally in figures.get("tallies", {}).items():
        share = tally["is_share"]
        yield name, (percent if share else number)(tally["value"]), span(tally, share=share)


def is_percent(difference: Json) -> bool:
    return Measure(difference["measure"]).is_percent


def level(difference: Json, side: str) -> str:
    """The value `before` or `after`."""
    return (percent if is_percent(difference) else number)(difference[side])


def change(difference: Json) -> str:
    points = " points" if is_percent(difference) else ""
    return _signed(difference, "value") + points


def change_span(difference: Json) -> str:
    if difference["difference"]["low"] is None:
        return "too few games for an interval"
    return f"{_signed(difference, 'low')} to {_signed(difference, 'high')}"


def _signed(difference: Json, part: str) -> str:
    value = difference["difference"][part]
    size = f"{abs(value) * 100:.1f}" if is_percent(difference) else number(abs(value))
    return size if not float(size) else f"{'+' if value > 0 else '−'}{size}"


def measured(difference: Json, period: str) -> str:
    """What a measure is called in a table."""
    name: str = difference["name"]
    return {
        "finished": "Games finished",
        "length": f"Length in {plural(period)}",
        "draws": "Draws",
        "seat": f"Wins of seat {name}",
        "team": f"Wins of team {name}",
        "bot": f"Wins of {name}",
        "faction": f"Wins of {title(name)}",
        "victory": f"Games won by {title(name)}",
        "half_time": "Wins of the half-time leader",
        "lead_changes": "Lead changes a game",
        "comebacks": "Comebacks",
        "settled": "Part played when settled",
        "fate": plural(name).capitalize(),
        "part": name,
        "count": name,
        "use": _uses(title(name), difference.get("item")),
    }[difference["measure"]]


def _uses(name: str, kind: str | None) -> str:
    if kind in ("outcome", "story"):
        return f"“{name}” Edicts per player"
    if kind == "decree":
        return f"“{name}” decrees per player"
    if kind in ("building", "unit", "hero"):
        return f"{plural(name)} {'built' if kind == 'building' else 'summoned'} per player"
    return f"Uses of {name} per player"


def setting(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def subject(figures: Json) -> str:
    """The sentence that says which games were played."""
    variants = figures.get("variants", [figures])
    games = many(variants[0]["games"], "game")
    bots = listed(dict.fromkeys(figures["bots"]))
    each = f" for each of {len(variants)} rulesets, on the same seeds" if variants[1:] else ""
    return f"{games} of {figures['players']} players between {bots} bots{each}."


def alarms(comparison: Json) -> str:
    """The sentence that says how likely a comparison is to show a difference by chance."""
    return (
        f"The intervals allow for all {len(comparison['differences'])} comparisons: if the "
        "rulesets played alike, the chance of any false alarm would be at most "
        f"{percent(comparison['false_alarm_rate'])}."
    )


def round_robin(figures: Json) -> str:
    """The sentence that says which games a tournament played."""
    rulesets = f", under {len(figures['variants'])} rulesets" if "variants" in figures else ""
    return (
        f"{many(figures['games'], 'game')} of {figures['players']} players, in a round robin "
        f"between {len(figures['bots'])} bots{rulesets}."
    )


def points(rating: float) -> str:
    return f"{rating:z.0f}"


def points_span(rating: Json) -> str:
    return f"{points(rating['low'])} to {points(rating['high'])}"


def gap(estimate: Json) -> str:
    return f"{points(estimate['value'])} ({points_span(estimate)})"


def set_apart(standings: Json) -> Iterator[str]:
    """A sentence for each kind of game or bot that a tournament could not rate as usual."""
    if crashed := standings["crashed"]:
        yield f"The ratings leave out {many(crashed, 'game')} that crashed."
    for bot, count in standings["crashes"].items():
        if count:
            yield f"{bot} crashed {many(count, 'game')}."
    if cut_off := standings["cut_off"]:
        yield f"{many(cut_off, 'game')} had to be cut off. Such a game counts as a draw."
    if unrated := standings["unrated"]:
        yield f"There is no game by which to rate {listed(unrated)}."
