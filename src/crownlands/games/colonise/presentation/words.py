"""Colonise's events and things, in words."""

from collections.abc import Callable, Mapping
from typing import Any

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, a, apart, counted, listed, sentence, title
from crownlands.core.shapes import Json

_SENTENCES = {
    "founded": "{Who} founded a realm in {province:*}.",
    "late_bonus": "{Who} gained {goods} for moving later.",
    "finished": "{Whose} {Building} in {province:*} {was} finished.",
    "income": "{Who} collected {goods}.",
    "upkeep": "{Who} paid {goods} in upkeep.",
    "deserted": "{Whose} unpaid army in {province:*} lost {units} to desertion.",
    "rolled": "{Who} rolled {face}: {problems}.",
    "problem": "The {name} cost {who} {losses}.",
    "bought": "{Who} bought {goods} for {price}.",
    "began": "{Who} began {a_building} in {province:*}.",
    "upgraded": "{Who} raised the {Building} in {province:*} to level {level}.",
    "summoned": "{Who} summoned {units} in {province:*}.",
    "settled": "{Who} settled {province:*}.",
    "marched": "{Who} moved {units} from {origin} to {province:*}.",
    "battle_won": "{Who} won a battle in {province:*}, {ours} to {theirs}, and destroyed "
    "{defenders}: {units}.",
    "battle_lost": "{Who} attacked {defenders} in {province:*} and lost, {ours} to {theirs}. "
    "The rout cost {units}.",
    "battle_drawn": "{Who} met {defenders} in {province:*}, {ours} to {theirs}, and turned back.",
    "withdrew": "{Who} withdrew to {province:*}.",
    "besieged": "{Who} laid siege to {province:*} with {units}.",
    "siege_held": "{Whose} siege of {province:*} held: {turns} of {needed} turns.",
    "siege_failed": "{Whose} siege of {province:*} failed, attack {ours} against defence {theirs}, "
    "and cost {units}.",
    "fell_back": "{Who} fell back to {province:*} with {units}.",
    "cut_down": "{Who} fell back into a rival army in {province:*} and lost {units}.",
    "abandoned": "{Who} had no troop left at {province:*}, and the siege ended.",
    "captured": "{Who} captured {province:*} from {rival}.",
    "claimed": "{Whose} claim to {victory:*} held: {turns} of {needed_turns}.",
    "claim_lost": "{Whose} claim to {victory:*} was broken.",
    "resigned": "{Who} resigned.",
    "defeated": "{Whose} realm has fallen.",
    "won": "{Winners} won the game.",
}
_VARIANTS = {
    "founded": ("faction", "{Who} founded a realm of the {faction} in {province:*}."),
    "upkeep": ("short", "{Who} paid {goods} in upkeep, and fell {short} short."),
    "problem": ("gained", "The {name} brought {who} {gained}{toll}."),
    "marched": ("via", "{Who} moved {units} from {origin} through {via} to {province:*}."),
    "battle_won": ("winner_lost", _SENTENCES["battle_won"] + " The victory cost {winner_lost}."),
    "battle_lost": (
        "winner_lost",
        _SENTENCES["battle_lost"] + " The defenders lost {winner_lost}.",
    ),
    "cut_down": ("ally", "{Who} could not fall back to {province:*}, an ally’s, and lost {units}."),
    "abandoned": ("units", _SENTENCES["abandoned"] + " Lost there: {units}."),
    "won": ("victory", "{Winners} met the goal {victory:*}, and won the game."),
}
"""For a kind of event: a fact, and the sentence for when it has that fact."""
_SEQUELS = (("via", " The way led through {via}."), ("gained", " That brought {gained}."))
"""For a fact that several kinds have: a further sentence, if the first has not told it."""
_SHARES = {1: "all", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth"}


def tell(event: Event, reader: str) -> Sentence | None:
    """The event as a sentence in which the seat `reader` is "you", if it is worth telling."""
    template = _SENTENCES.get(event.kind)
    facts = event.facts
    if template is None or (event.kind == "income" and not facts["goods"]):
        return None
    if event.kind in _VARIANTS and facts.get(_VARIANTS[event.kind][0]):
        template = _VARIANTS[event.kind][1]
    for fact, sequel in _SEQUELS:
        if fact in facts and f"{{{fact}}}" not in template:
            template += sequel
    return fill(template, event, reader)


def fill(template: str, event: Event, reader: str) -> Sentence:
    """A sentence, with the event's facts put into words in its blanks."""
    facts = event.facts
    values = dict(facts)
    players = facts.get("players", {})
    mover = players.get(event.seat, event.seat)
    values["Who"] = "You" if event.seat == reader else mover
    values["who"] = "you" if event.seat == reader else apart(str(mover))
    values["Whose"] = "Your" if event.seat == reader else f"{mover}’s"
    if "rival" in facts:
        rival = players.get(facts["rival"], facts["rival"])
        values["rival"] = "you" if facts["rival"] == reader else rival
        values["rivals"] = "your" if facts["rival"] == reader else f"{rival}’s"
        whose = "your" if facts["rival"] == reader else f"{apart(str(rival))}’s"
        values["defenders"] = "the garrison" if rival is None else f"{whose} army"
    if "building" in facts:
        name = values["Building"] = title(facts["building"])
        values["a_building"] = a(name)
        values["was"] = "were" if a(name) == name else "was"
    for key in facts.keys() & _WORDED.keys():
        values[key] = _WORDED[key](facts[key])
    if event.kind == "rolled":
        values["problems"] = problems(facts["problems"])
    elif event.kind == "problem":
        toll = f", but took {losses(facts)}" if facts["goods"] or facts["units"] else ""
        values |= {"name": title(facts["name"]), "losses": losses(facts), "toll": toll}
    elif event.kind == "claimed":
        values["needed_turns"] = counted(facts["needed"], "turn")
    elif event.kind == "won":
        called = players | {reader: "You"}
        values["Winners"] = listed(called.get(seat, seat) for seat in facts["winners"])
    return sentence(template, values)


def chapter(event: Event) -> str | None:
    return f"Round {event.facts['round']}" if event.kind == "round" else None


def describe(move: Json) -> str:
    if "building" in move or "unit" in move:
        return "upgrade" if move["do"] == "upgrade" else title(move.get("building") or move["unit"])
    nouns = {"found": "founding", "buy": "purchase", "settle": "settling", "end": "end of turn"}
    return nouns.get(move["do"], "move")


def goods(amounts: Mapping[str, int]) -> str:
    return listed(f"{amount} {name}" for name, amount in amounts.items() if amount)


def stock(amounts: Mapping[str, int]) -> str:
    """Goods as a table lists them, with no "and"."""
    return ", ".join(f"{count} {name}" for name, count in amounts.items() if count) or "nothing"


def party(units: Mapping[str, int]) -> str:
    return listed(_units(units)) if units else "no one"


def one_in(count: int) -> str:
    """A share: one in 4 is "a quarter"."""
    return _SHARES.get(count, f"one in {count}")


def problems(names: list[str]) -> str:
    return listed(map(title, names)) if names else "all is quiet"


def losses(facts: Json) -> str:
    """What a problem took."""
    taken = [f"{amount} {name}" for name, amount in facts["goods"].items()]
    return listed(taken + _units(facts["units"]))


def _units(units: Mapping[str, int]) -> list[str]:
    return [a(title(kind)) if n == 1 else counted(n, title(kind)) for kind, n in units.items()]


_WORDED: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("goods", "price", "short", "gained"), goods),
    **dict.fromkeys(("units", "winner_lost"), party),
    **dict.fromkeys(("faction", "victory"), title),
    "via": lambda names: listed(map(apart, names)),
}
"""How each fact that is not a plain name or number is put into words."""
