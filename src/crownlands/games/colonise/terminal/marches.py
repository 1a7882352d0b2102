"""Ordering a march, with what will come of it."""

from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import marching, units
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.presentation import forecast, words
from crownlands.games.colonise.terminal.board import field_of
from crownlands.terminal.guide import Desk
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back


def order(desk: Desk, setting: forecast.Setting) -> Json:
    state, seat, prompter = field_of(desk), desk.role, desk.prompter
    origins = [
        Option(name, name, words.party(state.provinces[name].army_of(seat).ready))
        for name in desk.options(do="move")
    ]
    origin = state.provinces[prompter.choose("Move from where?", origins, obvious=True)]
    ready = origin.army_of(seat).ready
    usual = ready if units.troops(state.rules, ready) else _settlers(state, ready)
    goals = [
        Option(name, name, _gist(desk, origin, state.provinces[name], usual))
        for name in desk.ask({"do": "move", "from": origin.name}).options
    ]
    target = state.provinces[prompter.choose(f"From {origin.name} to where?", goals)]
    move = desk.move("move", **{"from": origin.name, "to": target.name})

    def read_party(typed: str) -> Counts:
        names = {kind: title(kind) for kind in ready}
        party = usual if typed.lower() in ("", "all") else answers.amounts(typed, names, ready)
        desk.match.check(move | {"units": party})
        return party

    party = usual
    if sum(ready.values()) > 1:
        example = f"1 {title(next(iter(usual)))}"
        question = f"Who goes? All is {words.party(usual)}. Or name some, as in {example}."
        party = prompter.ask(question, read_party, "all")
    move["units"] = party
    plan = forecast.plan(desk.match, state, origin, target, party, setting)
    if not (plan.contests or plan.warnings):
        return move
    told = [*map(_told, plan.contests), *plan.notes, *plan.warnings]
    told += [plan.withdrawal] if plan.warnings and plan.withdrawal else []
    desk.screen.say(("Forecast. ", "bold"), " ".join(told))
    ways = [Option("go", "March", also=["yes"]), Option("stay", "Think again", also=["no"])]
    if plan.may_withdraw:
        ways.append(Option("withdraw", "Withdraw after winning"))
    worthwhile = plan.succeeds or plan.may_withdraw or plan.verb == "Join"
    way = prompter.choose("Is that your order?", ways, "go" if worthwhile else "stay", final=True)
    if way == "stay":
        raise Back(to_start=True)
    return move | {"withdraw": True} if way == "withdraw" else move


def _settlers(state: State, ready: Counts) -> Counts:
    return {kind: count for kind, count in ready.items() if kind in state.rules.settler_kinds}


def _gist(desk: Desk, origin: Province, target: Province, party: Counts) -> str:
    state, seat = field_of(desk), desk.role
    future = marching.foresee(state, March(seat, origin.name, target.name, party))
    owner = target.owner
    facts = [
        "unclaimed" if owner is None else "yours" if owner == seat else f"{desk.called(owner)}’s"
    ]
    if target.army and target.army.owner == seat:
        facts.append(f"join {words.party(target.army.units)}")
    if fight := future.battle:
        verb = {"won": "win", "drawn": "draw", "lost": "lose"}[fight.result]
        facts.append(f"{verb} a battle {fight.ours} to {fight.theirs}")
    if test := future.test:
        verb = "besiege" if test.result == "won" else "too weak to besiege"
        facts.append(f"{verb}, {test.ours} against {test.theirs}")
    return "; ".join(facts)


def _told(contest: forecast.Contest) -> str:
    score = f"{contest.clash.ours} to {contest.clash.theirs}"
    return f"{contest.name}: {contest.verdict.lower()}, {score}. {contest.outcome}"
