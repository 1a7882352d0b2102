import asyncio

from crownlands.tables import presence, talk
from crownlands.tables.access import Grant, Papers
from crownlands.web.streams import Streams
from tests.halls import hall_at, seated

ROLES = ("red", "blue", "green", "spectator")


def test_a_private_message_stirs_only_the_pages_of_its_two_places(tmp_path, monkeypatch):
    monkeypatch.setattr(presence, "TICK", 3600)

    async def told_before_next_version(events):
        count = 0
        while b"version" not in (event := await anext(events)):
            count += b"event: company" in event
        return count

    async def watch():
        streams = Streams(patience=60)
        with hall_at(f"sqlite:///{tmp_path}/games.db", streams.announce) as hall:
            table = seated(hall, *ROLES[:3])
            hall.say(table, talk.Message("Said before anyone looked", 0), "first")
            papers = [Papers("", (Grant("", role),)) for role in ROLES]
            pages = [streams.events(hall, table.id, lambda _, p=p: p, page=True) for p in papers]

            async def stirred_by(message):
                """A move and its undo follow it, so whatever it causes has come by the undo."""
                hall.say(table, message, message.text)
                await asyncio.sleep(0)  # For its bell to ring.
                counts = dict.fromkeys(ROLES, 0)
                for change in (lambda: table.submit("green", move), lambda: table.undo("green")):
                    assert change()["outcome"] == "done"
                    for role, events in zip(ROLES, pages, strict=True):
                        counts[role] += await told_before_next_version(events)
                return [role for role in ROLES if counts[role]]

            move = {"do": "found", "province": table.setup.board.provinces[0]}
            for events in pages:
                assert await told_before_next_version(events) == 0
            assert await stirred_by(talk.Message("Psst", 0, "red", to="blue")) == ["red", "blue"]
            assert await stirred_by(talk.Message("Hail", 0, "red")) == list(ROLES)
            for events in pages:
                await events.aclose()

    asyncio.run(asyncio.wait_for(watch(), 30))
