"""Ordering a march, with what will come of it."""

from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.presentation import orders, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.previews import ClashPreview, MarchPreview
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io import answers
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.prompter import Back


def order(context: RoleContext, forecaster: Forecaster) -> Json:
    state, seat, prompter = forecaster.state, context.role, context.prompter
    origins = [
        MenuItem(name, name, words.party(state.provinces[name].army_of(seat).ready))
        for name in context.options(do="move")
    ]
    origin = state.provinces[prompter.choose("Move from where?", origins, obvious=True)]
    ready = origin.army_of(seat).ready
    usual = orders.whole_party(state, origin)
    reach = context.ask({"do": "move", "from": origin.name}).options
    goals = [
        MenuItem(at.name, at.name, _gist(forecaster.march(origin, at, usual), context, at))
        for at in (state.provinces[name] for name in reach)
    ]
    target = state.provinces[prompter.choose(f"From {origin.name} to where?", goals)]
    move = context.move("move", **{"from": origin.name, "to": target.name})

    def read_party(typed: str) -> Counts:
        names = {kind: title(kind) for kind in ready}
        party = usual if typed.lower() in ("", "all") else answers.amounts(typed, names, ready)
        context.match.check(move | {"units": party})
        return party

    party = usual
    if sum(ready.values()) > 1:
        example = f"1 {title(next(iter(usual)))}"
        question = f"Who goes? All is {words.party(usual)}. Or name some, as in {example}."
        party = prompter.ask(question, read_party, "all")
    move["units"] = party
    plan = forecaster.march(origin, target, party)
    if not (plan.contests or plan.warnings):
        return move
    told = [*map(_told, plan.contests), *plan.notes, *plan.warnings]
    told += [plan.withdrawal] if plan.warnings and plan.withdrawal else []
    context.screen.say(("Forecast. ", "bold"), " ".join(told))
    ways = [MenuItem("go", "March", also=["yes"]), MenuItem("stay", "Think again", also=["no"])]
    if plan.may_withdraw:
        ways.append(MenuItem("withdraw", "Withdraw after winning"))
    worthwhile = plan.succeeds or plan.may_withdraw or plan.verb == "Join"
    way = prompter.choose("Is that your order?", ways, "go" if worthwhile else "stay", final=True)
    if way == "stay":
        raise Back(to_start=True)
    return move | {"withdraw": True} if way == "withdraw" else move


def _gist(preview: MarchPreview, context: RoleContext, target: Province) -> str:
    """Whose the land is, and the forecast in a few words."""
    owner = target.owner
    whose = (
        "yours" if owner == context.role else f"{context.called(owner)}’s" if owner else "unclaimed"
    )
    facts = [whose, *(f"{each.name.lower()} {each.score}" for each in preview.contests)]
    if target.army and target.army.owner == context.role:
        facts.append(f"with {words.party(target.army.units)}")
    return f"{preview.gist}: {', '.join(facts)}"


def _told(contest: ClashPreview) -> str:
    return f"{contest.name}: {contest.verdict.lower()}, {contest.score}. {contest.outcome}"
