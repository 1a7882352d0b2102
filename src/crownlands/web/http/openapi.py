"""The bodies of the public routes, for OpenAPI. msgspec reads them, so FastAPI cannot tell."""

from typing import Any

import msgspec

from crownlands.core.shapes import Json
from crownlands.tables.options import TableOrder

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_NUMBER = {"type": "integer"}
_OBJECT = {"type": "object"}
_QUESTION = {"type": ["string", "null"]}

_REFUSALS = {
    400: "The request is malformed.",
    401: "The token is missing, or is not one of this table's.",
    403: "The token may not do this.",
    404: "There is no such table.",
    408: "The body took too long to arrive.",
    409: "The table is damaged, and cannot be rebuilt from its moves.",
    412: "The `If-Match` question is stale.",
    413: "The body is too large.",
    422: "The move is illegal, or a draft has a value that is not among its options.",
    429: "A limit has been reached. `Retry-After` says for how many seconds.",
    503: "The database failed. Send a move again with the same `Idempotency-Key`.",
}

(_ORDER,), SCHEMAS = msgspec.json.schema_components(
    [TableOrder], ref_template="#/components/schemas/{name}"
)


def _object(**properties: object) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _content(schema: object, example: object = None) -> Json:
    return {"application/json": {"schema": schema, **({"example": example} if example else {})}}


def _route(status: int, answer: Json | None, *refusals: int, body: Json | None = None) -> Json:
    refusals += (409,) if 404 in refusals else ()
    responses: dict[int, Any] = {
        code: {"description": _REFUSALS[code], "content": _content(_object(detail=_TEXT))}
        for code in (*refusals, 403, 429, 503)
    }
    if answer is not None:
        responses[status] = {"content": _content(answer)}
    extra = body and {"requestBody": {"required": True, "content": body}}
    return {"responses": responses, "openapi_extra": extra}


CREATE = _route(
    201,
    _object(id=_TEXT, tokens={"type": "object", "additionalProperties": _TEXT}, host_token=_TEXT),
    *(400, 408, 413),
    body=_content(
        _ORDER, {"game": "colonise", "seats": [{"name": "red"}, {"name": "blue", "bot": "normal"}]}
    ),
)
READ = _route(
    200,
    _object(
        id=_TEXT,
        game=_TEXT,
        seats={"type": "array", "items": _OBJECT},
        seat=_TEXT,
        dice=_TEXT,
        dice_hash=_TEXT,
        version=_NUMBER,
        question=_QUESTION,
        deadline={"type": ["number", "null"]},
        view=_OBJECT,
    ),
    401,
    404,
)
SETUP = _route(
    200,
    _object(
        game=_TEXT,
        seats=_TEXTS,
        rules=_OBJECT,
        map={"type": ["object", "null"]},
    ),
    401,
    404,
)
_COUNTS = _object(**{"from": _NUMBER, "to": _NUMBER}) | {
    "description": "Whole numbers, with both ends included. A `step` is given if it is not 1."
}
_DRAFT = _OBJECT | {
    "description": "The answers so far, by field. A list or a table is answered an item at a time, "
    "as in `units.warrior` or `via.0`. Rules with factions add `faction` to `found`."
}
_MOVE = _object(do=_TEXT) | {
    "description": "Its other fields depend on the game and its rules. `POST /ask` gives them all, "
    "such as `faction` in `found`, and `via`, a list of the Provinces passed through, in `move`."
}
ASK = _route(
    200,
    {
        "oneOf": [
            _object(field=_TEXT, options={"oneOf": [{"type": "array"}, _COUNTS]}),
            _object(move=_MOVE),
        ]
    },
    *(400, 401, 404, 408, 413, 422),
    body=_content(_DRAFT, {"do": "buy"}),
)
MOVE = _route(
    200,
    _object(version=_NUMBER, question=_QUESTION),
    *(400, 401, 404, 408, 412, 413, 422),
    body=_content(_MOVE, {"do": "end"}),
)
MAP = _route(
    200,
    _object(map=_OBJECT, notes=_TEXTS, properties=_TEXTS, name_by={"type": ["string", "null"]}),
    *(400, 408, 413),
    body={"application/octet-stream": {"schema": _TEXT | {"format": "binary"}}},
)
EVENTS = _route(200, None, 401, 404)
RECORD = _route(200, _OBJECT, 401, 404)
