"""An episode as OpenSpiel's searches need it: with dice as actions, copies and recall."""

from msgspec.json import encode

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.match import Match
from crownlands.core.moves import Move
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.core.support.forkable_log import ForkableLog
from crownlands.envs.draft import Draft
from crownlands.envs.episode import Episode
from crownlands.envs.spec import EnvSpec


class SearchEpisode(Episode):
    """An episode in which each die is an action, and each seat remembers what it was shown."""

    def __init__(self, spec: EnvSpec, match: Match) -> None:
        super().__init__(spec, match, spec.seats)
        self._faces: tuple[int, ...] = ()
        """The dice of this roll that have fallen."""
        self._shared = False
        self._told: ForkableLog[tuple[str, bytes, bytes]] = ForkableLog()
        """Each move's seat, and the move as that seat and as its rivals know it."""

    @property
    def choices(self) -> dict[int, object]:
        """What each legal action stands for. The dice's actions are their faces, from 0."""
        if self.seat == DICE:
            return dict(enumerate(self.match.engine.throw().faces))
        return {} if self.draft is None else self.draft.choices

    def go_on(self) -> None:
        super().go_on()
        while self.seat == DICE and len(self._faces) == self.match.engine.throw().dice:
            roll = {"by": DICE, "do": "roll", "faces": list(self._faces)}
            self.advance(self.match.engine.read(roll))
            super().go_on()

    def step(self, action: int) -> None:
        if self.seat != DICE:
            super().step(action)
            return
        faces = self.match.engine.throw().faces
        if not 0 <= action < len(faces):
            raise IllegalMove(f"The die's outcomes are 0 to {len(faces) - 1}, not {action}.")
        self._faces += (faces[action],)
        self.go_on()

    def advance(self, move: Move, *, verified: bool = False) -> list[Event]:
        if self._shared:
            self.match, self._shared = self.match.copy(), False
        events = super().advance(move, verified=verified)
        sharing, part = self.spec.shared_secrets, self._public_part(move)
        own = public = encode(move)
        if part is not None:
            shown = [(event.kind, event.facts) for event in events if event.only is None]
            own = encode({"move": move, "events": shown})
            public = encode({"move": part, "events": shown})
        self._told.append((move.by, own, public))
        if sharing is not None and part is not None:
            for seat in self.spec.seats:
                if secrets := sharing.shown_to(self.match.engine, seat):
                    self._told.append((seat, encode(secrets), b""))
        self._faces = ()
        return events

    def _public_part(self, move: Move) -> Move | Json | None:
        """What rivals learn of a move besides its events, or None if they learn all of it."""
        if (verb := move.__struct_config__.tag) in self.spec.layout.encoding.SECRET:
            return {"do": verb, "by": move.by}
        sharing = self.spec.shared_secrets
        return None if sharing is None else sharing.public_part(move)

    def copy(self) -> "SearchEpisode":
        """The two share a match until either moves."""
        twin = SearchEpisode(self.spec, self.match)
        self._shared = twin._shared = True
        twin.seat, twin.steps, twin._forced = self.seat, self.steps, self._forced
        twin._faces, twin._told = self._faces, self._told.copy()
        twin.draft = self.draft and self.draft.copy(self.match.engine)
        return twin

    def imagine(self, seat: str, seed: int) -> "SearchEpisode":
        """An episode that the seat cannot tell from this one, made only from what it knows.

        Its `steps` start again, since their number would tell how much its rivals have written.
        """
        match = self.match.seen_by(seat).imagine(seed)
        twin = SearchEpisode(self.spec, match)
        twin.seat, twin._faces = self.seat, self._faces
        for by, own, public in self._told:
            twin._told.append((by, own if by == seat else public, public))
        for rival in self.spec.seats:
            if rival != seat:
                # Its made-up secrets decide what it may do, so they belong to what it recalls.
                twin._told.append((rival, encode(match.view(rival)), b""))
        if self.draft is not None and self._sees_draft(seat):
            twin.draft = self.draft.copy(match.engine)
        elif self.draft is not None:
            twin.draft = Draft(self.spec.layout, match.engine, self.draft.seat)
            # Made-up secrets may leave the rival no choice, but the seat has not seen it move.
            twin.draft.go_on(skip=False)
        return twin

    def describe(self, seat: str | None = None) -> str:
        """What the seat sees now, as JSON; with no seat, everything."""
        view = self.match.state() if seat is None else self.match.view(seat)
        return encode({"seat": seat, "view": view, **self._under_way(seat)}).decode()

    def recall(self, seat: str) -> str:
        """All that the seat has done and been shown, with a line of JSON for each move."""
        lines = [own if by == seat else public for by, own, public in self._told]
        lines.append(encode({"seat": seat, **self._under_way(seat)}))
        return b"\n".join(filter(None, lines)).decode()

    def _sees_draft(self, seat: str | None) -> bool:
        return seat in (None, self.seat) or not self.spec.layout.encoding.SECRET

    def _under_way(self, seat: str | None) -> Json:
        if self.seat == DICE:
            return {"faces": self._faces}
        if self.draft is None or not self._sees_draft(seat):
            return {}
        return {"draft": self.draft.answers, "asked": self.draft.field}

    def __deepcopy__(self, memo: object) -> "SearchEpisode":
        return self.copy()
