"""Putting the server together."""

import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from types import FrameType

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.slow import TooSlow
from crownlands.storage.pubsub import pubsub_for
from crownlands.storage.store import Store
from crownlands.tables.errors import Damaged, Forbidden, NoSuchTable, StoreError
from crownlands.tables.service import TableService, Topic
from crownlands.web.http import openapi
from crownlands.web.http.streams import Streams
from crownlands.web.paper import routes as paper
from crownlands.web.routes import (
    advice,
    api,
    dice,
    health,
    home,
    importing,
    invitations,
    new_table,
    players,
    rulebooks,
    tab_stream,
    table_actions,
    table_pages,
)
from crownlands.web.routes.workshop import router as workshop
from crownlands.web.server import assets
from crownlands.web.server.garbage import short_pauses
from crownlands.web.server.guard import Guard, own_names
from crownlands.web.server.limits import Limits
from crownlands.web.server.scheduling import Scheduler
from crownlands.web.server.sharing import Sharing
from crownlands.web.views.rendering import page
from crownlands.workers.pool import WorkerPool
from crownlands.workshop.errors import NoSuchDesign, StaleDraft
from crownlands.workshop.runner import Runner

_STATUS: dict[type[Exception], int] = {
    InvalidRecord: 400,
    IllegalMove: 422,
    ClientDisconnect: 400,
    Forbidden: 403,
    NoSuchTable: 404,
    NoSuchDesign: 404,
    StaleDraft: 409,
    Damaged: 409,
    StoreError: 503,
    TooSlow: 503,
}


@dataclass(frozen=True)
class Settings:
    db: str
    host: str = "127.0.0.1"
    workers: int = 1
    owner_key: str | None = None
    """The digest of the key in the owner's link."""
    public_url: str | None = None
    """Where a proxy offers this server, with no slash at the end."""
    limits: dict[str, int] = field(default_factory=dict)
    """Those that differ from the defaults."""


def create_app(settings: Settings) -> FastAPI:
    pool = WorkerPool()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        streams = Streams(patience=10.0)
        pubsub = pubsub_for(settings.db, streams.announce, alone=settings.workers == 1)

        def changed(id: str, topic: Topic) -> None:
            streams.announce(id, topic)
            pubsub.ring(id, topic)

        service = TableService(Store(settings.db), changed)
        pubsub.start()
        _before_stopping(streams.close)
        _before_stopping(pool.interrupt)
        state: dict[str, object] = {"service": service, "streams": streams, "settings": settings}
        state["sharing"] = sharing = Sharing(app, state, settings.host, settings.public_url)
        state["playtests"] = playtests = Runner(service.store)
        with short_pauses():
            yield state
        await sharing.close()
        playtests.close()
        pool.close()
        service.close()
        pubsub.close()

    app = FastAPI(
        title="Crownlands",
        version=version("crownlands"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    names = own_names(settings.host, settings.public_url)
    app.add_middleware(Scheduler, pool)
    app.add_middleware(Guard, names, Limits(**settings.limits), settings.public_url)
    for router in (
        api.router,
        table_pages.router,
        tab_stream.router,
        table_actions.router,
        advice.router,
        players.router,
        invitations.router,
        dice.router,
        new_table.router,
        home.router,
        rulebooks.router,
        importing.router,
        workshop.router,
        paper.router,
        health.router,
    ):
        app.include_router(router)
    assets.mount(app)
    for kind in (*_STATUS, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    describe = app.openapi

    def describe_with_bodies() -> dict[str, object]:
        description = describe()
        description["components"].setdefault("schemas", {}).update(openapi.SCHEMAS)
        return description

    app.openapi = describe_with_bodies  # type: ignore[method-assign]
    return app


def _explain(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, detail = 400, f"{first['loc'][-1]}: {first['msg']}."
    else:
        status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
        detail = str(error)
    detail = detail.encode(errors="backslashreplace").decode()
    response: Response
    if "text/html" in request.headers.get("accept", ""):
        response = page("error.html", status, detail=detail)
    else:
        response = api.json_response({"detail": detail}, status)
    response.headers.update(headers or {})
    return response


def _before_stopping(action: Callable[[], None]) -> None:
    """uvicorn ends the lifespan only once streams have ended, so listen for its signals too."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in (signal.SIGINT, signal.SIGTERM):
        stop = signal.getsignal(number)

        def handle(number: int, frame: FrameType | None, stop: object = stop) -> None:
            action()
            if callable(stop):
                stop(number, frame)

        signal.signal(number, handle)
