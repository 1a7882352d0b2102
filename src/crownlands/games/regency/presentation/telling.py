"""Regency's history: NanoRegent's, with the decrees and the war on the map."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, apart, title
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.history import telling
from crownlands.games.nanoregent.history.months import Happening
from crownlands.games.nanoregent.history.telling import acts, edicts, epilogues, relations
from crownlands.games.nanoregent.history.telling.acts import Act
from crownlands.games.nanoregent.history.telling.changes import Clause, in_sentences
from crownlands.games.nanoregent.history.telling.memory import Memory, Tally
from crownlands.games.nanoregent.history.telling.writer import Draft, Writer, number
from crownlands.games.regency.engine.month import is_of_court
from crownlands.games.regency.presentation.phrases import PHRASES

_DECREES = {"levy": 0, "windfall": 0, "improve": 0, "annex": 27, "ambush": 37, "bribe": 32}
_DECREES |= {"sap": 34, "incite": 65}
"""How much each decree matters. One with none is routine."""
_FIELD = {"founded": 0, "battle_won": 52, "battle_lost": 45, "battle_drawn": 21}
_FIELD |= {"siege_failed": 35, "cut_down": 39, "abandoned": 19, "captured": 70, "deserted": 23}
_FIELD |= {"claimed": 56, "claim_lost": 57, "resigned": 85, "defeated": 90, "won": 99}
"""The same for the field's events. Any that is neither here nor routine is left out."""
_FIELD_ROUTINE = {"settled": "land up", "besieged": "besieged"}
_ATTACKS = ("battle_won", "battle_lost", "battle_drawn", "captured")


class Historian(telling.Historian):
    """Tells the court's months and the field's rounds as one."""

    phrases = PHRASES
    small_news = ("besieged", "land up", "improve", "levy", "windfall", "aspect new")

    def act_of(self, happening: Happening) -> Act | None:
        event, act = happening.event, super().act_of(happening)
        if act and act.target and _decree(happening):
            return act._replace(kind="other", attack=act.result != "lapsed")
        rival = event.facts.get("rival")
        if event.kind in _ATTACKS and event.seat and rival and _in_field(happening):
            won = event.kind in ("battle_won", "captured")
            return Act(event.seat, rival, "other", "success" if won else "failure", True)
        return act

    def winners(self, happening: Happening) -> list[str] | None:
        return None

    def note(self, memory: Memory, happening: Happening, act: Act | None, month: int) -> None:
        super().note(memory, happening, act, month)
        event = happening.event
        if is_of_court(event) or event.seat is None:
            return
        if event.kind in ("battle_won", "captured", "settled", "annexed", "defeated", "resigned"):
            memory.count(event.seat, "settled" if event.kind == "annexed" else event.kind, month)
        if event.kind == "captured":
            memory.count(event.facts["rival"], "lost", month)
            memory.count(event.facts["rival"], f"lost {event.facts['province']}", month)
        for winner in event.facts["winners"] if event.kind == "won" else ():
            memory.count(winner, "won", month)

    def routine(self, write: Writer, happening: Happening, act: Act | None) -> list[Clause]:
        event = happening.event
        if event.kind in _FIELD_ROUTINE and event.seat and _in_field(happening):
            return [Clause(event.seat, _FIELD_ROUTINE[event.kind], apart(event.facts["province"]))]
        if act and (decree := _decree(happening)):
            if not edicts.is_routine(act, happening, write.month) or (
                act.succeeded and _DECREES[decree]
            ):
                return []
            if act.succeeded:
                return [_clause(act, decree, happening)]
        return super().routine(write, happening, act)

    def tell(
        self, write: Writer, happening: Happening, act: Act | None, memory: Memory
    ) -> Draft | None:
        event = happening.event
        if not is_of_court(event):
            told = _in_field(happening) and event.kind in _FIELD and event.seat
            return _tell_field(write, event, act, memory) if told else None
        if not (act and (decree := _decree(happening))):
            return super().tell(write, happening, act, memory)
        a, b, aim = act.by, act.target, _aim(happening)
        draft = Draft(a, (event.facts["index"],))
        if not act.succeeded:
            goal = write.voice.aim(event.facts["entry"]["edict"])
            draft.add(write.say(f"aim {act.result}", a, aim=goal))
        elif _DECREES[decree]:
            draft.add(write.say(decree, a, b, **aim))
            draft.offer(_DECREES[decree], write.say(f"# {decree}", a, b, **aim))
        else:
            draft.sentences += in_sentences(write, [_clause(act, decree, happening)])
        relations.tell_aid(write, draft, act, event.facts, memory)
        relations.recall(write, draft, act, memory)
        return draft

    def epilogue(
        self, write: Writer, seat: str, winners: Sequence[str], memory: Memory
    ) -> Iterator[Sentence]:
        def tally(kind: str) -> Tally:
            return memory.counts.get((seat, kind), Tally())

        fate = next(
            (kind for kind in ("won", "resigned", "defeated") if tally(kind).times), "lasted"
        )
        # A realm may resign before the first month.
        yield write.say(f"fate {fate}", seat, month=max(1, tally(fate).last))
        nouns = {"settled": "Province", "battle_won": "battle", "captured": "Province"}
        for kind, noun in (nouns | {"lost": "Province"}).items():
            if times := tally(kind).times:
                yield write.say(f"in all {kind}", count=number(times, noun))
        yield from epilogues.neighbours(write, seat, memory)
        yield from epilogues.byword(write, seat)


def _decree(happening: Happening) -> str | None:
    """The decree that this event settles, if any. A ruleset may have a Stat of the same name."""
    if not acts.is_settled(happening):
        return None
    facts = happening.event.facts
    outcome: str = facts["entry"]["edict"]["outcome"]
    return outcome if outcome in _DECREES and not facts["changes"] else None


def _aim(happening: Happening) -> Json:
    edict = happening.event.facts["entry"]["edict"]
    return {"land": edict.get("province", ""), "building": title(edict.get("building", ""))}


def _clause(act: Act, decree: str, happening: Happening) -> Clause:
    aim = _aim(happening)
    return Clause(act.by, decree, apart(aim["land"]), aim["building"])


def _in_field(happening: Happening) -> bool:
    """Whether it is the field's own event, and not the effect of a decree, which tells of it."""
    event = happening.event
    if is_of_court(event):
        return False
    own = list(takewhile(lambda each: each.kind != "round", happening.among))
    decreed = any("entry" in each.facts for each in own) and any(each is event for each in own)
    return not decreed or event.kind in ("defeated", "won")


def _tell_field(write: Writer, event: Event, act: Act | None, memory: Memory) -> Draft:
    facts, a, kind = event.facts, event.seat or "", event.kind
    b = facts.get("rival")
    draft = Draft(a, threads={facts["province"]} if "province" in facts else set())
    values: Json = {"land": facts.get("province"), "victory": title(facts.get("victory", ""))}
    values |= {key: facts.get(key) for key in ("ours", "theirs", "turns", "needed")}
    values["winners"] = write.countries(facts.get("winners", ()))
    key = f"field {kind}" + " garrison" * (kind.startswith("battle") and b is None)
    if kind == "captured" and (lost := memory.counts.get((a, f"lost {facts['province']}"))):
        key, values["when"] = "field recaptured", write.when(lost.last)
    draft.add(write.say(key, a, b, **values))
    if _FIELD[kind]:
        draft.offer(_FIELD[kind], write.say(f"# field {kind}", a, b, **values))
    if act:
        relations.recall(write, draft, act, memory)
    return draft
