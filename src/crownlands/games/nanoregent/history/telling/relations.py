"""Sentences on how two countries stand: pledges honoured, betrayals, revenge and feuds."""

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.settling import aid_strength
from crownlands.games.nanoregent.history.telling.acts import Act
from crownlands.games.nanoregent.history.telling.memory import FEUD, Memory
from crownlands.games.nanoregent.history.telling.writer import Draft, Writer, number, ordinal


def tell_aid(write: Writer, draft: Draft, act: Act, settled: Json, memory: Memory) -> None:
    """The pledges that the defender called, and what came of them."""
    if not act.aiders:
        return
    b, friends = act.defender, write.countries(act.aiders)
    assert b is not None
    draft.add(write.say("aided in vain" if act.succeeded else "aided", b=b, friends=friends))
    if act.succeeded:
        return
    # With no points of its own, the defender would have rolled no dice either.
    beaten = act.result == "failure"
    turned = beaten and settled["entry"]["margin"] + aid_strength(settled["aid"]) > 0
    if not settled["defence"]:
        draft.add(write.say("aid alone", b=b))
    elif turned:
        draft.add(write.say("aid turned it"))
    elif len(act.aiders) == 1 and (owed := memory.owed(act.aiders[0], b, write.month.number)):
        draft.add(write.say(f"repaid {owed.kind}", act.aiders[0], b, when=write.when(owed.month)))
    weight = 40 + 4 * beaten + 20 * (beaten and act.kind == "invade") + 8 * turned
    draft.offer(weight, write.say("# aided", act.aiders[0], b))


def recall(write: Writer, draft: Draft, act: Act, memory: Memory) -> None:
    """The one thing in the two countries' past that bears most on the act, if any."""
    a, b = act.by, act.target
    if b is None:
        return
    if act.is_gift:
        _recall_for_gift(write, draft, a, b, memory)
    elif favour := memory.betrayed(act):
        draft.add(write.say(f"betrayed {favour.kind}", a, b, when=write.when(favour.month)))
        draft.offer(80 if act.succeeded else 58, write.say("# betrayed", a, b))
    elif act.attack:
        _recall_for_attack(write, draft, a, b, memory)


def _recall_for_gift(write: Writer, draft: Draft, a: str, b: str, memory: Memory) -> None:
    given = memory.gifts.get((a, b))
    last_blow = max(memory.blows(a, b).last, memory.blows(b, a).last)
    friends = (a, b) in memory.favours or (b, a) in memory.favours
    if owed := memory.owed(a, b, write.month.number):
        draft.add(write.say(f"repaid {owed.kind}", a, b, when=write.when(owed.month)))
    elif last_blow and not friends:
        draft.add(write.say("peace offering", when=write.when(last_blow)))
        draft.offer(46, write.say("# peace offering", a, b))
    elif given and (given.times + 1) % FEUD == 0:
        draft.add(write.say("gift again", a, b, nth=ordinal(given.times + 1)))


def _recall_for_attack(write: Writer, draft: Draft, a: str, b: str, memory: Memory) -> None:
    ours, theirs = memory.blows(a, b), memory.blows(b, a)
    times = ours.times + theirs.times + 1
    began = write.when(min((each.first for each in (ours, theirs) if each.times), default=0))
    wronged = memory.betrayals.get((b, a))
    # Edicts are sealed together, so none answers another of its own month.
    if wronged and ours.last <= wronged < write.month.number:
        draft.add(write.say("avenged", a, b, when=write.when(wronged)))
        draft.offer(draft.weight + 6, write.say("# avenged", a, b))
    elif theirs.times and times >= FEUD and not memory.feud(a, b):
        draft.add(write.say("feud", a, b, times=number(times), when=began))
        draft.offer(50, write.say("# feud", a, b))
    elif theirs.times and (times == 2 * FEUD or times % 10 == 0):
        draft.add(write.say("old feud", a, b, nth=ordinal(times), when=began))
        draft.offer(41, write.say("# old feud", a, b))
    elif theirs.times and not ours.times and theirs.first < write.month.number:
        draft.add(write.say("answered", a, b, when=write.when(theirs.first)))
    elif not theirs.times and times % FEUD == 0:
        draft.add(write.say("hounded", a, b, nth=ordinal(times)))
