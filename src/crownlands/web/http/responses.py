"""JSON responses."""

import msgspec
from fastapi import Response

from crownlands.tables.change import WriteResult

_STATUS = {"done": 200, "illegal": 422, "stale": 412}


def json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")


def write_response(result: WriteResult) -> Response:
    return json_response(result["body"], _STATUS[result["outcome"]])
