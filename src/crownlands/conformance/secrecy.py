"""Checking for leaks: two games that differ in one sealed move must look alike to a rival."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from crownlands.conformance.mutants import is_legal
from crownlands.conformance.playouts import Checkpoint, complete, step, verbs
from crownlands.core.events import Event
from crownlands.core.match import Match, Seen, refusal
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json

T = TypeVar("T")

FOLLOWED_MOVES = 6
OTHER_MOVES = 10


def starts_a_secret(point: Checkpoint) -> bool:
    """Whether the coming move is a sealed one, by the game's own account."""
    if point.match.engine.keeps_secrets() or not point.ahead:
        return False
    after = point.match.copy()
    step(after, point.ahead[0])
    return after.engine.keeps_secrets()


def check_openness(match: Match) -> None:
    """If the game says that it has no secret, each seat must see just what a spectator does."""
    for seat in () if match.engine.keeps_secrets() else match.seats:
        assert match.view(seat) == match.view(SPECTATOR), (
            f"{seat} sees more than a spectator, but `keeps_secrets` denies it."
        )


def learned(match: Match, role: str, events: Iterable[Event], tries: Iterable[Json]) -> Json:
    """What the role can find out by looking, by asking, and by trying these moves as its own."""
    seen = match.seen_by(role)
    return {
        "view": seen.view,
        "events": [event for event in events if event.shown_to(role)],
        "choices": [_choices(seen, verb) for verb in verbs(seen.ask())],
        "refusals": [refusal(match, {**move, "by": role}) for move in tries],
        "question": match.engine.question(role),
        "right to the record": match.engine.keeps_secrets(),
        "imagined game": seen.imagine(1).state(),
    }


def check_secrecy(point: Checkpoint) -> None:
    """Play the coming sealed move beside another one, and beside a change of mind."""
    move, rng = point.ahead[0], point.rng()
    seen = point.match.seen_by(move["by"])
    others = (complete(seen, {"do": move["do"]}, rng) for _ in range(OTHER_MOVES))
    other = next((other for other in others if other != move), move)
    _follow(point, [other])
    sealed = point.match.copy()
    sealed.play(other)
    if is_legal(sealed, move):
        _follow(point, [other, move])


def _follow(point: Checkpoint, instead: list[Json]) -> None:
    move, *later = point.ahead[: FOLLOWED_MOVES + 1]
    one, two = point.match.copy(), point.match.copy()
    told, retold = step(one, move), [event for each in instead for event in step(two, each)]
    rivals = [seat for seat in one.seats if seat != move["by"]]
    onlookers = [point.rng().choice(rivals), SPECTATOR]
    for following in (*later, None):
        for role in onlookers:
            first, second = learned(one, role, told, later), learned(two, role, retold, later)
            leaks = [what for what in first if first[what] != second[what]]
            assert not leaks, f"{role} can tell {move} from {instead} by its {', '.join(leaks)}."
        if following is None or not is_legal(two, following):
            return
        told, retold = step(one, following), step(two, following)
        if not (one.engine.keeps_secrets() or two.engine.keeps_secrets()):
            return
        # From here on the rules may lay the move open, which the view is trusted to know.
        onlookers = [role for role in onlookers if one.view(role) == two.view(role)]


def _choices(seen: Seen, verb: str) -> list[tuple[str, Sequence[object]]]:
    """Every field and its options, on one seeded walk through `ask`."""
    rng = Random(0)
    asked: list[tuple[str, Sequence[object]]] = []

    def pick(field: str, options: Sequence[T], /) -> T:
        asked.append((field, options))
        return options[options.index(verb)] if field == "do" else rng.choice(options)

    seen.compose(pick)
    return asked
