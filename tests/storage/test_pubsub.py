"""What one process hears of another's writing. Nothing here looks again by itself."""

from contextlib import closing, contextmanager

from crownlands.storage.pubsub import pubsub_for
from crownlands.storage.store import Store
from crownlands.tables import chat
from crownlands.tables.service import TableService
from tests.saved_games import WOOD, facing, make_move, service_at
from tests.servers import eventually


@contextmanager
def worker(db, **options):
    store, heard = Store(db), []
    pubsub = pubsub_for(db, lambda *news: heard.append(news), **options)
    pubsub.start()
    with closing(pubsub), closing(TableService(store, pubsub.publish)) as service:
        yield service, heard, pubsub


def hears(heard, table, topic):
    eventually(lambda: (table.id, topic) in heard)
    heard.clear()


def test_moves_talk_presence_and_deleting_reach_another_worker(db):
    with service_at(db) as earlier:
        ids = [facing(earlier).id for _ in range(2)]
    with worker(db) as (service, _, _), worker(db) as (_, heard, _):
        doomed, table = map(service.open, ids)
        service.delete(doomed.id)
        hears(heard, doomed, "game")
        make_move(table, "red", WOOD)
        hears(heard, table, "game")
        service.say(table, chat.Message("Hail", 0), "key")
        hears(heard, table, "talk")
        service.presence.hold("stream", table.id, ["red"])
        hears(heard, table, "players")
        service.presence.drop("stream")
        hears(heard, table, "players")


def test_a_lone_worker_hears_a_program_that_only_writes_to_its_file(tmp_path):
    db = f"sqlite:///{tmp_path}/games.db"
    with service_at(db) as program:
        table = facing(program)
        with worker(db, alone=True) as (service, heard, _):
            make_move(service.open(table.id), "red", WOOD)
            make_move(table, "red", WOOD)
            hears(heard, table, "game")
            program.say(table, chat.Message("Hail", 0), "key")
            hears(heard, table, "talk")


def test_a_move_is_heard_though_it_takes_the_row_number_of_a_deleted_table(tmp_path):
    db = f"sqlite:///{tmp_path}/games.db"
    with service_at(db) as program:
        table, doomed = facing(program), facing(program)
        make_move(doomed, "red", WOOD)
        with worker(db, alone=True) as (_, heard, _):
            program.delete(doomed.id)
            make_move(table, "red", WOOD)
            hears(heard, table, "game")


def test_more_changes_than_one_notification_holds_all_arrive_and_none_comes_back(postgres):
    db = postgres.new_database()
    published = {(f"{n:032}", "players") for n in range(1000)}
    with worker(db) as (_, echoes, pubsub), worker(db) as (_, heard, answering):
        for news in published:
            pubsub.publish(*news)
        eventually(lambda: set(heard) == published)
        answering.publish("last", "game")
        assert eventually(lambda: echoes) == [("last", "game")]


def test_after_a_gap_every_table_is_woken_and_notifications_go_both_ways_again(postgres):
    db = postgres.new_database()
    with worker(db) as (service, heard, pubsub):
        table = facing(service)
        with postgres.stopped():
            pubsub.publish(table.id, "game")
        eventually(lambda: {(table.id, t) for t in ("game", "players", "talk")} <= set(heard))
        with worker(db) as (other, told, _):
            service.say(table, chat.Message("Hail", 0), "key")
            hears(told, table, "talk")
            heard.clear()
            make_move(other.open(table.id), "red", WOOD)
            hears(heard, table, "game")
