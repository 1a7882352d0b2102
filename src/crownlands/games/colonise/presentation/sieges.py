"""Sieges in words: how one stands, and what becomes of the besiegers if it fails."""

from crownlands.core.prose import title
from crownlands.games.colonise.engine.ruleset import TROOPS
from crownlands.games.colonise.engine.sieges import siege_outcome
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.presentation import outlook, sums, words
from crownlands.games.colonise.presentation.outlook import SiegeEnd
from crownlands.games.colonise.presentation.previews import ClashPreview


def preview(
    state: State, place: Province, seat: str, group: Counts, verdict: str, outcome: str
) -> ClashPreview:
    """A siege test by a seat's group, with what makes up its attack and the Province's defence."""
    ours, theirs = sums.siege_attack(state, place, seat, group), sums.defence(state, place)
    return ClashPreview(
        "Siege",
        verdict,
        siege_outcome(state, place, seat, group),
        place.owner,
        "your attack",
        theirs.terms,
        outcome,
        welcome=False,
        our_terms=ours.terms if ours.bonuses else [],
        bonuses=sums.explained(state, ours, theirs),
    )


def hazard(state: State, place: Province, end: SiegeEnd) -> str:
    """A sentence to add, with its space, if problem rolls could give a siege another end."""

    def upshot(end: SiegeEnd) -> object:
        return end.how, end.turns, end.lost, end.refuge, end.then.defeated, end.then.winners

    rules = state.rules
    tolls = {n: 1 / k for n, each in rules.problems.items() if (k := each.lose_one_in.get(TROOPS))}
    deadly = {
        face: [n for n in names if n in tolls] for face, names in rules.problems_by_face.items()
    }
    # House rules may have many deadly faces, so only the worst is played out.
    face = max(deadly, key=lambda face: sum(tolls[name] for name in deadly[face]))
    if not deadly[face]:
        return ""
    worst = outlook.siege_end(state, place, face)
    if upshot(worst) == upshot(end):
        return ""
    effect = "break the siege" if worst.how == "failed" and end.how != "failed" else "change that"
    return f" But {title(max(deadly[face], key=tolls.__getitem__))} could {effect}."


def flight(end: SiegeEnd) -> str:
    """What becomes of the besiegers when they give up."""
    if end.refuge is None:
        return f"All are then lost: {words.party(end.lost)}."
    losing = f", losing {words.party(end.lost)}" if end.lost else ""
    return f"They fall back to {end.refuge}{losing}."
