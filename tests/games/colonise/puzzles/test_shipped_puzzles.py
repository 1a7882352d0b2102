import pytest

import crownlands
from crownlands import catalog
from crownlands.catalog import named_bots, scenarios
from crownlands.core.moves import as_dict
from crownlands.games.colonise import GAME
from crownlands.games.colonise.puzzles import wording
from crownlands.games.colonise.puzzles.analysis import GRADES, analyse
from crownlands.games.colonise.puzzles.attempt import judge
from crownlands.games.colonise.puzzles.miner import dullness
from crownlands.games.colonise.puzzles.prover import Prover
from crownlands.web.views.opponents import opponents

PUZZLES = [each for each in scenarios.shipped() if each.kind == "puzzles"]


@pytest.mark.slow
def test_each_is_proved_and_is_as_its_words_say():
    difficulties = []
    for puzzle in PUZZLES:
        match = crownlands.load(scenarios.record(puzzle.name))
        state, scenario = match.engine.field, match.setup.scenario
        # Half a table's limit, so that the defender and the page never run short.
        prover = Prover(state, Prover.at_table(state).limit // 2)
        found = analyse(prover, state)
        assert found.ways, puzzle.name
        assert found.traps, puzzle.name
        assert dullness(prover, state) is None, puzzle.name
        assert puzzle.summary.lower() == f"{found.grade} · {wording.goal(state)}".lower()
        assert wording.goal(state).lower() in scenario.briefing.lower()
        assert wording.conditions(state) in scenario.briefing
        dice = "brings Plague" if state.rules.problems else "is quiet"
        assert f"Every roll {dice}," in scenario.briefing
        assert scenario.par == found.turns + 1
        difficulties.append(found.difficulty)
    assert difficulties == sorted(difficulties)
    assert len({puzzle.title for puzzle in PUZZLES}) == len(PUZZLES) >= 30
    assert {puzzle.summary.split()[0].lower() for puzzle in PUZZLES} == set(GRADES)


def test_the_defender_beats_every_wrong_first_turn_with_the_reply_that_is_shown():
    record = scenarios.record("second-time-lucky")
    start = crownlands.load(record).engine.field
    prover = Prover(start, 20_000)
    replies = set()
    for turn in prover.turns(start):
        match = crownlands.load(record)
        for move in [*map(as_dict, turn.line), {"by": "Rowan", "do": "end"}]:
            match.play(move)
        match.roll()
        attempt = judge(start, match.record()["moves"])
        assert (attempt.beaten_by is None) == prover.wins(turn.after)
        if attempt.beaten_by is not None:
            played = []
            while match.awaiting == ["Halcyon"]:
                played.append(
                    crownlands.bot("colonise", "defender").choose(match.seen_by("Halcyon"))
                )
                match.play(played[-1])
            assert played[:-1] == list(map(as_dict, attempt.beaten_by))
            assert not prover.wins(match.engine.field)
            match.roll()
            assert judge(start, match.record()["moves"]) == attempt
            replies.add(wording.orders(attempt.beaten_by))
    assert len(replies) > 1


def test_no_menu_offers_the_defender():
    assert "defender" in catalog.bots(GAME)
    assert "defender" not in [*named_bots.names(GAME), *(each.name for each in opponents(GAME))]
