"""A month's passages in the order of their importance, under a headline."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crownlands.core.prose import Sentence
from crownlands.games.nanoregent.history.lands import Names
from crownlands.games.nanoregent.history.months import Happening, Month
from crownlands.games.nanoregent.history.telling import acts, changes, edicts, epilogues, fortunes
from crownlands.games.nanoregent.history.telling.acts import Act
from crownlands.games.nanoregent.history.telling.changes import Clause
from crownlands.games.nanoregent.history.telling.memory import Memory
from crownlands.games.nanoregent.history.telling.phrases import PHRASES
from crownlands.games.nanoregent.history.telling.writer import Draft, Phrases, Writer, joined
from crownlands.games.nanoregent.presentation.words import Voice, pool_name


class Passage(NamedTuple):
    """A paragraph of the history."""

    sentence: Sentence
    seat: str | None
    entries: tuple[int, ...] = ()
    """The settled edicts that it tells of, by their index in the state's chronicle."""
    text: str = ""
    """An event's own text, to be shown word for word before the `sentence`, which may be empty."""
    routine: bool = False
    title: Sentence | None = None
    """An event's title, which comes first. None if the headline above it has just said it."""


class Chapter(NamedTuple):
    """One month of the history."""

    headline: Sentence
    passages: list[Passage]


class Historian:
    """Tells an episode from its public events. A month depends on nothing that came after it."""

    phrases: Phrases = PHRASES
    small_news: tuple[str, ...] = ("land up", "aspect new", "stores up")
    """The clauses that can give a headline if nothing else does, with the best first."""

    def remember(self, memory: Memory, month: Month) -> Memory:
        """The memory with which the next month begins."""
        memory = memory.copy()
        for happening in month.happenings:
            self.note(memory, happening, self.act_of(happening), month.number)
        memory.note_end(month)
        return memory

    def tell_month(
        self, memory: Memory, month: Month, names: Names, voice: Voice, episode: int = 1
    ) -> Chapter:
        """`memory` is of the months before, and `voice` is a spectator's."""
        write, memory = Writer(month, names, voice, self.phrases), memory.copy()
        drafts = [] if month.number else list(fortunes.founding(write, episode))
        clauses, routine, last = list[Clause](), list[int](), list[Draft]()
        for happening in month.happenings:
            act = self.act_of(happening)
            if said := self.routine(write, happening, act):
                clauses += said
                routine += [happening.event.facts["index"]] if acts.is_settled(happening) else []
            elif (winners := self.winners(happening)) is not None:
                last.append(fortunes.ending(write, winners))
            elif draft := self.tell(write, happening, act, memory):
                drafts.append(draft)
            self.note(memory, happening, act, month.number)
        turns = (
            list(fortunes.turns_of_fortune(write, memory))
            if month.finished and month.number
            else []
        )
        top = max([*drafts, *turns], key=lambda draft: draft.weight, default=Draft(None))
        # Whatever gave the headline leads. Other turns of fortune sum the month up.
        leading = [each for each in turns if each is top and top.weight]
        drafts = _in_order([*drafts, *leading])
        if month.number and drafts and drafts[0] is top:
            top.title = None
        passages = list(map(_passage, drafts))
        if clauses:
            lead = write.say("meanwhile") if drafts else None
            shared = joined(changes.in_sentences(write, clauses, lead))
            passages.append(Passage(shared, None, tuple(routine), routine=True))
        passages += [_passage(each) for each in (*turns, *last) if each not in leading]
        headline = top.headline if month.number else fortunes.opening(write, episode, "# founding")
        return Chapter(headline or self._quiet(write, clauses, bool(drafts)), passages)

    def epilogues(
        self, memory: Memory, month: Month, names: Names, voice: Voice
    ) -> dict[str, Sentence]:
        """A paragraph for each seat, given the episode's last month and the memory before it."""
        write, memory = Writer(month, names, voice, self.phrases), self.remember(memory, month)
        winners = next(filter(None, map(self.winners, month.happenings)), [])
        seats = [*(memory.start or month.start).countries, *month.end.countries]
        seats.sort(key=lambda seat: (seat not in winners, -month.end.scores.get(seat, 0)))
        return {s: joined(self.epilogue(write, s, winners, memory)) for s in dict.fromkeys(seats)}

    def act_of(self, happening: Happening) -> Act | None:
        return acts.of_edict(happening.event.facts) if acts.is_settled(happening) else None

    def winners(self, happening: Happening) -> list[str] | None:
        """Who won, if this is the end of the episode."""
        event = happening.event
        return list(event.facts["winners"]) if event.kind == "ended" else None

    def note(self, memory: Memory, happening: Happening, act: Act | None, month: int) -> None:
        if act:
            memory.note_act(act, month)
        for moved in happening.transfers:
            memory.note_transfer(moved, act, month)

    def routine(self, write: Writer, happening: Happening, act: Act | None) -> list[Clause]:
        """Its clauses in the sentence that routine matters share, if it is one of them."""
        event = happening.event
        if act and acts.is_settled(happening) and edicts.is_routine(act, happening, write.month):
            return edicts.routine_clauses(write, act, happening)
        if event.kind == "claimed" and "pool" in event.facts and event.seat:
            holder = event.facts["country"]
            key = "claimed" if holder == event.seat else "claimed on"
            return [
                Clause(event.seat, key, pool_name(event.facts["pool"]), write.voice.who(holder))
            ]
        return []

    def tell(
        self, write: Writer, happening: Happening, act: Act | None, memory: Memory
    ) -> Draft | None:
        """The passage for something that is not routine, if it belongs in a history."""
        event = happening.event
        if act:
            return edicts.tell(write, act, happening, memory)
        if event.kind in ("happened", "adjusted"):
            return fortunes.event(write, happening, memory)
        if event.kind == "struck" and (told := write.voice.tell(event)):
            return Draft(event.facts["against"], sentences=[told])
        return None

    def epilogue(
        self, write: Writer, seat: str, winners: Sequence[str], memory: Memory
    ) -> Iterator[Sentence]:
        yield epilogues.standing(write, seat, winners, memory)
        yield from epilogues.realm(write, seat, memory)
        yield from epilogues.neighbours(write, seat, memory)
        yield from epilogues.byword(write, seat)
        yield from epilogues.verdict(write, seat, winners)

    def _quiet(self, write: Writer, clauses: Sequence[Clause], busy: bool) -> Sentence:
        """The headline of a month in which nothing stood out."""
        month = write.month
        if not month.finished:
            return write.say("# unfinished")
        for key in self.small_news:
            if found := [clause for clause in clauses if clause.key == key]:
                clause = found[month.number % len(found)]
                return write.say(f"# {key}", clause.seat, it=clause.thing)
        return write.say("# quiet" if busy or clauses else "# idle")


def _in_order(drafts: list[Draft]) -> list[Draft]:
    """The weightiest first, except that those that share a thread keep the order of events."""
    groups: list[list[int]] = []
    for at, draft in enumerate(drafts):
        tied = [g for g in groups if any(drafts[other].threads & draft.threads for other in g)]
        merged = sorted([at, *(other for group in tied for other in group)])
        groups = [group for group in groups if group not in tied] + [merged]
    groups.sort(key=lambda group: min((-drafts[at].weight, at) for at in group))
    ordered: list[Draft] = []
    for group in groups:
        for at, before in zip(group, [None, *group], strict=False):
            # The settling of a land is only the prelude to its loss.
            prelude = before is not None and not drafts[before].weight and drafts[before].entries
            if prelude and not drafts[at].title:
                ordered[-1] = ordered[-1].followed_by(drafts[at])
            else:
                ordered.append(drafts[at])
    return ordered


def _passage(draft: Draft) -> Passage:
    if draft.title and not draft.text:
        return Passage(joined([draft.title, *draft.sentences]), draft.seat, draft.entries)
    said = joined(draft.sentences)
    return Passage(said, draft.seat, draft.entries, draft.text, title=draft.title)
