"""JSON responses and downloads."""

import msgspec
from fastapi import Response

from crownlands.tables.change import WriteResult

_STATUS = {"done": 200, "illegal": 422, "stale": 412}


def json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")


def write_response(result: WriteResult) -> Response:
    return json_response(result["body"], _STATUS[result["outcome"]])


def download(content: str | bytes, media_type: str, name: str) -> Response:
    """A file that the browser saves under this name."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)
