"""Shares the server's time among requests, by charging each one's work to whoever asked."""

import asyncio
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from anyio.to_thread import current_default_thread_limiter
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crownlands.core.support import slow
from crownlands.web.server.guard import is_local
from crownlands.web.server.limits import client_address
from crownlands.workers.fair_queue import LOCAL, Asker, FairQueue
from crownlands.workers.pool import WorkerPool

EACH = 2
"""Requests from one address that are answered at once. Each is about a different table."""
LEASE = 2.0
"""Seconds after which a request is taken to be stuck, and holds up its asker's others no longer."""
TRICKLE = 0.05
"""Seconds for which a request keeps its turn while it waits for a part of its body."""
SWITCH = 0.0005
"""Seconds for which a busy thread keeps the interpreter from another. A move needs it dozens of
times, and would wait Python's usual 5 ms each time."""

_TABLE = re.compile("(?:/api)?/tables/([^/]+)")

Turns = FairQueue[asyncio.Future[None]]


class Scheduler:
    """Middleware that makes one asker's requests take turns, and sends slow work to the pool.

    Threads share one interpreter, so forty cheap requests at once would stall a bystander just as
    one slow request would.
    """

    def __init__(self, app: ASGIApp, pool: WorkerPool) -> None:
        self._app, self._pool = app, pool
        self._turns: Turns = FairQueue(sys.maxsize, EACH)
        sys.setswitchinterval(SWITCH)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        asker, path = asker_of(scope), scope["path"]
        # Moves from this computer come by the hundred, and are saved fastest together.
        free = path.startswith("/static/") or (asker.address == LOCAL and path.endswith("/moves"))
        turn = _Turn(self._turns, asker)
        slow.runner.set(partial(self._pool.run, asker=asker, waiting=turn.set_aside))
        if free:
            turn.end()
            return await self._app(scope, receive, send)

        async def receive_in_turn() -> Message:
            """A body that is slow to come holds up nothing."""
            trickling = asyncio.get_running_loop().call_later(TRICKLE, turn.give_way)
            try:
                message = await receive()
            finally:
                trickling.cancel()
            if message["type"] == "http.request" and not message.get("more_body"):
                await turn.begin()
            return message

        async def send_after_turn(message: Message) -> None:
            turn.end()
            await send(message)

        try:
            await turn.begin()
            return await self._app(scope, receive_in_turn, send_after_turn)
        finally:
            turn.end()


class _Turn:
    """One request's place in the queue. Only `set_aside` may be called from a thread."""

    def __init__(self, turns: Turns, asker: Asker) -> None:
        self._turns, self._asker = turns, asker
        self._loop, self._threads = asyncio.get_running_loop(), current_default_thread_limiter()
        self._lease: asyncio.TimerHandle | None = None
        self._over = False

    async def begin(self) -> None:
        if self._lease is not None or self._over:
            return
        self._turns.add(self._asker, called := self._loop.create_future())
        self._call_next()
        try:
            await asyncio.shield(called)
        except asyncio.CancelledError:
            called.add_done_callback(lambda _: self._give_back(0))
            raise
        self._lease = self._loop.call_later(LEASE, self.give_way)
        if self._over:
            self.give_way()

    def end(self) -> None:
        self._over = True
        self.give_way()

    def give_way(self) -> None:
        lease, self._lease = self._lease, None
        if lease is not None:
            lease.cancel()
            self._give_back(self._loop.time() - (lease.when() - LEASE))

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """While a request only waits, it has no turn, and its thread is not counted as in use."""
        self._loop.call_soon_threadsafe(self._pause)
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(self._resume(), self._loop).result()

    def _pause(self) -> None:
        self._threads.total_tokens += 1
        self.give_way()

    async def _resume(self) -> None:
        await self.begin()
        self._threads.total_tokens -= 1

    def _give_back(self, seconds: float) -> None:
        self._turns.finish(self._asker, seconds)
        self._call_next()

    def _call_next(self) -> None:
        while called := self._turns.take():
            called.set_result(None)


def asker_of(scope: Scope) -> Asker:
    """Who is charged for a request: its address, and the table that it is about."""
    table = _TABLE.match(scope["path"])
    return Asker(LOCAL if is_local(scope) else client_address(scope), table[1] if table else "")
