"""What routes need from a request: who is asking, about which table, and with what body."""

from collections.abc import Awaitable, Callable
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from crownlands import files
from crownlands.core.errors import InvalidRecord
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json, check_depth, plain_copy, quote
from crownlands.storage.queries.devices import Browser
from crownlands.storage.rows import TableRow
from crownlands.tables.access.grants import Access, Credentials, digest, new_token
from crownlands.tables.change import Actor
from crownlands.tables.options import Options
from crownlands.tables.service import TableService
from crownlands.tables.table import Table
from crownlands.web.server.scheduling import asker_of

COOKIE = "crownlands"
COOKIE_SECONDS = 400 * 24 * 3600

FORM_VALUES = 20_000
"""Far more than any page sends. Copying all that a body may hold takes a third of a second."""

_bearer = HTTPBearer(auto_error=False, description="A token from `POST /api/tables`.")


def service_of(request: Request) -> TableService:
    service: TableService = request.state.service
    return service


def cookie_of(request: Request) -> str | None:
    """The digest of this browser's cookie."""
    cookie = request.cookies.get(COOKIE)
    return digest(cookie) if cookie else None


def browser(request: Request) -> Browser | None:
    """Who this browser is, if it has a cookie. It queries, so it belongs in a thread."""
    cookie = cookie_of(request)
    return service_of(request).store.devices.browser(cookie) if cookie else None


def visitor(request: Request) -> str | None:
    """Under whom this browser's things are kept. Linked devices have the same."""
    return found.visitor if (found := browser(request)) else None


def greet(request: Request, response: Response) -> str:
    """Give the browser its cookie, or renew it. Gives its digest."""
    cookie = request.cookies.get(COOKIE, "")
    if not (len(cookie) == len(new_token()) and cookie.isascii()):
        cookie = new_token()
    secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, cookie, COOKIE_SECONDS, httponly=True, secure=secure)
    return digest(cookie)


def address_to_charge(request: Request) -> str:
    """The address in whose share the bots that this request wakes will think."""
    return asker_of(request.scope).address


class Visit(NamedTuple):
    """A table, and what one request may do there."""

    table: Table
    access: Access
    credentials: Credentials

    def actor(self, move: Json | None = None) -> Actor:
        """The visitor as the maker of a move, or of a change that is none. Raises Forbidden."""
        return Actor(SPECTATOR if move is None else self.access.mover(move), self.credentials)


def credential(request: Request) -> tuple[bool, str]:
    """Whether the request has a token, and that or else its cookie."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return True, token.strip()
    return False, request.cookies.get(COOKIE, "")


def credentials_of(request: Request, table: Table | TableRow) -> Credentials:
    """What the request holds at a table. A bare row will do for asking who hosts it."""
    service, (is_token, secret) = service_of(request), credential(request)
    if is_token:
        return service.token_credentials(table, secret)
    options = table.options if isinstance(table, Table) else Options()
    return (
        service.browser_credentials(table, options, digest(secret)) if secret else Credentials("")
    )


def visit_to(id: str, request: Request) -> Visit:
    """Open a table for a request, or raise Unauthorized. It queries, so it belongs in a thread."""
    table = service_of(request).open(id, address_to_charge(request))
    credentials = credentials_of(request, table)
    is_token, secret = credential(request)
    key = (is_token, digest(secret))
    table.credentials.pop(key, None)
    visit = Visit(table, table.state.admit(credentials), credentials)
    # An owner can lose seats with no entry in the log, by joining from a link, and a linked
    # device by being cut off.
    if not (credentials.owner or credentials.linked):
        table.credentials[key] = credentials
    return visit


def remembered_visit(id: str, request: Request) -> Visit | None:
    """The visit as far as memory knows, with no query. A browser may since have gained more."""
    table, (is_token, secret) = service_of(request).in_memory(id), credential(request)
    if table is None or not (credentials := table.credentials.get((is_token, digest(secret)))):
        return None
    access = table.state.access(credentials)
    return None if access is None else Visit(table, access, credentials)


Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
"""Tells OpenAPI that a route takes a token."""


def _visit(id: str, request: Request, _: Bearer) -> Visit:
    return visit_to(id, request)


Visiting = Annotated[Visit, Depends(_visit)]


async def _hosted(visit: Visiting) -> Visit:
    if not visit.access.host:
        raise HTTPException(403, "Only the table’s host may do that.")
    return visit


Hosting = Annotated[Visit, Depends(_hosted)]


def body(what: str) -> Callable[[Request], Awaitable[bytes]]:
    """A dependency that reads the body, up to the limit for that kind of file."""

    async def read(request: Request) -> bytes:
        limit = files.MAX_BYTES[what]
        promised = request.headers.get("content-length", "")
        if promised.isdigit() and int(promised) > limit:
            raise HTTPException(413, files.too_large(what))
        data = bytearray()
        async for chunk in request.stream():
            data += chunk
            if len(data) > limit:
                raise HTTPException(413, files.too_large(what))
        return bytes(data)

    return read


def read_json(data: bytes) -> Json:
    given = files.parse(data, "request")
    if not isinstance(given, dict):
        raise InvalidRecord(f"The request must be a JSON object, not {quote(given)}.")
    check_depth(given, "The request")
    return given


def read_form(data: bytes, where: str = "request", most: int = FORM_VALUES) -> Json:
    """A page's request as plain data, which is safe to store and to show. Raises InvalidRecord."""
    given = read_json(data)
    check_depth(given, f"The {where}", most)
    copy: Json = plain_copy(given, where)
    return copy


read_body = body("request")
Body = Annotated[bytes, Depends(read_body)]
