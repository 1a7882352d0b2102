"""The route for whatever watches the server."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from crownlands.storage.schema import tables
from crownlands.web.http.requests import service_of
from crownlands.web.routes.api import json_response

router = APIRouter(include_in_schema=False)


@router.api_route("/health", methods=["GET", "HEAD"])
def health(request: Request) -> Response:
    with service_of(request).store.reading() as db:
        db.scalar(select(tables.c.id).limit(1))
    return json_response({"status": "ok"})
