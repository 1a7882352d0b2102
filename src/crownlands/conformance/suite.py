"""What must hold of any game, checked on seeded random play."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, ClassVar

import msgspec

import crownlands
from crownlands import catalog, setups
from crownlands.conformance.mutants import is_legal, malformed, may_be_offered, neighbours, scribble
from crownlands.conformance.playouts import (
    Checkpoint,
    Playout,
    Variation,
    complete,
    movers,
    readers,
    step,
    verbs,
)
from crownlands.conformance.secrecy import check_openness, check_secrecy, starts_a_secret
from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup
from crownlands.core.match import Match
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import verify
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json

STALE_MOVES = 20


def _at_checkpoints(check: Callable[[Any, Checkpoint], None]) -> Callable[[Any], None]:
    """Make a test that runs the check at the checkpoints of every playout."""

    def test(suite: "Conformance") -> None:
        for playout in suite._playouts():
            for point in playout.checkpoints():
                with playout.named(point.played):
                    check(suite, point)

    return test


class Conformance:
    """The tests that any game must pass.

    Subclass it under a name that begins with `Test`, and set `game` and `variations`.
    """

    game: ClassVar[str]
    variations: ClassVar[Sequence[Variation]]
    free_text: ClassVar[Collection[str]] = ()
    """Fields that take any text, so that `ask` cannot list their values."""
    unasked: ClassVar[Collection[str]] = ()
    """Moves that are legal although `ask` does not offer them, such as a game master's."""
    after_the_end: ClassVar[Collection[str]] = ()
    """Moves that stay legal once the game is over, such as telling its story."""

    @classmethod
    def arrange(cls, variation: Variation) -> Setup:
        return setups.arrange(
            cls.game, variation.seats, variation.rules, variation.map, variation.position
        )

    def test_random_play_ends_without_a_crash_or_a_dead_end(self) -> None:
        playouts = self._playouts()
        for playout in playouts:
            assert playout.end.over or playout.variation.cut_off, f"{playout.variation} never ends."
        assert any(playout.end.over for playout in playouts), "No variation is played to its end."

    def test_the_game_always_says_who_must_move_and_who_has_won(self) -> None:
        for playout in self._playouts():
            for point in playout.walk():
                with playout.named(point.played):
                    _check_standing(point.match)

    @_at_checkpoints
    def test_a_refused_move_changes_nothing(self, point: Checkpoint) -> None:
        match = point.match.copy()
        before, state = _all_of(match), match.state()
        last = point.playout.moves[min(point.played, len(point.playout.moves) - 1)]
        illegal = [move for move in self._tries(point) if not is_legal(point.match, move)]
        for move in (*malformed(last), *illegal):
            assert _refusal(match, move), f"{move!r} was accepted, or no reason was given."
            assert match.state() == state, f"Refusing {move!r} changed the state."
        assert _all_of(match) == before, "A refused move changed the match."

    @_at_checkpoints
    def test_whatever_ask_offers_is_legal(self, point: Checkpoint) -> None:
        rng = point.rng()
        for seat in movers(point.match):
            seen = point.match.seen_by(seat)
            for verb in verbs(seen.ask()) * 3:
                move = complete(seen, {"do": verb}, rng)
                assert (move["by"], move["do"]) == (seat, verb), f"{seat} asked for {verb!r}."
                assert is_legal(point.match, move), f"{move} is offered, but is not legal."
                point.match.copy().play(move)

    @_at_checkpoints
    def test_whatever_is_legal_is_offered_by_ask(self, point: Checkpoint) -> None:
        for move in self._tries(point):
            if is_legal(point.match, move) and move["do"] not in self.unasked:
                offered = may_be_offered(point.match, move, self.free_text)
                assert offered, f"{move} is legal, but not offered."

    @_at_checkpoints
    def test_copies_are_independent(self, point: Checkpoint) -> None:
        before = _all_of(point.match)
        parent = point.match.copy()
        child = parent.copy()
        _play_on(parent, point)
        assert _all_of(point.match) == before, "Playing on a copy changed the original."
        assert _all_of(child) == before, "Playing on the original changed a copy."
        _play_on(child, point)
        assert _all_of(child) == _all_of(parent), "A copy played on differently."

    @_at_checkpoints
    def test_nothing_handed_in_or_out_is_shared_with_the_game(self, point: Checkpoint) -> None:
        match, moves = point.match.copy(), deepcopy(point.ahead[:1])
        events = [event for move in moves for event in step(match, move)]
        before, seen = _all_of(match), match.seen_by(match.seats[0])
        scribble([moves, [event.facts for event in events], match.awaiting, match.winners])
        scribble([match.state(), match.record(), match.engine.snapshot()])
        scribble([seen.view, seen.rules, seen.map])
        assert _all_of(match) == before, "The game shares a list or a table with its caller."

    @_at_checkpoints
    def test_later_moves_do_not_change_what_a_seat_has_seen(self, point: Checkpoint) -> None:
        match = point.match.copy()
        before = [(match.view(seat), match.seen_by(seat).ask()) for seat in movers(match)]
        unread = [match.seen_by(seat) for seat in movers(match)]
        _play_on(match, point)
        assert [(seen.view, seen.ask()) for seen in unread] == before, "A view moved on."

    @_at_checkpoints
    def test_an_imagined_match_fits_the_view_and_knows_no_more(self, point: Checkpoint) -> None:
        for seat in point.match.seats:
            seen = point.match.seen_by(seat)
            dream = seen.imagine(1)
            assert dream.view(seat) == seen.view, f"What {seat} imagines is not what it sees."
            assert dream.seen_by(seat).imagine(2).state() == seen.imagine(2).state(), (
                f"What {seat} imagines depends on more than its view and the seed."
            )

    def test_a_sealed_move_shows_in_nothing_until_it_shows_in_the_view(self) -> None:
        for playout in self._playouts():
            if point := next(filter(starts_a_secret, playout.walk()), None):
                with playout.named(point.played):
                    check_secrecy(point)
            else:
                for point in playout.checkpoints():
                    with playout.named(point.played):
                        check_openness(point.match)

    def test_a_record_opens_to_the_same_game(self) -> None:
        for playout in self._playouts():
            for point in playout.walk():
                if point.played in (0, len(playout.moves) // 2, len(playout.moves)):
                    with playout.named(point.played):
                        _check_record(point)

    @_at_checkpoints
    def test_a_game_goes_on_from_a_snapshot_as_if_nothing_had_happened(
        self, point: Checkpoint
    ) -> None:
        setup, roles = point.match.setup, readers(point.match)
        events = msgspec.json.decode(msgspec.json.encode(point.events), type=list[Event])
        original = point.match.engine.copy()
        restored = setup.game.restore(setup, _through_json(original.snapshot()), events)
        assert _shown(restored, roles) == _shown(original, roles), "The snapshot lost something."
        for move in point.ahead:
            restored.check(restored.read(move))
            caused = restored.apply(restored.read(move))
            assert caused == original.apply(original.read(move)), f"{move} went otherwise."
        assert _shown(restored, roles) == _shown(original, roles), "The game went otherwise."

    def test_the_same_seed_gives_the_same_game(self) -> None:
        for first in self._playouts():
            second = Playout(self.arrange(first.variation), first.variation)
            assert (second.moves, second.events) == (first.moves, first.events), first.variation
            assert _all_of(second.end) == _all_of(first.end), first.variation

    @_at_checkpoints
    def test_thinking_ahead_changes_neither_the_game_nor_its_dice(self, point: Checkpoint) -> None:
        calm, pondered = point.match.copy(), point.match.copy()
        rng = point.rng()
        dream = pondered.seen_by(rng.choice(pondered.seats)).imagine(point.playout.variation.seed)
        for _ in point.ahead:
            if not dream.over:
                step(dream, complete(dream.seen_by(dream.awaiting[0]), {}, rng))
        assert _all_of(pondered) == _all_of(calm), "Thinking changed the game."
        _play_on(calm, point)
        _play_on(pondered, point)
        assert _all_of(pondered) == _all_of(calm), "Thinking changed the dice."

    @_at_checkpoints
    def test_every_bot_can_take_over_any_position(self, point: Checkpoint) -> None:
        match, game = point.match, point.match.setup.game
        for level in catalog.bots(game):
            for seat in set(match.awaiting) & set(match.seats):
                state = match.state()
                bot = catalog.bot_class(game, level)(seed=0)
                if hasattr(bot, "effort"):
                    bot.effort /= 1000  # A search must be legal at any budget, and this is quick.
                move = bot.choose(match.seen_by(seat))
                assert match.state() == state, f"The {level} bot changed the game."
                assert move["by"] == seat, f"The {level} bot moved for another seat."
                assert move["do"] != "resign", f"The {level} bot resigned."
                assert is_legal(match, move), f"The {level} bot chose the illegal {move}."

    def test_a_finished_game_offers_and_accepts_no_more_play(self) -> None:
        for playout in self._playouts():
            if not (match := playout.end).over:
                continue
            with playout.named(len(playout.moves)):
                for seat in movers(match):
                    offered = set(verbs(match.seen_by(seat).ask())) - set(self.after_the_end)
                    assert not offered, f"{seat} is still offered {sorted(offered)}."
                for move in playout.moves:
                    legal = is_legal(match, move) and move["do"] not in self.after_the_end
                    assert not legal, f"{move} is still legal."

    def test_every_event_is_json_and_can_be_put_into_words(self) -> None:
        for playout in self._playouts():
            words, roles = catalog.words(playout.setup.game), readers(playout.end)
            for played, (move, events) in enumerate(
                zip(playout.moves, playout.events, strict=True)
            ):
                with playout.named(played):
                    assert isinstance(words.describe(move), str)
                    for event in events:
                        assert _is_json(event.facts), f"{event} is not plain JSON."
                        words.chapter(event)
                        for role in filter(event.shown_to, roles):
                            words.tell(event, role)

    @classmethod
    @cache
    def _playouts(cls) -> list[Playout]:
        return [Playout(cls.arrange(variation), variation) for variation in cls.variations]

    def _tries(self, point: Checkpoint) -> Iterator[Json]:
        """Well-formed moves that may be legal: stale ones, other seats', and near misses."""
        rng, moves = point.rng(), point.playout.moves
        stale = rng.sample(moves, min(STALE_MOVES, len(moves)))
        yield from stale
        for move in point.ahead[:1]:
            yield from ({**move, "by": seat} for seat in movers(point.match))
            yield from neighbours(move, stale, self.free_text, rng)


def _check_standing(match: Match) -> None:
    awaiting, seats = match.awaiting, match.seats
    assert awaiting == [DICE] or set(awaiting) <= {*seats, *match.engine.officials}, awaiting
    assert set(match.winners) <= set(seats if match.over else ()), match.winners
    assert _is_json(match.state()), "The state is not plain JSON."
    for seat in awaiting:
        question = match.engine.question(seat)
        assert question, f"{seat} is awaited, but has no question."
        assert question.isascii(), f"The question {question!r} cannot go in an HTTP header."


def _check_record(point: Checkpoint) -> None:
    record = _through_json(point.match.record())
    assert record["moves"] == point.playout.moves[: point.played], "The moves were altered."
    assert ("secret" in record["dice"]) == point.match.over
    assert _all_of(crownlands.load(record)) == _all_of(point.match), "The game differs."
    if point.match.over:
        parsed = read_record(record)
        rolls = sum(move["by"] == DICE for move in record["moves"])
        assert verify(setups.reopen(parsed), parsed) == (rolls, 0)


def _refusal(match: Match, move: Any) -> str | None:
    try:
        match.play(move)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def _play_on(match: Match, point: Checkpoint) -> None:
    for move in point.ahead:
        step(match, move)


def _through_json(value: Json) -> Json:
    parsed: Json = json.loads(json.dumps(value, allow_nan=False))
    return parsed


def _is_json(value: Json) -> bool:
    try:
        return _through_json(value) == value
    except (TypeError, ValueError):
        return False


def _shown(engine: Engine[Any], roles: Sequence[str]) -> Json:
    """Everything that an engine tells, detached from it."""
    return _through_json(
        {
            "state": engine.state(),
            "snapshot": engine.snapshot(),
            "rules": engine.rules,
            "standing": [engine.awaiting, engine.winners, engine.keeps_secrets()],
            "roles": [[engine.view(role), engine.question(role)] for role in roles],
        }
    )


def _all_of(match: Match) -> tuple[Json, str]:
    return _shown(match.engine, readers(match)), json.dumps(match.record())
