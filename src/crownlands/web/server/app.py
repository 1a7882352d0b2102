"""Puts the server together: its routes, its middleware, and what runs for as long as it does."""

import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from types import FrameType

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from crownlands.alerts.policy import Policy
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.support.slow import TooSlow
from crownlands.storage.errors import Damaged, NoSuchTable, StoreError
from crownlands.storage.pubsub import Listener, Topic
from crownlands.tables.alerts.dispatcher import Dispatcher
from crownlands.tables.errors import Forbidden, Unauthorized
from crownlands.tables.service import TableService, connected_service
from crownlands.web.http import openapi
from crownlands.web.http.responses import json_response
from crownlands.web.http.streams import Streams
from crownlands.web.paper import routes as paper
from crownlands.web.routes import (
    advice,
    alerts,
    api,
    devices,
    dice,
    game_master,
    health,
    home,
    importing,
    invitations,
    map_files,
    new_table,
    players,
    review,
    rulebooks,
    scenarios,
    tab_stream,
    table_actions,
    table_pages,
)
from crownlands.web.routes.workshop import router as workshop
from crownlands.web.server import assets
from crownlands.web.server.garbage import short_pauses
from crownlands.web.server.guard import Guard, own_names
from crownlands.web.server.limits import Limits
from crownlands.web.server.network_access import NetworkAccess
from crownlands.web.server.scheduling import Scheduler
from crownlands.web.views.rendering import page
from crownlands.web.views.table.headlines import headline
from crownlands.workers.pool import WorkerPool
from crownlands.workshop.editor import NoSuchDesign, StaleDraft
from crownlands.workshop.playtest_runner import PlaytestRunner

_STATUS: dict[type[Exception], int] = {
    InvalidRecord: 400,
    IllegalMove: 422,
    ClientDisconnect: 400,
    Unauthorized: 401,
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
    """How the server is run, as `crownlands serve` was told."""

    db: str
    host: str = "127.0.0.1"
    workers: int = 1
    owner_key: str | None = None
    """The digest of the key in the owner's link."""
    public_url: str | None = None
    """Where a proxy offers this server, with no slash at the end."""
    limits: dict[str, int] = field(default_factory=dict)
    """Those that differ from the defaults."""
    alerts: Policy = field(default_factory=Policy)


def create_app(settings: Settings) -> FastAPI:
    pool = WorkerPool()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        streams, alone = Streams(poll_every=10.0), settings.workers == 1
        _before_stopping(streams.close)
        _before_stopping(pool.interrupt)
        listeners: list[Listener] = [streams.announce]

        def announce(id: str, topic: Topic) -> None:
            for listener in listeners:
                listener(id, topic)

        with (
            connected_service(settings.db, announce, alone=alone) as service,
            closing(_dispatcher(service, settings)) as dispatcher,
            closing(pool),
            closing(PlaytestRunner(service.store)) as playtests,
            short_pauses(),
        ):
            listeners.append(dispatcher.heard)
            dispatcher.start()
            state = {"service": service, "streams": streams, "settings": settings}
            sharing = NetworkAccess(app, state, settings.host, settings.public_url)
            state |= {"sharing": sharing, "playtests": playtests, "alerts": dispatcher}
            yield state
            await sharing.close()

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
    at_a_table = (
        api,
        table_pages,
        tab_stream,
        table_actions,
        game_master,
        advice,
        players,
        invitations,
        dice,
        review,
    )
    starting = (home, devices, map_files, new_table, scenarios, importing)
    for routes in (*at_a_table, *starting, alerts, rulebooks, workshop, paper, health):
        app.include_router(routes.router)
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


def _dispatcher(service: TableService, settings: Settings) -> Dispatcher:
    return Dispatcher(service, partial(headline, service), settings.alerts, settings.public_url)


def _explain(request: Request, error: Exception) -> Response:
    """The page or the JSON that reports an error, with its status."""
    headers = None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, detail = 400, f"{first['loc'][-1]}: {first['msg']}."
    else:
        status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
        detail, headers = str(error), {"WWW-Authenticate": "Bearer"} if status == 401 else None
    detail = detail.encode(errors="backslashreplace").decode()
    response: Response
    if "text/html" in request.headers.get("accept", ""):
        stranger = isinstance(error, Unauthorized)
        response = page("pages/error.html", status, detail=detail, stranger=stranger)
    else:
        response = json_response({"detail": detail}, status)
    response.headers.update(headers or {})
    return response


def _before_stopping(action: Callable[[], None]) -> None:
    """Call `action` at the signal to stop, as uvicorn ends the lifespan only after the streams."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in (signal.SIGINT, signal.SIGTERM):
        stop = signal.getsignal(number)

        def handle(number: int, frame: FrameType | None, stop: object = stop) -> None:
            action()
            if callable(stop):
                stop(number, frame)

        signal.signal(number, handle)
