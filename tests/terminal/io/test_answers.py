import io

import pytest

from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.prompter import Back
from crownlands.terminal.io.screen import TextScreen
from tests.terminal.rigs import prompter_of

PLACES = [["Ash"], ["Ashby"], ["New Éire"], ["Old Town"], ["Old Well"], ["大和"]]
POOLS = {"might": "Might", "cities": "Cities", "b:x": "Bob’s Bread and Wine", "a:y": "Aspect 1"}
FOUR = dict.fromkeys(POOLS, 4)


@pytest.mark.parametrize(
    ("typed", "index", "rest"),
    [
        ("ash", 0, []),
        ("ASHB", 1, []),
        ("new eire 3", 2, ["3"]),
        ("eire", 2, []),
        ("old w farm", 4, ["farm"]),
        ("大", 5, []),
    ],
)
def test_a_name_is_known_by_its_beginning_in_any_case(typed, index, rest):
    assert answers.named(typed.split(), PLACES) == (index, rest)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("old", "could be Old Town or Old Well"), ("ashbi", "Did you mean 'Ashby'"), (".", "is no")],
)
def test_a_doubtful_name_is_explained(typed, reason):
    with pytest.raises(Mistyped, match=reason):
        answers.named([typed], PLACES)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("2 might 1 city", {"might": 2, "cities": 1}),
        ("mi 2, cit 1", {"might": 2, "cities": 1}),
        ("might", {"might": 4}),
        ("1 Might and 2 of Bob's Bread and Wine", {"might": 1, "b:x": 2}),
        ("1 bread, 1 bread", {"b:x": 2}),
        ("3 aspect 1, 0 might", {"a:y": 3}),
    ],
)
def test_amounts_are_read_as_people_write_them(typed, points):
    assert answers.amounts(typed, POOLS, FOUR) == points


@pytest.mark.parametrize(
    ("typed", "reason"), [("5 might", "most for Might is 4"), ("2", "a name with each number")]
)
def test_a_bad_amount_is_explained(typed, reason):
    with pytest.raises(Mistyped, match=reason):
        answers.amounts(typed, POOLS, FOUR)


@pytest.mark.parametrize("typed", ["+0-+", "+ 0 − +", "1, 0, -1, +1"])
def test_fate_dice_are_typed_as_signs_or_numbers(typed):
    assert answers.faces(typed, 4, (-1, 0, 1)) == [1, 0, -1, 1]


def order(prompter):
    dish = prompter.choose(
        "Dish?", [MenuItem("pie", "Pie"), MenuItem("stew", "Stew", why_not="It is off.")]
    )
    cook = prompter.choose("Cook?", [MenuItem("ann", "Ann")], obvious=True)
    return dish, cook, prompter.number("How many?", range(1, 4)), prompter.text("Note?", "none")


@pytest.mark.parametrize(
    ("lines", "count", "note"),
    [
        (["1", "2", ""], 2, "none"),
        (["p 3 well done"], 3, "well done"),
        (["pie ann all", '"back"'], 3, "back"),
        (["pie ann 2", "back", "3", "board"], 3, "board"),
        (["pie", "1", "back", "back", "pie", "", ""], 1, "none"),
    ],
)
def test_answers_come_one_at_a_time_or_together_and_can_be_taken_back(lines, count, note):
    prompter, _ = prompter_of(lines)
    assert prompter.run(lambda: order(prompter)) == ("pie", "ann", count, note)


def test_each_mistake_is_explained_and_the_question_is_asked_again():
    prompter, page = prompter_of(["", "3", "stew", "pie", "9" * 5000, "²", "1", ""])
    assert prompter.run(lambda: order(prompter))[2] == 1
    for reason in ("Type a number or a name", "Choose from 1.", "It is off.", "not '²'"):
        assert reason in page.getvalue()


def test_there_is_nothing_before_the_first_question():
    prompter, _ = prompter_of(["back"])
    with pytest.raises(Back):
        prompter.run(lambda: order(prompter))


def test_an_ascii_terminal_gets_ascii_in_straight_columns():
    page = io.TextIOWrapper(io.BytesIO(), "ascii")
    TextScreen(stream=page).table(("", ""), [["Ann’s é", "x"], ["\x9b2J", "y"]])
    assert page.buffer.getvalue() == b"  Ann's \\xe9  x\n  \\x9b2J      y\n"
