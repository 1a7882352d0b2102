"""The players' panel and the lobby, and what is done in them. These routes are internal."""

from collections.abc import Callable

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response

from crownlands.core.records.record import Seconds
from crownlands.core.schedule import Schedule
from crownlands.core.shapes import fit
from crownlands.tables import chat
from crownlands.tables.access import seating
from crownlands.tables.access.grants import new_token
from crownlands.tables.change import Change
from crownlands.tables.flow import game_master, host_actions, rewinding
from crownlands.tables.options import STAND_IN
from crownlands.web.http.requests import Visit, Visiting, credential, service_of
from crownlands.web.http.responses import json_response, write_response
from crownlands.web.http.writes import Writing
from crownlands.web.views.rendering import macros_of, page
from crownlands.web.views.table.players import TALK_SHOWN, PlayersView

router = APIRouter(prefix="/tables/{id}/players", include_in_schema=False)


class _Fields(msgspec.Struct, forbid_unknown_fields=True):
    """The body of any action, each of which reads the fields that it needs."""

    place: str = ""
    name: str = ""
    level: str = STAND_IN
    question: str | None = None
    seconds: Seconds = 0
    schedule: Schedule | None = None
    step: int = 0
    last: int = 0
    request: int = 0
    point: str = ""


class _Said(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    to: str | None = None
    by: str | None = None
    holder: int | None = None


_ACTIONS: dict[str, Callable[[Change, _Fields], None]] = {
    "claim": lambda change, f: seating.claim(change, change.access.holder, f.place, f.name),
    "leave": lambda change, f: seating.leave(change, f.place),
    "back": lambda change, f: seating.hand_over(change, f.place, None),
    "bot": lambda change, f: seating.hand_over(change, f.place, f.level),
    "offer": lambda change, f: seating.offer(change, f.place),
    "take": lambda change, f: seating.take(change, f.place),
    "begin": lambda change, f: seating.begin(change),
    "close": lambda change, f: seating.withdraw_links(change),
    "skip": lambda change, f: host_actions.skip(change, f.place, f.question),
    "go-on": lambda change, f: game_master.go_on(change, f.point),
    "timer": lambda change, f: host_actions.set_timer(change, f.seconds),
    "schedule": lambda change, f: host_actions.set_schedule(change, f.schedule),
    "rewind": lambda change, f: rewinding.rewind(change, f.step, f.last),
    "correct": lambda change, f: rewinding.correct(change, f.step),
    "agree": lambda change, f: rewinding.agree(change, f.request),
    "refuse": lambda change, f: rewinding.refuse(change, f.request),
    "adopt": lambda change, f: seating.adopt(change),
}


def lobby(request: Request, visit: Visit) -> Response | None:
    """The page for a table that has not begun, or for a guest who has yet to pick a seat."""
    players = PlayersView(request, visit)
    picking = players.may_claim and players.options.free and "watch" not in request.query_params
    if players.options.gathering or (picking and "replay" not in request.query_params):
        return page("pages/lobby.html", players=players, parts=macros_of("macros/players.html"))
    return None


@router.get("")
def read_players(request: Request, visit: Visiting, shown: str = "") -> Response:
    """The regions of the "lobby" or the "panel", whichever is `shown`, or else only the banner."""
    players, parts = PlayersView(request, visit), macros_of("macros/players.html")
    talk = macros_of("macros/talk.html")
    regions = {
        "lobby": [parts.seats, parts.invitations, parts.start_controls],
        "panel": [parts.banner, parts.seats, parts.invitations, parts.host_controls],
    }.get(shown, [parts.banner])
    html = [str(region(players)) for region in regions]
    if shown:
        html += [str(talk.talk(players.talk[-TALK_SHOWN:])), str(talk.recipients(players))]
    news = [said for said in players.talk if not said.mine]
    return json_response(
        {
            "regions": html,
            "online": players.options.online,
            "timed": bool(players.options.timer or players.options.schedule),
            "gathering": players.options.gathering,
            "seated": bool(players.access.places),
            "expires": players.hold and players.hold.overrule_in,
            "turn": players.turn,
            "messages": sum(said.sentence is None for said in news),
            "news": len(news),
            "latest": str(talk.talk_line(news[-1])) if news else "",
        }
    )


@router.post("/say")
def say(request: Request, visit: Visiting, sent: Writing) -> Response:
    said = fit(sent.body, _Said, "message")
    message = chat.compose(
        visit.table.state, visit.access, said.text, said.by, said.to, said.holder
    )
    service_of(request).say(visit.table, message, sent.key or new_token())
    return json_response({})


@router.post("/{action}")
def act(request: Request, visit: Visiting, action: str, sent: Writing) -> Response:
    if action not in _ACTIONS:
        raise HTTPException(404, "There is no such action.")
    if action in ("claim", "take") and credential(request)[0]:
        raise HTTPException(403, "A place is taken in a browser, whose cookie then holds it.")
    fields = fit(sent.body, _Fields, "request")

    def plan(change: Change) -> None:
        seating.check_allowed(change, action, fields.place)
        _ACTIONS[action](change, fields)

    return write_response(visit.table.write(visit.actor(), plan, request=sent.key))
