"""Corrections, rewinds and guests, as the terminal meets them."""

from crownlands.storage.rows import Grant
from crownlands.tables.access import seating
from crownlands.tables.access.grants import Credentials
from crownlands.tables.change import Actor
from crownlands.tables.flow import rewinding
from crownlands.tables.options import SeatOrder
from tests.saved_games import as_host, make_move, take_back
from tests.terminal.rigs import moves, said, sit, table
from tests.terminal.test_colonise import facing
from tests.terminal.test_court import LIFT, RAID, ruling
from tests.terminal.test_keeping_work import PLOT, titles

AGAINST_A_GUEST = ("Ann", SeatOrder("Bob", invite=True))


def seat_late_guest(service, id, name):
    opened = service.open(id)
    assert as_host(opened, seating.claim, "guest", "Bob", name)["outcome"] == "done"
    if opened.options.gathering:
        as_host(opened, seating.begin)
    return opened


def rolls(service, id):
    return [
        entry.move["faces"] for entry in service.open(id).state.history.line if entry.by == "dice"
    ]


def test_undo_offers_a_watcher_the_correction_of_a_mistyped_die(service):
    id = facing(service, dice="watcher")
    told = said(service, id, "end", "2", "undo", "yes", "5")
    assert "The roll of 2 will be taken back" in told
    assert rolls(service, id) == [[5]]


def test_a_die_that_ended_the_game_can_be_corrected(service):
    id = ruling(service, dice="watcher", rules={"end": {"months": 1}})
    told = said(service, id, *RAID, "allow", "----", "yes", "++++", "")
    assert told.count("Correct the roll?") == 2
    assert rolls(service, id) == [[1, 1, 1, 1]]
    assert told.count("The end ─") == 1


def test_cards_that_are_taken_back_return_as_a_draft(service):
    id = ruling(service)
    sit(service, id, [LIFT, *PLOT, "seal"])
    assert take_back(service.open(id), "Ann")["outcome"] == "done"
    before, _, told = said(service, id, LIFT, "seal").partition("Only Ann may look")
    assert "Loans" not in before
    assert "these cards are a draft again" in told
    assert titles(service, id) == ["Loans"]


def test_a_guests_correction_waits_for_the_terminals_answer(service):
    id = facing(service, seats=AGAINST_A_GUEST, dice="watcher", watcher="Bob")
    opened = seat_late_guest(service, id, "Bob")
    for role, move in (("Ann", "end"), ("dice", 4), ("Bob", "end"), ("dice", 3)):
        move = {"do": "roll", "faces": [move]} if role == "dice" else {"do": move}
        assert make_move(opened, role, move)["outcome"] == "done"

    def meanwhile():
        credentials = Credentials("guest", (Grant("", "Bob", seq=opened.state.history.last),))
        step = rewinding.correction(opened, opened.state, opened.state.access(credentials)).step
        opened.write(Actor(credentials=credentials), rewinding.correct, step)
        return "end"

    assert "Do you agree to go back?" in said(service, id, "buy wood 1", meanwhile, "yes")
    assert rolls(service, id) == [[4]]
    assert [move["do"] for move in moves(service, id)] == ["end", "end"]


def test_a_guest_who_came_late_is_called_by_their_own_name(service):
    id = facing(service, seats=AGAINST_A_GUEST)
    seat_late_guest(service, id, "Zoë")
    told = said(service, id, "resign yes").partition("Province held by")[2]
    assert "Crag Zoë" in told
    assert "Zoë won the game." in told
    assert "Bob" not in told


def test_two_people_who_lose_are_told_who_won(service):
    id = table(service, "colonise", ("Ann", "Bob", SeatOrder("Cog", "easy")))
    told = said(service, id, "", "", "resign yes", "resign yes")
    assert "Cog won the game." in told
    assert "You won" not in told
