"""A puzzle in words: its goal, its dice, its orders and its hint."""

from crownlands.core.moves import Move
from crownlands.core.prose import a, apart, counted, listed, title
from crownlands.games.colonise.engine import victories
from crownlands.games.colonise.engine.moves import Build, Buy, March, Settle, Summon, Upgrade
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.puzzles.prover import Line
from crownlands.games.colonise.puzzles.terms import Terms


def orders(line: Line, who: str | None = None) -> str:
    """A turn, with no full stop: as orders, or as what someone does."""
    s = "" if who is None else "s"
    told = ", then ".join(_order(move, s) for move in line) or f"end{s} the turn"
    return told[0].upper() + told[1:] if who is None else f"{who} {told}"


def _order(move: Move, s: str) -> str:
    match move:
        case March():
            way = f" by way of {listed(map(apart, move.via))}" if move.via else ""
            then = f" and withdraw{s}" if move.withdraw else ""
            party = words.party(move.units or {})
            return f"move{s} {party} from {apart(move.origin)} to {apart(move.to)}{way}{then}"
        case Summon():
            party = words.party({move.unit: move.count or 1})
            return f"summon{s} {party} in {apart(move.province)}"
        case Buy():
            return f"buy{s} {move.count or 1} {move.resource}"
        case Build():
            return f"build{s} {a(title(move.building))} in {apart(move.province)}"
        case Upgrade():
            return f"upgrade{s} the {title(move.building)} in {apart(move.province)}"
    assert isinstance(move, Settle)
    return f"settle{s} {apart(move.province)}"


def hint(line: Line) -> str:
    """Where a winning turn begins, without saying what it does there."""
    if not line:
        return "Nothing needs doing this turn."
    first, size = line[0], f"The shortest way takes {counted(len(line), 'order')} this turn."
    if isinstance(first, March):
        return f"{size} Look first at the army in {apart(first.origin)}."
    if isinstance(first, Settle):
        return f"{size} Look first at your Settlers."
    return f"{size} Look first at what you can pay for."


def goal(state: State) -> str:
    """A mined puzzle's goal, as in "take Ash and keep Elm in 2 turns"."""
    terms = Terms.of(state)
    turns = counted(terms.turns_left(state), "turn")
    name = next(n for n in state.tables.victories if victories.open_to(state, terms.solver, n))
    holds = state.tables.victories[name].holds
    if not holds:
        return f"hold {victories.progress(state, terms.solver, name)[0].need} Provinces in {turns}"
    keep = [each for each in holds if state.provinces[each].owner == terms.solver]
    take = [each for each in holds if each not in keep]
    if not take:
        return f"hold {listed(keep)} after {turns}"
    verb = "take" if state.provinces[take[0]].owner else "settle"
    return f"{verb} {listed(take)} in {turns}" + (f", and keep {listed(keep)}" if keep else "")


def conditions(state: State) -> str:
    """What a mined puzzle's briefing says of its rules and its dice."""
    siege = counted(state.rules.siege.fortified_turns, "turn")
    problems = state.tables.problems[1]
    dice = f"Every roll brings {words.problems(problems)}" if problems else "Every roll is quiet"
    return (
        "The goal is judged as your next turn begins, and a besieged Province does not count. "
        f"A siege takes {siege} if the Province is fortified. Nobody has income or upkeep. "
        f"{dice}, so luck plays no part."
    )
