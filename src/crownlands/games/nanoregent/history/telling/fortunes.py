"""Passages that no edict causes: the founding, events, a ruin, a change of leader and the end."""

from collections.abc import Iterator
from functools import partial

from crownlands.core.prose import Sentence, counted, listed, sentence
from crownlands.games.nanoregent.history.lands import Place
from crownlands.games.nanoregent.history.months import Happening
from crownlands.games.nanoregent.history.telling import changes
from crownlands.games.nanoregent.history.telling.memory import Memory, ruined, sole_leader
from crownlands.games.nanoregent.history.telling.writer import Draft, Writer, number, plain
from crownlands.games.nanoregent.presentation.words import aspect

MOST_NAMED = 5
"""A longer list of lands is only counted."""


def opening(
    write: Writer, episode: int, key: str, at: int = 0, seat: str | None = None, **more: object
) -> Sentence:
    """A line of an episode's opening for its `at`th country, unlike that of the episode before."""
    if episode == 1:
        return write.say(key, seat, None, None, **more)
    return write.say(f"{key} again", seat, None, episode + at, **more)


def founding(write: Writer, episode: int) -> Iterator[Draft]:
    """Each country as the episode begins."""
    end, say = write.month.end, partial(opening, write, episode)
    for at, (seat, country) in enumerate(end.countries.items()):
        draft, realm = Draft(seat), end.lands.realms.get(seat)
        if realm and realm.lands:
            few = realm.territory <= MOST_NAMED
            lands = write.places(realm.lands) if few else number(realm.territory, "land")
            key = "began with city" if realm.cities else "began"
            draft.add(say(key, at, seat, lands=lands, city=next(iter(realm.cities), None)))
        elif end.scores:
            draft.add(say("began landless", at, seat))
        else:
            draft.add(say("began at court", at, seat, ruler=write.names.ruler(seat)))
        if country.aspects:
            draft.add(say("known for", at, pools=listed(map(aspect, country.aspects))))
        yield draft


def event(write: Writer, happening: Happening, memory: Memory) -> Draft:
    """One of the rulebook's events, or an adjustment by the game master."""
    facts, draft = happening.event.facts, Draft(None)
    draft.threads.update(moved.place.key for moved in happening.transfers)
    if happening.event.kind == "adjusted":
        draft.seat = facts["country"]
        draft.add(write.voice.tell(happening.event) or Sentence())
    else:
        title, draft.text = facts["event"]["title"], facts["event"].get("text", "")
        draft.title = sentence("{title:*}" + "." * (title[-1] not in ".!?…"), {"title": title})
        if facts["changes"]:
            draft.add(plain(write.voice.changes(facts["changes"])))
        draft.offer(78 if facts["changes"] else 62, sentence("{title}", {"title": title}))
    moved: dict[tuple[str, str | None], list[Place]] = {}
    for each in happening.transfers:
        if each.cause == "changed":
            key = "places gained" if each.taker else "places lost"
            moved.setdefault((key, each.taker or each.giver), []).append(each.place)
    for (key, seat), places in moved.items():
        draft.add(write.say(key, seat, places=write.places(places)))
    changes.tell_losses(write, draft, happening.transfers, memory)
    return draft


def turns_of_fortune(write: Writer, memory: Memory) -> Iterator[Draft]:
    """What a finished month left changed. `memory` has not noted its end."""
    month = write.month
    for seat in ruined(month):
        draft = Draft(seat)
        draft.add(write.say("ruined", seat))
        draft.offer(90, write.say("# ruined", seat))
        yield draft
    for seat, when in memory.ruins.items():
        if month.end.countries[seat].territory and not month.start.countries[seat].territory:
            draft = Draft(seat)
            draft.add(write.say("restored", seat, when=write.when(when)))
            draft.offer(66, write.say("# restored", seat))
            yield draft
    if (leader := sole_leader(month.end)) and leader != memory.leader:
        draft, scores, old = Draft(leader), month.end.scores, memory.leader
        points, held = counted(scores[leader], "point"), month.number - memory.leading_since
        if old is None:
            draft.add(write.say("first leader", leader, points=points))
        else:
            key = "long lead ended" if held > 2 else "new leader"
            since = memory.leading_since
            draft.add(write.say(key, leader, old, points=points, theirs=scores[old], since=since))
            draft.offer(min(70, 31 + 5 * held), write.say("# new leader", leader, old))
        yield draft


def ending(write: Writer, winners: list[str]) -> Draft:
    draft = Draft(winners[0] if len(winners) == 1 else None)
    key = "ended" if not winners else "ended with winner" if draft.seat else "ended in a tie"
    draft.add(write.say(key, draft.seat, winners=write.countries(winners)))
    return draft
