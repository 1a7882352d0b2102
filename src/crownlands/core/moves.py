"""Turning a move given as a dict into a game's typed move."""

from collections.abc import Iterable
from typing import Generic, TypeVar

import msgspec

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json, plainly, quote, respell, suggest


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", gc=False):
    """Optional fields default to UNSET, so that a record repeats each move as it was given."""

    by: str


M = TypeVar("M", bound=Move)


class MoveReader(Generic[M]):
    def __init__(self, kinds: Iterable[type[M]]) -> None:
        self._kinds = {str(kind.__struct_config__.tag): kind for kind in kinds}

    def read(self, move: object) -> M:
        if not isinstance(move, dict):
            raise IllegalMove(f"A move is a table with 'by' and 'do', not {quote(move)}.")
        verb = move.get("do")
        kind = self._kinds.get(verb) if isinstance(verb, str) else None
        if kind is None:
            problem = "A move needs 'do'" if verb is None else f"There is no move {quote(verb)}"
            raise IllegalMove(f"{problem}. {suggest(verb, self._kinds)}")
        try:
            return msgspec.convert(move, kind)
        except (msgspec.ValidationError, UnicodeError) as error:
            fields = ("do", *kind.__struct_encode_fields__)
            for key in move:
                if key not in fields:
                    raise IllegalMove(
                        f"The move {quote(verb)} has no field {quote(key)}. {suggest(key, fields)}"
                    ) from None
            raise IllegalMove(f"The move {quote(verb)} is malformed: {plainly(error)}") from None

    def respell(self, move: Json) -> Json:
        """A move from a file, with the letter case of its fields mended."""
        fields = {name for kind in self._kinds.values() for name in kind.__struct_encode_fields__}
        return respell(move, {"do", *fields}, "the move")


def plain(move: Move) -> Json:
    fields: Json = msgspec.to_builtins(move)
    return {"by": move.by, **fields}
