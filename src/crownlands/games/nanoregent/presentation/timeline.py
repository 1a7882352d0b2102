"""The timeline (N17.5) as the Workshop edits it, and in words. Its events need not be valid."""

from collections.abc import Mapping, Sequence

from crownlands.core.glossary import Chapter, Term
from crownlands.core.prose import apart, possessive, title
from crownlands.core.rows import Cell
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.pools import holder_of, label
from crownlands.games.nanoregent.engine.ruleset import MAX_EVENT_CHANGES
from crownlands.games.nanoregent.presentation import words

_ASPECT = ":"
"""Stands for any Aspect in the menu of pools. No Stat has a colon."""


def reached(change: Json) -> str:
    """The seat that a change names, or nothing if it is for every country or for the world."""
    return holder_of(change["pool"]) or str(change.get("country", ""))


def aimed_at(change: Json, seat: str) -> Json:
    """The change for another seat. With none it is for every country, or an Aspect of the world."""
    pool, amount = change["pool"], change["amount"]
    if _ASPECT in pool:
        return {"pool": f"{seat.replace(':', '')}:{pool.partition(':')[2]}", "amount": amount}
    return ({"country": seat} if seat else {}) | {"pool": pool, "amount": amount}


class Consequences:
    """An event's `changes`, a row for each: `Rows` in core/rows.py."""

    noun, most = "consequence", MAX_EVENT_CHANGES

    def __init__(self, holdings: Sequence[str]) -> None:
        self._holdings = holdings
        self.model: Json = {"country": "", "pool": _ASPECT, "amount": 1}

    def new(self, rules: Json) -> Json:
        return {"pool": next(iter(rules["setup"]["stats"]), _ASPECT), "amount": -1}

    def cells(self, rules: Json, row: Json, seats: Mapping[str, str]) -> list[Cell]:
        seat, (_, of_aspect, name) = reached(row), row["pool"].partition(":")
        pool, anyone = (_ASPECT, "The world") if of_aspect else (row["pool"], "Every country")
        pools = {each: title(each) for each in (*rules["setup"]["stats"], *self._holdings, pool)}
        whom = (
            {each: seats.get(each, each or anyone) for each in ("", *seats, seat)} if seats else {}
        )
        return [
            Cell("seat", "For" if seats else "For the seat", seat, whom, hint=anyone),
            Cell("pool", "What changes", pool, pools | {_ASPECT: "An Aspect"}),
            *([Cell("aspect", "The Aspect’s name", name)] if of_aspect else []),
            Cell("amount", "By", str(row["amount"]), number=True),
        ]

    def filled(self, row: Json, key: str, typed: int | str) -> Json:
        if key == "amount":
            return row | {"amount": typed}
        if key == "seat":
            return aimed_at(row, str(typed))
        return aimed_at(row | {"pool": f":{typed}" if key == "aspect" else typed}, reached(row))

    def words(self, row: Json, seats: Mapping[str, str]) -> str:
        seat, pool, amount = reached(row), row["pool"], row["amount"]
        seat = apart(seats.get(seat, seat))
        if not isinstance(amount, int):
            return f"a change to {apart(label(pool))}"
        if _ASPECT in pool:
            whose, name = possessive(seat or "the world"), words.aspect(pool.partition(":")[2])
            return f"{whose} Aspect {name} will {'rise' if amount > 0 else 'fall'} by {abs(amount)}"
        verb = "gain" if amount > 0 else "lose"
        return f"{seat or 'every country'} will {verb} {words.amount(pool, abs(amount))}"


def timeline_chapter(holdings: Sequence[str]) -> Chapter:
    """The Workshop's chapter, in a game whose countries have these Holdings."""
    consequences = Consequences(holdings)

    def summary(event: Json, seats: Mapping[str, str]) -> str:
        effects = "; ".join(consequences.words(row, seats) for row in event.get("changes") or ())
        return f"in month {event['month']}" + (f", when {effects}" if effects else "")

    return Chapter(
        "Timeline",
        "calendar-days",
        {
            "title": Term("Title", "What the Chronicle calls it.", "N17.1"),
            "month": Term("Month", "It happens before that month’s Edicts.", "N17.5"),
            "text": Term("Story", "What the players are told.", "N17.1", unset="", long=True),
            "changes": Term(
                "Consequences",
                "Made in order. A number below 0 takes points away.",
                "N17.3",
                unset=[],
                rows=consequences,
            ),
        },
        kinds="timeline",
        new={"event": {"month": 2, "title": "An event"}},
        about="Events that happen by themselves. The timeline is no secret: every player can read "
        "it in the rules. A surprise is for the game master to prepare at the table.",
        titled="title",
        summary=summary,
    )
