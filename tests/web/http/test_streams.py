import asyncio
import json
from itertools import islice

from crownlands import catalog
from crownlands.storage import presence
from crownlands.storage.rows import Grant
from crownlands.tables import chat
from crownlands.tables.access.grants import Credentials
from crownlands.web.http.streams import Streams
from crownlands.web.routes.tab_stream import MAX_TABLES
from tests.saved_games import make_move, seated, service_at, take_back

ROLES = ("red", "blue", "green", "spectator")


def test_a_private_message_stirs_only_the_pages_of_its_two_places(tmp_path, monkeypatch):
    monkeypatch.setattr(presence, "TICK", 3600)

    async def told_before_next_version(events):
        count = 0
        while b"version" not in (event := await anext(events)):
            count += b"event: players" in event
        return count

    async def watch():
        streams = Streams(poll_every=60)
        with service_at(f"sqlite:///{tmp_path}/games.db", streams.announce) as service:
            table = seated(service, *ROLES[:3])
            service.say(table, chat.Message("Said before anyone looked", 0), "first")
            credentials = [Credentials("", (Grant("", role),)) for role in ROLES]
            pages = [
                streams.events(service, table.id, lambda _, p=p: p, page=True) for p in credentials
            ]

            async def stirred_by(message):
                """A move and its undo follow it, so whatever it causes has come by the undo."""
                service.say(table, message, message.text)
                await asyncio.sleep(0)  # For the streams to be woken.
                counts = dict.fromkeys(ROLES, 0)
                for change in (
                    lambda: make_move(table, "green", move),
                    lambda: take_back(table, "green"),
                ):
                    assert change()["outcome"] == "done"
                    for role, events in zip(ROLES, pages, strict=True):
                        counts[role] += await told_before_next_version(events)
                return [role for role in ROLES if counts[role]]

            move = {"do": "found", "province": table.setup.board.provinces[0]}
            for events in pages:
                assert await told_before_next_version(events) == 0
            assert await stirred_by(chat.Message("Psst", 0, "red", to="blue")) == ["red", "blue"]
            assert await stirred_by(chat.Message("Hail", 0, "red")) == list(ROLES)
            for events in pages:
                await events.aclose()

    asyncio.run(asyncio.wait_for(watch(), 30))


def test_a_shared_stream_tells_only_of_the_tables_that_its_visitor_may_open(server):
    own, other = server.table(), server.table()
    asked = {"table": [own.id, other.id, "nowhere"]}
    with server.http.stream("GET", "/events", params=asked, headers=own.auth("blue")) as stream:
        lines = (line for line in stream.iter_lines() if line.startswith("data:"))
        news = (json.loads(line.removeprefix("data:")) for line in lines)
        told = (each for each in news if each["kind"] != "players")
        first = {each["table"]: each["kind"] for each in islice(told, 3)}
        assert first == {own.id: "version", other.id: "ended", "nowhere": "ended"}
        for table in (other, own):
            moved = table.play("blue", "found", province=catalog.board().provinces[0])
        assert next(told) == {"table": own.id, "kind": "version", "version": moved["version"]}
    too_many = {"table": [str(n) for n in range(MAX_TABLES + 1)]}
    assert server.http.get("/events", params=too_many).status_code == 400
