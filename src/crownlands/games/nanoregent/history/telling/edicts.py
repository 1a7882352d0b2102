"""The passage for an edict that is not routine: what was done, and what it recalls."""

from collections.abc import Sequence
from typing import Any

from crownlands.core.prose import apart
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.state import WORLD
from crownlands.games.nanoregent.history.lands import Transfer
from crownlands.games.nanoregent.history.months import Happening, Month
from crownlands.games.nanoregent.history.telling import acts, changes, relations
from crownlands.games.nanoregent.history.telling.acts import Act
from crownlands.games.nanoregent.history.telling.changes import Clause
from crownlands.games.nanoregent.history.telling.memory import Memory
from crownlands.games.nanoregent.history.telling.writer import Draft, Writer, flat, number
from crownlands.games.nanoregent.presentation.words import aspect, pool_name

Changes = list[Sequence[Any]]
_WEIGHTS = {"raid": 38, "sabotage": 36, "steal": 30, "impose": 28, "gift": 33, "cede": 55}


def is_routine(act: Act, happening: Happening, month: Month) -> bool:
    """Whether it touched no other country or disputed land, met no aid and founded no City."""
    facts = happening.event.facts
    if act.kind not in ("own", "poach") or act.aiders:
        return False
    if any(seat == WORLD for seat, *_ in facts["changes"]):
        return False
    if act.succeeded and facts["entry"]["edict"]["outcome"] == "cities":
        return False
    ours = {moved.place.key for moved in happening.transfers}
    lost = (t.place.key for each in month.happenings for t in each.transfers if t.giver)
    return not ours or ours.isdisjoint(lost)


def routine_clauses(write: Writer, act: Act, happening: Happening) -> list[Clause]:
    """What came of an edict that was for its declarer alone."""
    facts = happening.event.facts
    edict = facts["entry"]["edict"]
    if not act.succeeded:
        return [Clause(act.by, f"own {act.result}", flat(changes.goal(write, edict)))]
    said = list(changes.clauses(write, edict, facts["changes"], happening.transfers))
    if act.target:
        said = [clause._replace(rival=act.target) for clause in said]
    return said or [Clause(act.by, "carried out", f"“{apart(edict['title'])}”")]


def tell(write: Writer, act: Act, happening: Happening, memory: Memory) -> Draft:
    """`memory` has all that came before the act."""
    facts = happening.event.facts
    draft = Draft(act.by, (facts["index"],), {moved.place.key for moved in happening.transfers})
    if act.kind in ("own", "poach"):
        _own(write, draft, act, happening, memory)
    elif act.succeeded:
        edict = facts["entry"]["edict"]
        left = _success(write, draft, act, happening, memory)
        rest = changes.clauses(write, edict, left, happening.transfers)
        draft.sentences += changes.in_sentences(write, rest)
    else:
        _setback(write, draft, act, facts, memory.like(act))
    changes.tell_losses(write, draft, happening.transfers, memory)
    relations.tell_aid(write, draft, act, facts, memory)
    relations.recall(write, draft, act, memory)
    return draft


def _own(write: Writer, draft: Draft, act: Act, happening: Happening, memory: Memory) -> None:
    facts = happening.event.facts
    edict = facts["entry"]["edict"]
    built = [t for t in happening.transfers if t.place.kind == "city" and not t.giver]
    if act.succeeded and built:
        where: Json = {"city": built[0].place, "land": built[0].land}
        draft.add(write.say("founded", act.by, nth_use=len(memory.founded), **where))
        draft.offer(42, write.say("# founded", act.by, **where))
    elif act.succeeded and edict["outcome"] == "cities":
        landless = any(e.kind == "cities_lost" and e.seat == act.by for e in happening.among)
        draft.add(write.say("founded in vain" if landless else "founded afar", act.by))
    elif act.succeeded and edict.get("world"):
        name = aspect(edict["aspect"])
        draft.add(write.say(f"world {edict['outcome']}", act.by, pool=name))
        draft.offer(26, write.say("# world", pool=name))
    else:
        draft.sentences += changes.in_sentences(write, routine_clauses(write, act, happening))
    if act.aiders:
        draft.add(write.say("stood against", b=act.defender))


def _success(
    write: Writer, draft: Draft, act: Act, happening: Happening, memory: Memory
) -> Changes:
    """Say what was done to the target. Gives the changes that are still untold."""
    facts, a, b = happening.event.facts, act.by, act.target
    edict, made = facts["entry"]["edict"], facts["changes"]
    theirs = [change for change in made if change[0] == b and change[2]]
    pools = [pool for _, pool, _ in theirs]
    passed = next(
        (t for t in happening.transfers if t.place.kind == "land" and t.giver and t.taker), None
    )

    def without(pool: str, *, ours: int = 0) -> Changes:
        """All but the target's change to this pool, and the declarer's if it is by `ours`."""
        return [c for c in made if c[1] != pool or (c[0] == a and c[2] != ours)]

    if passed and act.kind == "invade":
        _conquest(write, draft, passed, facts, memory)
        return without("territory", ours=1)
    key, pool, ours = act.kind, "", 0
    if passed and act.kind == "cede":
        pool, ours = "territory", -1
    elif act.kind == "raid" and "resources" in pools and [a, "resources", 1] in made:
        pool, ours = "resources", 1
    elif act.kind in ("sabotage", "gift") and (plain := [p for p in pools if ":" not in p]):
        pool, ours = plain[0], -(act.kind == "gift")
        key += " of stores" * (pool == "resources")
    elif act.kind in ("steal", "impose") and pools:
        pool = pools[0]
    elif act.kind == "sabotage":
        pool = next(pool for seat, pool, _ in made if seat == b and ":" not in pool)
        draft.add(write.say("sabotage of nothing", a, b, pool=pool_name(pool)))
        return without(pool)
    elif made and all(seat == a for seat, *_ in made):
        said = changes.clauses(write, edict, made, happening.transfers)
        draft.sentences += changes.in_sentences(write, said, write.say("contest", b=b))
        return []
    else:
        draft.add(write.say("prevailed" if act.attack else "dealt", a, b, title=edict["title"]))
        draft.offer(15, write.say("# dealt", a, b))
        return list(made)
    values: Json = {"pool": pool_name(pool), "land": passed and passed.place}
    draft.add(write.say(key, a, b, memory.like(act), **values))
    draft.offer(_WEIGHTS[act.kind], write.say(f"# {act.kind}", a, b, **values))
    return without(pool, ours=ours)


def _conquest(write: Writer, draft: Draft, moved: Transfer, facts: Json, memory: Memory) -> None:
    a, b, land = moved.taker, moved.giver, moved.place
    key = "retook" if moved.former == a else "took"
    loss = memory.losses.get(land.key)
    draft.threads.add(frozenset((a, b)))
    this_month = (each for each in memory.losses.values() if each.month == write.month.number)
    again = any((each.by, each.to) == (b, a) for each in this_month)
    times = memory.conquests.get(land.key, 0) + 1
    if key == "retook" and loss and loss.by == a:
        draft.add(write.say("retook lost", a, b, land=land, when=write.when(loss.month)))
    else:
        said = "took too" if again and key == "took" else key
        draft.add(write.say(said, a, b, sum(memory.conquests.values()), land=land))
    draft.offer(68 if key == "retook" else 60, write.say(f"# {key}", a, b, land=land))
    if times > 2:
        draft.add(write.say("fought over", land=land, times=number(times)))
    elif not (again or acts.opposed(facts)):
        draft.add(write.say("unopposed", b=b))


def _setback(write: Writer, draft: Draft, act: Act, facts: Json, nth_use: int) -> None:
    a, b, edict = act.by, act.target, facts["entry"]["edict"]
    how = "foiled" if act.result == "failure" and acts.opposed(facts) else act.result
    if act.kind in ("invade", "raid", "sabotage") and how != "lapsed":
        draft.add(write.say(f"{act.kind} {how}", a, b, nth_use))
        weight = (20 if how == "withdrawn" else 24) + 16 * (act.kind == "invade")
        draft.offer(weight, write.say(f"# {act.kind} {act.result}", a, b))
        return
    name = aspect(edict.get("aspect", ""))
    aim = write.say(f"to {act.kind}", b=b, pool=name, title=edict["title"])
    draft.add(write.say(f"aim {how}", a, aim=aim))
