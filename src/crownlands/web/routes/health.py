"""The route for whatever monitors the server."""

from fastapi import APIRouter, Request, Response

from crownlands.web.http.requests import service_of
from crownlands.web.http.responses import json_response

router = APIRouter(include_in_schema=False)


@router.api_route("/health", methods=["GET", "HEAD"])
def health(request: Request) -> Response:
    """200 if the database can be read. If not, the StoreError becomes a 503."""
    service_of(request).store.tables.count()
    return json_response({"status": "ok"})
