"""Colonise's events and things, in words."""

from collections.abc import Mapping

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
    ("founded", "faction"): "{Who} founded a realm of the {faction} in {province:*}.",
    ("upkeep", "short"): "{Who} paid {goods} in upkeep, and fell {short} short.",
    ("problem", "gained"): "The {name} brought {who} {gained}{toll}.",
    ("marched", "via"): "{Who} moved {units} from {origin} through {via} to {province:*}.",
    ("cut_down", "ally"): "{Who} could not fall back to {province:*}, an ally’s, and lost {units}.",
    ("won", "victory"): "{Winners} won the game by {victory:*}.",
}
"""The sentence for a kind of event that has this fact."""
_SEQUELS = {
    ("abandoned", "units"): " Lost there: {units}.",
    ("battle_won", "winner_lost"): " The victory cost {winner_lost}.",
    ("battle_lost", "winner_lost"): " The defenders lost {winner_lost}.",
}
"""A second sentence, likewise."""
_SHARES = {1: "all", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth"}


def tell(event: Event, reader: str) -> Sentence | None:
    """The event as a sentence in which the seat `reader` is "you", if it is worth telling."""
    template = _SENTENCES.get(event.kind)
    facts = event.facts
    if template is None or (event.kind == "income" and not facts["goods"]):
        return None
    for fact in facts:
        if facts[fact]:
            template = _VARIANTS.get((event.kind, fact), template)
            template += _SEQUELS.get((event.kind, fact), "")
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
    values |= {
        key: goods(facts[key]) for key in ("goods", "price", "short", "gained") if key in facts
    }
    values |= {key: party(facts[key]) for key in ("units", "winner_lost") if key in facts}
    values |= {key: title(facts[key]) for key in ("faction", "victory") if key in facts}
    if "via" in facts:
        values["via"] = listed(map(apart, facts["via"]))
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
