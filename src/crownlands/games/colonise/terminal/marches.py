"""Ordering a march, with what will come of it."""

from collections.abc import Callable

from crownlands.core.prose import listed, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.engine.ways import Via
from crownlands.games.colonise.presentation import orders, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.mechanics import in_use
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
    plan = _choose_party(context, forecaster, _choose_way(context, forecaster, origin))
    return _confirm(context, plan)


def _choose_way(context: RoleContext, forecaster: Forecaster, origin: Province) -> MarchPreview:
    """Ask where to, and by which way if that could matter. Gives the usual party's march."""
    state, prompter, ways = (
        forecaster.state,
        context.prompter,
        orders.ways(forecaster.state, origin),
    )

    def march(name: str, via: Via) -> MarchPreview:
        target, whole = state.provinces[name], orders.whole_party(state, origin)
        party = orders.usual_party(state, origin, target, via) if via else whole
        return forecaster.march(origin, target, party, via)

    terrain = in_use(state.rules).terrain
    usual = {name: march(name, vias[0]) for name, vias in ways.items()}
    goals = [MenuItem(n, n, _gist(context, state, plan, terrain)) for n, plan in usual.items()]
    closed = (name for name in state.board.neighbours[origin.name] if name not in ways)
    goals += [MenuItem(name, name, why_not=march(name, ()).reason) for name in closed]
    name = prompter.choose(f"From {origin.name} to where?", goals)
    # The way decides only where the party goes back to, so a peaceful march is not asked for it.
    if len(ways[name]) == 1 or not usual[name].contests:
        return usual[name]
    plans = {via: march(name, via) for via in ways[name]}
    options = [
        MenuItem(
            via, listed(via) if via else "Straight", _gist(context, state, plan, terrain=False)
        )
        for via, plan in plans.items()
    ]
    question = "By which way? Any who turn back stop in the last Province that they left."
    return plans[prompter.choose(question, options, ways[name][0])]


def _choose_party(
    context: RoleContext, forecaster: Forecaster, usual: MarchPreview
) -> MarchPreview:
    move, provinces = usual.move, forecaster.state.provinces
    origin, via = provinces[move["from"]], tuple(move.get("via", ()))
    ready = origin.army_of(context.role).ready
    if sum(orders.keeping_up(forecaster.state, ready, len(via) + 1).values()) == 1:
        return usual

    party = ask_party(
        context,
        ready,
        usual.party,
        lambda party: context.match.check(move | {"units": party}),
        "All who can go so far" if via else "All",
    )
    return forecaster.march(origin, provinces[move["to"]], party, via)


def ask_party(
    context: RoleContext,
    able: Counts,
    usual: Counts,
    check: Callable[[Counts], object],
    everyone: str = "All",
) -> Counts:
    """Ask which of the able units go. `check` raises IllegalMove for a party that will not do."""

    def read_party(typed: str) -> Counts:
        names = {kind: title(kind) for kind in able}
        party = usual if typed.lower() in ("", "all") else answers.amounts(typed, names, able)
        check(party)
        return party

    example = f"1 {title(next(iter(usual)))}"
    question = f"Who goes? {everyone} is {words.party(usual)}. Or name some, as in {example}."
    return context.prompter.ask(question, read_party, "all")


def _confirm(context: RoleContext, plan: MarchPreview) -> Json:
    """Show the forecast of a march that needs one, and ask whether to go on."""
    move, prompter = plan.move, context.prompter
    if not (plan.contests or plan.warnings):
        return move
    told = [*map(_told, plan.contests), *plan.notes, *plan.warnings]
    told += [plan.withdrawal] if plan.warnings and plan.withdrawal else []
    context.screen.say(("Forecast. ", "bold"), " ".join(told))
    for name, sentence in plan.bonuses.items():
        context.screen.say((f"{name}: {sentence}", "dim"), indent=2)
    ways = [MenuItem("go", "March", also=["yes"]), MenuItem("stay", "Think again", also=["no"])]
    if plan.may_withdraw:
        ways.append(MenuItem("withdraw", "Withdraw after winning"))
    worthwhile = plan.succeeds or plan.may_withdraw or plan.verb == "Join"
    way = prompter.choose("Is that your order?", ways, "go" if worthwhile else "stay", final=True)
    if way == "stay":
        raise Back(to_start=True)
    return move | {"withdraw": True} if way == "withdraw" else move


def _gist(context: RoleContext, state: State, plan: MarchPreview, terrain: bool) -> str:
    """Whose the land is, and the forecast in a few words."""
    target = state.provinces[plan.move["to"]]
    facts = [_whose(context, target), *[title(target.terrain).lower()] * terrain]
    facts += [f"{each.name.lower()} {each.score}" for each in plan.contests]
    if target.army and target.army.owner == context.role:
        facts.append(f"with {words.party(target.army.units)}")
    if via := plan.move.get("via"):
        facts.append(f"through {listed(via)}")
    return f"{plan.gist}: {', '.join(facts)}"


def _whose(context: RoleContext, target: Province) -> str:
    if target.owner is None:
        return "guarded" if target.garrison else "unclaimed"
    return "yours" if target.owner == context.role else f"{context.called(target.owner)}’s"


def _told(contest: ClashPreview) -> str:
    """With each side's sum, if a bonus counts in it."""
    sides = (("yours", contest.our_terms), ("theirs", contest.theirs if contest.bonuses else []))
    terms = "; ".join(f"{whose}: {', '.join(terms)}" for whose, terms in sides if terms)
    score = f"{contest.score} ({terms})" if terms else contest.score
    return f"{contest.name}: {contest.verdict.lower()}, {score}. {contest.outcome}"
