"""Queries about the answers that requests got, which are kept so that a repeat changes nothing."""

import json
from collections.abc import Iterable

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select

from crownlands.core.shapes import Json
from crownlands.storage.database import Queries
from crownlands.storage.queries.tokens import insert_grants
from crownlands.storage.rows import Grant, Receipt
from crownlands.storage.schema import answers, tokens

_ANSWER = select(answers.c.answer).where(
    answers.c.table_id == bindparam("id"), answers.c.request == bindparam("request")
)
_INSERT = insert(answers)


class AnswerQueries(Queries):
    """Reads and replaces answers, by their table and their request's key."""

    def get(self, id: str, request: str) -> Json | None:
        text = self._db.value(_ANSWER, id=id, request=request)
        return None if text is None else dict(json.loads(text))

    def count(self, id: str) -> int:
        return int(self._db.value(select(func.count()).where(answers.c.table_id == id)))

    def replace(self, id: str, request: str, answer: Json) -> None:
        """Overwrite an answer. An empty one deletes it."""
        with self._db.writing() as db:
            db.execute(delete(answers).filter_by(table_id=id, request=request))
            insert_answers(db, [(id, request, answer)] if answer else [])

    def forget(self, id: str, request: str, answer: Json) -> None:
        """Delete an answer, unless another has taken its place."""
        same = delete(answers).filter_by(table_id=id, request=request, answer=json.dumps(answer))
        self._db.commit(same)

    def receipt(self, request: str) -> tuple[str, Receipt] | None:
        """The id and the receipt of the table that a request made, if it made one."""
        query = (
            select(answers.c.table_id, answers.c.answer)
            .join(tokens, tokens.c.table_id == answers.c.table_id)
            .where(tokens.c.digest == _claim(request), answers.c.request == request)
        )
        found = ((id, msgspec.json.decode(text, type=Receipt)) for id, text in self._db.rows(query))
        return next(found, None)


def insert_answers(db: Connection, given: Iterable[tuple[str, str, Json]]) -> None:
    """Add answers, each after its table's id and its request's key, in one statement."""
    if rows := [
        {"table_id": id, "request": key, "answer": json.dumps(it)} for id, key, it in given
    ]:
        db.execute(_INSERT, rows)


def insert_receipt(db: Connection, id: str, request: str, receipt: Receipt) -> None:
    insert_grants(db, id, [Grant(_claim(request), role="")])
    insert_answers(db, [(id, request, msgspec.structs.asdict(receipt))])


def _claim(request: str) -> str:
    """A key that no token has. Of all keys, only the tokens' is unique across tables."""
    return f"={request[1:]}"
