"""What is said of a country when its episode is over."""

from collections.abc import Iterator, Sequence

from crownlands.core.prose import Sentence, counted
from crownlands.core.records.annotations import seat_of
from crownlands.games.nanoregent.history.telling.fortunes import MOST_NAMED
from crownlands.games.nanoregent.history.telling.memory import FEUD, Memory, Pair, Tally
from crownlands.games.nanoregent.history.telling.writer import Writer, number, ordinal
from crownlands.games.nanoregent.presentation.words import aspect


def standing(write: Writer, seat: str, winners: Sequence[str], memory: Memory) -> Sentence:
    """Its place by the score, unless the rules keep none."""
    scores = write.month.end.scores
    if not winners:
        return write.say("reign closed", seat)
    place = 1 + sum(score > scores[seat] for score in scores.values())
    points = counted(scores[seat], "point")
    if [*winners] == [seat]:
        long = memory.leader == seat and memory.leading_since < write.month.number - 1
        key = "won from afar" if long else "won"
        return write.say(key, seat, points=points, since=memory.leading_since)
    shared = [*scores.values()].count(scores[seat]) > 1
    return write.say("placed", seat, nth="equal " * shared + ordinal(place), points=points)


def realm(write: Writer, seat: str, memory: Memory) -> Iterator[Sentence]:
    """What became of its lands and Cities."""
    realms = write.month.end.lands.realms
    now = realms[seat]
    start = (memory.start or write.month.start).lands.realms.get(seat, now)
    then = start.territory
    if not now.territory and seat in memory.ruins:
        yield write.say("stayed ruined", month=memory.ruins[seat])
    else:
        key = "grew" if now.territory > then else "shrank" if now.territory < then else "kept"
        yield write.say(key, then=number(then, "land"), now=number(now.territory))
        if seat in memory.ruins:
            yield write.say("rose again", month=memory.ruins[seat])
    taken = [e for e in memory.losses.values() if e.to and e.place in realms[e.to].lands]
    won = [each.place for each in taken if each.to == seat]
    own = [e.place for e in taken if e.place in start.lands or seat_of(e.place.key) == seat]
    if spoils := [land for land in won if land not in own]:
        yield write.say("spoils", places=write.places(spoils[-MOST_NAMED:]))
    if regained := [land for land in won if land in own]:
        yield write.say("regained", places=write.places(regained[-MOST_NAMED:]))
    lost = [each for each in taken if each.by == seat and each.place in own]
    built = [city for city in now.cities if city.key in memory.founded]
    if fallen := memory.fallen.get(seat):
        yield write.say("mourned", city=fallen.place, month=fallen.month)
    elif lost:
        yield write.say("never regained", b=lost[0].to, land=lost[0].place, month=lost[0].month)
    if len(built) == 1:
        yield write.say("monument", city=built[0], month=memory.founded[built[0].key])
    elif built:
        yield write.say("monuments", places=write.places(built[-MOST_NAMED:]))


def neighbours(write: Writer, seat: str, memory: Memory) -> Iterator[Sentence]:
    """Its worst enemy, its treachery or another's, and its best friend."""
    rivals = {other for pair in memory.attacks if seat in pair for other in pair} - {seat}
    feuds = {other: feud for other in sorted(rivals) if (feud := memory.feud(seat, other))}
    struck, suffered = _most(memory.attacks, seat, 0), _most(memory.attacks, seat, 1)
    if feuds:
        enemy = max(feuds, key=lambda other: feuds[other].times)
        times, first, _ = feuds[enemy]
        yield write.say("feud in all", b=enemy, times=number(times), month=first)
    elif struck and struck[1] >= FEUD:
        yield write.say("warlike", seat, struck[0], times=_often(struck[1]))
    elif suffered and suffered[1] >= FEUD:
        yield write.say("beset", suffered[0], seat, times=_often(suffered[1]))
    elif not struck:
        yield write.say("peaceable", seat)
    if betrayal := next((pair for pair in reversed(memory.betrayals) if seat in pair), None):
        key = "traitor" if betrayal[0] == seat else "wronged"
        yield write.say(key, *betrayal, month=memory.betrayals[betrayal])
    for key, tallies, side in (
        ("defended by", memory.aid, 1),
        ("defender of", memory.aid, 0),
        ("generous", memory.gifts, 0),
    ):
        if friend := _most(tallies, seat, side):
            yield write.say(key, seat, friend[0], times=_often(friend[1]))
            break


def byword(write: Writer, seat: str) -> Iterator[Sentence]:
    """Its greatest Aspect."""
    country = write.month.end.countries.get(seat)
    if country and country.aspects:
        name = max(country.aspects, key=country.aspects.__getitem__)
        yield write.say("slur" if name in country.imposed else "byword", seat, pool=aspect(name))


def verdict(write: Writer, seat: str, winners: Sequence[str]) -> Iterator[Sentence]:
    """A last word, by how near the top it came."""
    scores = write.month.end.scores
    second = max((score for other, score in scores.items() if other not in winners), default=0)
    if seat in winners:
        yield write.say("verdict first")
    elif winners and scores[seat] == second and 10 * second >= 9 * max(scores.values()):
        yield write.say("verdict close")
    elif winners and scores[seat] == min(scores.values()):
        yield write.say("verdict last")


def _most(tallies: dict[Pair, Tally], seat: str, side: int) -> tuple[str, int] | None:
    """The other party of the greatest tally that has the seat on this side, and its count."""
    found = [(pair[1 - side], each.times) for pair, each in tallies.items() if pair[side] == seat]
    return max(found, key=lambda each: each[1], default=None)


def _often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{number(times)} times")
