"""Turning a move given as a dict into a game's typed move."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import convert, inspect

from crownlands.core.errors import IllegalMove
from crownlands.core.rulesets import value_at
from crownlands.core.shapes import Json, in_plain_words, quote, respell, suggest


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", gc=False):
    """The base of every game's typed moves. A subclass's tag is the move's `do`.

    Optional fields default to UNSET, so that a record repeats each move as it was given.
    """

    by: str


M = TypeVar("M", bound=Move)


def keys_from(path: str, also: Sequence[str] = ()) -> msgspec.Meta:
    """Annotates a move's dict whose keys are the names that the ruleset has at a dotted path.

    `also` are further names that the game fixes. Any other key is a name that a player chose.
    """
    return msgspec.Meta(extra={"path": path, "also": also})


class MoveFromFile(dict[str, Any]):
    """A move as a person wrote it in a record, whose known keys may be in any letter case."""

    def __init__(self, move: Json, rulesets: Sequence[Json]) -> None:
        super().__init__(move)
        self.rulesets = rulesets
        """The game's own, and those of the games that it builds on."""


class MoveReader(Generic[M]):
    """Reads dicts as the given kinds of `Move`, and says what is wrong with any other."""

    def __init__(self, kinds: Iterable[type[M]]) -> None:
        self._kinds = {str(kind.__struct_config__.tag): kind for kind in kinds}

    def read(self, move: object) -> M:
        """The typed move, or IllegalMove. Keys must be exact, except in a `MoveFromFile`."""
        if type(move) is dict:
            try:
                return convert(move, self._kinds[move["do"]])
            except (KeyError, TypeError, ValueError, msgspec.ValidationError):
                pass
        return self._read_with_care(move)

    def _read_with_care(self, move: object) -> M:
        if not isinstance(move, dict):
            raise IllegalMove(f"A move is a table with 'by' and 'do', not {quote(move)}.")
        if type(move) is MoveFromFile:
            move = self.respell(move, move.rulesets)
        verb = move.get("do")
        kind = self._kinds.get(verb) if isinstance(verb, str) else None
        if kind is None:
            problem = "A move needs 'do'" if verb is None else f"There is no move {quote(verb)}"
            raise IllegalMove(f"{problem}. {suggest(verb, self._kinds)}")
        try:
            return convert(move, kind)
        except (msgspec.ValidationError, UnicodeError) as error:
            fields = ("do", *kind.__struct_encode_fields__)
            for key in move:
                if key not in fields:
                    raise IllegalMove(
                        f"The move {quote(verb)} has no field {quote(key)}. {suggest(key, fields)}"
                    ) from None
            raise IllegalMove(
                f"The move {quote(verb)} is malformed: {in_plain_words(error)}"
            ) from None

    def respell(self, move: Json, rulesets: Sequence[Json] = ()) -> Json:
        """The move, with its fields and the rulesets' names in their right letter case."""
        move = respell(move, ["do"], "the move")
        verb = move.get("do")
        kind = self._kinds.get(verb) if isinstance(verb, str) else None
        return move if kind is None else dict(_respelt(move, _shape(kind), rulesets, "the move"))


_shape = cache(inspect.type_info)


def _respelt(value: Any, shape: inspect.Type | None, rulesets: Sequence[Json], where: str) -> Any:
    match shape, value:
        case inspect.Metadata(extra={"path": path, "also": also}), dict():
            found: list[Any] = [value_at(rules, path) or () for rules in rulesets]
            return respell(value, {*also}.union(*found), where)
        case inspect.StructType(), dict():
            fields = {field.encode_name: field.type for field in shape.fields}
            mended = respell(value, fields, where)
            return {key: _respelt(mended[key], fields.get(key), rulesets, key) for key in mended}
        case inspect.ListType(), list():
            return [_respelt(item, shape.item_type, rulesets, where) for item in value]
    return value


def as_dict(move: Move) -> Json:
    """A typed move as a dict again."""
    fields: Json = msgspec.to_builtins(move)
    return {"by": move.by, **fields}
