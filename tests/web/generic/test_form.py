from random import Random

import pytest

import crownlands
from crownlands.web.generic.form import MOST_FIELDS, MoveForm, as_entered


def form_of(options, entered=None):
    draft = {} if entered is None else {"n": entered}
    return MoveForm(lambda pick: {"n": pick("n", options)}, draft, ())


@pytest.mark.parametrize(
    ("options", "control", "default"),
    [
        ([True, False], "buttons", False),
        (range(3, 19), "buttons", 3),
        (range(-50, 10**30), "number", 0),
        ([f"p{n}" for n in range(2000)], "menu", "p0"),
        ([f"p{n}" for n in range(2001)], "text", "p0"),
        ([[1, 2], [3]], "buttons", [1, 2]),
    ],
)
def test_a_field_gets_a_control_that_suits_its_options(options, control, default):
    form = form_of(options)
    assert (form.fields["n"].control, form.move) == (control, {"n": default})


@pytest.mark.parametrize("typed", ["", "7", "1005", "-5", "5.0", "\u0665", "five", "5" * 5000])
def test_a_mistyped_number_makes_no_move_and_says_what_is_wanted(typed):
    form = form_of(range(0, 1001, 5), typed)
    assert (form.move, form.fields["n"].entered) == (None, typed)
    assert form.problem == "Type a whole number from 0 to 1,000, in steps of 5."


def test_a_number_that_a_browser_would_round_is_refused():
    assert form_of(range(10**30), str(2**53 - 1)).move == {"n": 2**53 - 1}
    assert "cannot send" in form_of(range(10**30), str(2**53 + 1)).problem


def test_the_steppers_stop_at_the_ends_of_a_range():
    ends = [form_of(range(0, 101, 5), typed).fields["n"] for typed in ("0", "100")]
    assert [(end.beside(-1), end.beside(1)) for end in ends] == [(None, "5"), ("95", None)]


def test_a_button_that_is_no_longer_offered_gives_way_to_the_default():
    assert form_of(["a", "b"], "gone").move == {"n": "a"}


def test_a_move_that_would_never_end_is_cut_off():
    def compose(pick):
        for n in range(10 * MOST_FIELDS):
            pick(f"more.{n}", ["yes", "no"])

    assert "Choose fewer" in MoveForm(compose, {}, ()).problem


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_a_draft_of_any_choices_gives_the_move_that_compose_does(game):
    match, rng = crownlands.new_match(game, ["red", "blue"], seed=1), Random(1)
    draft = {}

    def pick(field, options):
        chosen = rng.choice([o for o in options if o not in ("resign", "finish")])
        draft[field] = as_entered(chosen)
        return chosen

    for _ in range(80):
        draft.clear()
        seen = match.seen_by(match.awaiting[0])
        move = seen.compose(pick)
        assert MoveForm(seen.compose, draft, ["do"]).move == move
        match.play(move)
