"""The server is killed again and again, while people and bots play both games."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random

import httpx

import crownlands
from crownlands.bots.random import RandomBot
from crownlands.tables.lifecycle import exporting
from tests.hosting.killing import Nursery
from tests.saved_games import service_at
from tests.servers import eventually, table_order

SEATS = ("red", "blue:normal")
PEOPLE = ("red", "green", "gm")
SHORT = {"rules": {"game": {"round_limit": 4}}, "map": "gull-rock"}
ORDERS = [
    table_order("colonise", SEATS, **SHORT),
    # The game master's token can always read the record, from which moves are chosen.
    table_order("nanoregent", SEATS, rules={"table": {"gm": True}, "end": {"months": 2}}),
    # Moves are under way here even while the other tables wait for their bots to start.
    table_order("colonise", ("red", "green"), **SHORT),
]


class Player:
    """Plays table after table, repeating each request until it is answered."""

    def __init__(self, url, order, seed):
        self.url, self.order, self.bot = url, order, RandomBot(seed)
        self.acknowledged, self.keys = {}, itertools.count()
        self.moves = self.bot_turns = self.cut_off = 0
        self.last_game, self.go = False, threading.Event()
        self.go.set()

    def run(self):
        with httpx.Client(base_url=self.url, timeout=30, trust_env=False) as self.http:
            while not self.last_game:
                self.play(self.ask("POST", "/api/tables", json=self.order).json())

    def play(self, table):
        path, tokens = f"/api/tables/{table['id']}", table["tokens"]
        made = self.acknowledged[table["id"]] = []

        def auth(role):
            return {"Authorization": f"Bearer {tokens.get(role, tokens['red'])}"}

        def ours():
            view = self.ask("GET", path, headers=auth("gm")).json()["view"]
            return view["over"] or set(PEOPLE) & set(view["awaiting"])

        by_bots = 0
        while self.go.wait() and eventually(ours, 60) is not True:
            record = self.ask("GET", f"{path}/record", headers=auth("gm")).json()
            earlier, by_bots = by_bots, sum(move["by"] == "blue" for move in record["moves"])
            self.bot_turns += by_bots > earlier
            match = crownlands.load(record)
            if role := next((role for role in PEOPLE if role in match.awaiting), None):
                move = self.bot.choose(match.seen_by(role)) | {"by": role}
                headers = auth(role) | {"Idempotency-Key": str(next(self.keys))}
                if self.ask("POST", f"{path}/moves", json=move, headers=headers).is_success:
                    made.append(move)
                    self.moves += 1

    def ask(self, method, path, **request):
        for _ in range(100):
            try:
                answer = self.http.request(method, path, **request)
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                self.cut_off += path.endswith("/moves")
            else:
                # A bot's move may come first, and make ours illegal.
                assert answer.status_code in (200, 201, 422), answer.text
                return answer
        raise AssertionError("The server never answered.")


def test_no_acknowledged_move_is_lost_or_doubled_and_bots_resume(db, tmp_path):
    kills, rng = 50 if db.startswith("sqlite") else 10, Random(1)
    with Nursery(db, tmp_path) as server, ThreadPoolExecutor() as pool:
        server.restart()
        players = [Player(server.url, order, seed) for seed, order in enumerate(ORDERS)]
        games = [pool.submit(player.run) for player in players]
        people = players[-1]

        def await_more(player, count):
            before = getattr(player, count)
            eventually(lambda: getattr(player, count) > before or any(g.done() for g in games), 60)

        try:
            for kill in range(kills):
                if kill % 5 == 4:
                    people.go.clear()
                    await_more(players[kill // 5 % 2], "bot_turns")
                people.go.set()
                await_more(people, "moves")
                time.sleep(rng.uniform(0, 0.02))
                server.restart()
        finally:
            for player in players:
                player.last_game = True
                player.go.set()
            wait(games)
        for game in games:
            game.result()

    assert kills < 50 or sum(player.cut_off for player in players) > 0
    with service_at(db) as service:
        for id, made in (each for player in players for each in player.acknowledged.items()):
            table = service.open(id)
            record = exporting.record(table, table.state)
            assert [move for move in record["moves"] if move["by"] in PEOPLE] == made
            assert crownlands.load(record).state() == table.state.match.state()
            assert table.state.match.over
