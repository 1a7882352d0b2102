"""Playtests, tournaments and searches, as lines for a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from crownlands import catalog
from crownlands.core.prose import plural, title
from crownlands.core.shapes import Json
from crownlands.lab.report import wording
from crownlands.lab.report.wording import many, number, percent, span

WIDTH = 80


def playtest(figures: Json) -> Iterator[str]:
    yield from wrap(f"{catalog.game(figures['game']).title}: {wording.subject(figures)}", WIDTH)
    yield ""
    for finding in figures["findings"]:
        mark = "! " if finding["tone"] == "warning" else "- "
        yield from wrap(finding["headline"], WIDTH, initial_indent=mark, subsequent_indent="  ")
        yield from wrap(finding["detail"], WIDTH, initial_indent="  ", subsequent_indent="  ")
        for point in finding["points"]:
            yield from wrap(point, WIDTH, initial_indent="  * ", subsequent_indent="    ")
    yield ""
    if "comparison" in figures:
        yield from _comparison(figures)
    elif figures["games"]:
        yield from _table([("", "", "95% interval"), *_rows(figures)])
        yield ""
        yield from _uses(figures)
    yield from wrap(wording.CAVEAT, WIDTH)


def _rows(figures: Json) -> Iterator[tuple[str, str, str]]:
    shares = {"Games finished": figures["finished"]}
    if figures["games"] > figures["unfinished"]:
        shares |= _wins(figures)
    if len(figures["wins_by_bot"]) > 1:
        shares |= {f"Wins of {name}": each for name, each in figures["wins_by_bot"].items()}
    if edge := figures["edge_of_skill"]:
        shares["Wins of {} against {}".format(*edge["bots"])] = edge
    shares |= {"Comebacks": figures["comebacks"], "Part played when settled": figures["settled"]}
    shares |= {plural(fate).capitalize(): each for fate, each in figures["fates"].items()}
    for name, share in shares.items():
        if share:
            yield name, percent(share["value"]), span(share)
    for kind in ("length", "lead_changes"):
        if mean := figures[kind]:
            name = wording.measured({"measure": kind, "name": ""}, figures["period"])
            yield name, number(mean["value"]), span(mean, share=False)
    yield from wording.tallies(figures)


def _wins(figures: Json) -> Json:
    """The shares of wins by seat or team, by faction, by victory and by the half-time leader."""
    by_kind = {
        wording.side_noun(figures): dict(enumerate(wording.side_wins(figures), 1)),
        "faction": figures.get("wins_by_faction", {}),
        "victory": figures.get("wins_by_victory", {}),
        "half_time": {"": figures["half_time"]} if "half_time" in figures else {},
    }
    return {
        wording.measured({"measure": kind, "name": str(name)}, figures["period"]): share
        for kind, shares in by_kind.items()
        for name, share in shares.items()
        if share.get("games", True)
    }


def _uses(figures: Json) -> Iterator[str]:
    """A table of how many games see each item used, under any but the standard rules."""
    rows = [
        (title(item), percent(share["value"]), span(share))
        for item, use in figures["uses"].items()
        if (share := use["games"])["games"] and use["kind"] != "story"
    ]
    if rows and figures["told"]:
        yield from _table([("Used, in the games that allow it", "", "95% interval"), *rows])
        yield ""


def _comparison(figures: Json) -> Iterator[str]:
    comparison = figures["comparison"]
    for variant in figures["variants"][1:]:
        yield f"From {comparison['baseline']} to {variant['label']}:"
        rows = [
            (
                wording.measured(each, figures["period"]),
                wording.level(each, "before"),
                wording.level(each, "after"),
                wording.change(each),
                wording.change_span(each),
                "differs" if each["evidence"] else "no evidence",
            )
            for each in comparison["differences"]
            if each["variant"] == variant["label"]
        ]
        yield from _table([("", "from", "to", "difference", "interval", ""), *rows])
        yield ""
    yield from wrap(wording.alarms(comparison), WIDTH)


def tournament(figures: Json) -> Iterator[str]:
    heading = f"{catalog.game(figures['game']).title}: {wording.round_robin(figures)}"
    yield from _paragraph(heading)
    yield from _standings(figures)
    for variant in figures.get("variants", ()):
        yield from _paragraph(f"Under {variant['label']}:")
        yield from _standings(variant)
    yield from wrap(wording.RATINGS, WIDTH)


def _standings(standings: Json) -> Iterator[str]:
    scores, gaps = standings["scores"], standings["gaps"]
    names = {bot: f"{rank}. {bot}" for rank, bot in enumerate(scores, 1)}
    if names:
        heads = [*names] if sum(len(bot) + 6 for bot in names) < 0.7 * WIDTH else None
        rows = [["", *(heads or (f"{rank}." for rank in range(1, len(names) + 1)))]]
        for bot, row in scores.items():
            cells = (percent(row[rival]["value"]) if rival in row else "-" for rival in names)
            rows.append([names[bot], *cells])
        yield from _paragraph(wording.SCORES)
        yield from _table(rows)
        yield ""
        rows = [["", "rating", "95% interval", "gap to the next"]]
        for bot, rating in standings["ratings"].items():
            gap = wording.gap(gaps[bot]) if bot in gaps else ""
            rows.append(
                [names[bot], wording.points(rating["value"]), wording.points_span(rating), gap]
            )
        yield from _table(rows)
        yield ""
    if notes := " ".join(wording.set_apart(standings)):
        yield from _paragraph(notes)


def _paragraph(text: str) -> list[str]:
    return [*wrap(text, WIDTH), ""]


def tuning(found: Json) -> Iterator[str]:
    yield f"The best of {many(len(found['trials']), 'ruleset')}:"
    for key, value in found["values"].items():
        yield f"  {key} = {wording.setting(value)}"
    yield ""
    if not found["aims"]:
        yield "It was not checked on fresh seeds, so it may only have been lucky."
        return
    yield f"Checked in {many(found['check']['games'], 'game')} on fresh seeds:"
    rows = [("", "aim", "before", "after", "95% interval", "")]
    for aim in found["aims"]:
        share, after = wording.is_percent(aim), aim["after"]
        show = percent if share else number
        rows.append(
            (
                wording.measured(aim, found["period"]),
                f"{show(aim['target'])} ± {show(aim['tolerance'])}",
                show(aim["before"]["value"]),
                show(after["value"]),
                span(after, share=share),
                after["verdict"],
            )
        )
    yield from _table(rows)
    yield ""
    if any(aim["after"]["verdict"].startswith("perhaps") for aim in found["aims"]):
        yield "A larger --confirm would settle each “perhaps”."
    yield from wrap(wording.CAVEAT, WIDTH)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
