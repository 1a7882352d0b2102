"""The table on small and awkward screens: nothing that matters is covered or cut off."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from crownlands.catalog import board
from tests.games.colonise.positions import FACING

SPOKES = ["Embermarch", "Northfold", "Eastwold", "Southmere", "Westhope"]
BUILT = {"castle": 1, "farm": 2, "mine": 2, "woodcutter": 1, "library": 1}
CROWDED = {
    "map": {
        "borders": [["Hub", name] for name in SPOKES]
        + [[name, SPOKES[index - 1]] for index, name in enumerate(SPOKES)]
    },
    "position": {
        "provinces": {
            "Hub": {
                "owner": "red",
                "buildings": {"castle": 1},
                "army": {"units": {"warrior": 4, "archer": 3, "lord": 1}},
            },
            **{
                name: {"owner": "blue", "buildings": BUILT, "army": {"units": {"warrior": 2}}}
                for name in SPOKES
            },
        }
    },
}


def boxes(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


def touch(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def cut_short(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.filter(e => e.clientWidth > 1 && e.scrollWidth > e.clientWidth)"
        ".map(e => e.textContent)"
    )


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (667, 375), (844, 390), (1024, 700)])
def test_an_attack_in_a_crowd_is_chosen_and_read_without_scrolling(visit, size):
    player = visit(width=size[0], height=size[1])
    player.sit(**CROWDED)
    page = player.page
    player.province("Hub").dispatch_event("click")
    player.press("#tab-build")
    player.press("[data-kind=woodcutter]")
    player.press("#tab-army")
    markers = boxes(page, ".marker .flag")
    assert len(markers) == len(SPOKES)
    assert not any(touch(*pair) for pair in combinations(markers, 2))
    assert cut_short(page, "#controls, #controls .button, #undo .label, #stock") == []

    player.press(page.locator(".ways").get_by_role("button", name="Embermarch"))
    for part in (*page.locator(".forecast li").all(), page.locator("#confirm")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator("#orders h2").bounding_box()["height"] < 30
    assert not touch(*boxes(page, ".tip, .goal .counter"))


def test_names_out_of_sight_are_not_measured_against_the_page_behind(visit):
    player = visit(width=320, height=568)
    player.sit()
    player.keys(*["+"] * 5)
    assert player.serious_findings() == []


def test_added_resources_all_show_beside_a_long_name(visit):
    player = visit(width=1280, height=720)
    player.sit("red", "Maximiliana Wolfeschlegel", rules={"start": {"iron": 4, "amber": 3}})
    assert cut_short(player.page, "#stock") == []


def test_the_replay_fits_the_smallest_phone(visit):
    player = visit(width=320, height=568)
    player.sit(**FACING)
    player.page.goto(f"/tables/{player.id}?replay=1&step=0")
    expect(player.page.locator(".transport")).to_be_in_viewport(ratio=1)


LAND_UNDER_LEGEND = """() => {
  const { left, top, right, bottom } = document.getElementById("legend").getBoundingClientRect();
  const under = (x, y) => document.elementsFromPoint(x, y).some((each) => each.matches(".ground"));
  for (let x = left; x <= right; x += 10) for (let y = top; y <= bottom; y += 10) {
    if (under(x, y)) return true;
  }
  return false;
}"""


def test_on_a_laptop_the_legend_lies_over_sea_and_the_header_is_whole(visit):
    player = visit(width=1280, height=800)
    for name in ("narrow-sea", "gull-rock", "random:24:1"):
        seats, rules = ("Maximiliana Wolf", "Halcyon", "Linden"), {"start": {"gold": 1000}}
        provinces = {
            at: {"owner": seat} for at, seat in zip(board(name).provinces, seats, strict=False)
        }
        player.sit(*seats, map=name, rules=rules, position={"round": 12, "provinces": provinces})
        for width, height in ((1440, 900), (1280, 800)):
            player.page.set_viewport_size({"width": width, "height": height})
            player.keys("0")
            assert not player.page.evaluate(LAND_UNDER_LEGEND)
            assert cut_short(player.page, "#where, #where b, #stock") == []
