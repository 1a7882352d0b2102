"""The players' panel and the lobby, and what is done in them. These routes are internal."""

from collections.abc import Callable

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response

from crownlands.core.record import Seconds
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import fit
from crownlands.tables import chat
from crownlands.tables.access import seating
from crownlands.tables.access.grants import new_token
from crownlands.tables.flow import host_actions, rewinding
from crownlands.tables.options import STAND_IN
from crownlands.tables.table import Planner
from crownlands.web.http.requests import Visit, Visiting, credential, service_of
from crownlands.web.routes.api import Ordered, answered, json_response
from crownlands.web.views.players import SHOWN, Players
from crownlands.web.views.rendering import page, part

router = APIRouter(prefix="/tables/{id}/players", include_in_schema=False)


class _Asked(msgspec.Struct, forbid_unknown_fields=True):
    """Each action reads the fields that it needs."""

    place: str = ""
    name: str = ""
    level: str = STAND_IN
    question: str | None = None
    seconds: Seconds = 0
    step: int = 0
    last: int = 0
    request: int = 0


class _Said(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    to: str | None = None
    by: str | None = None
    holder: int | None = None


_ACTIONS: dict[str, Callable[[Visit, _Asked], Planner]] = {
    "claim": lambda v, a: seating.claim(v.table, v.access.holder, a.place, a.name),
    "leave": lambda v, a: seating.leave(v.table, a.place),
    "back": lambda v, a: seating.hand_over(v.table, a.place, None),
    "bot": lambda v, a: seating.hand_over(v.table, a.place, a.level),
    "offer": lambda v, a: seating.offer(v.table, a.place),
    "take": lambda v, a: seating.take(v.table, v.access, a.place),
    "begin": lambda v, a: seating.begin(v.table),
    "close": lambda v, a: seating.close_doors(v.table),
    "skip": lambda v, a: host_actions.skip(v.table, a.place, a.question),
    "timer": lambda v, a: host_actions.set_timer(v.table, a.seconds),
    "rewind": lambda v, a: rewinding.rewind(v.table, v.credentials, a.step, a.last),
    "correct": lambda v, a: rewinding.correct(v.table, v.credentials, a.step),
    "agree": lambda v, a: rewinding.agree(v.table, v.credentials, a.request),
    "refuse": lambda v, a: rewinding.refuse(v.table, v.credentials, a.request),
    "adopt": lambda v, a: seating.adopt(v.table),
}


def lobby(request: Request, visit: Visit) -> Response | None:
    """The page for a table that has not begun, or for a guest who has yet to pick a seat."""
    players = Players(request, visit)
    picking = players.may_claim and players.options.free and "watch" not in request.query_params
    if players.options.gathering or (picking and "replay" not in request.query_params):
        return page("lobby.html", players=players, parts=part("players.html"))
    return None


@router.get("")
def read_players(request: Request, visit: Visiting, shown: str = "") -> Response:
    """`shown` is "lobby" or "panel". With neither, only the banner and the alerts are wanted."""
    players, parts = Players(request, visit), part("players.html")
    regions = {
        "lobby": [parts.seats, parts.inviting, parts.starting],
        "panel": [parts.banner, parts.seats, parts.inviting, parts.running],
    }.get(shown, [parts.banner])
    html = [str(region(players)) for region in regions]
    if shown:
        html += [str(parts.talk(players.talk[-SHOWN:])), str(parts.hearers(players))]
    news = [said for said in players.talk if not said.mine]
    return json_response(
        {
            "regions": html,
            "online": players.options.online,
            "gathering": players.options.gathering,
            "seated": bool(players.access.places),
            "turn": players.turn,
            "messages": sum(said.sentence is None for said in news),
            "news": len(news),
            "latest": str(parts.said(news[-1])) if news else "",
        }
    )


@router.post("/say")
def say(request: Request, visit: Visiting, order: Ordered) -> Response:
    said = fit(order.body, _Said, "message")
    message = chat.compose(visit.table.now, visit.access, said.text, said.by, said.to, said.holder)
    service_of(request).say(visit.table, message, order.request or new_token())
    return json_response({})


@router.post("/{action}")
def act(request: Request, visit: Visiting, action: str, order: Ordered) -> Response:
    if action not in _ACTIONS:
        raise HTTPException(404, "There is no such action.")
    if action in ("claim", "take") and credential(request)[0]:
        raise HTTPException(403, "A place is taken in a browser, whose cookie then holds it.")
    asked, table = fit(order.body, _Asked, "request"), visit.table
    plan = _ACTIONS[action](visit, asked)
    return answered(
        table.change(
            SPECTATOR, seating.by(visit.credentials, action, asked.place, plan), None, order.request
        )
    )
