"""Kits, printed to real PDFs."""

from io import BytesIO
from unicodedata import normalize

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.servers import table_order

A4, LETTER = (210, 297), (216, 279)
A_FEW_KINDS = {
    "start": {"iron": 4},
    "siege": {"fortified_turns": 4},
    "buildings": {"forge": {"cost": {"stone": 3}, "turns": 3, "produces": {"iron": 1}}},
    "units": {
        "war_elephant": {"role": "troop", "cost": {"gold": 17, "iron": 2}, "attack": 9},
        "<i>ogre": {"role": "hero", "cost": {"iron": 1}, "attack": 4},
    },
}
SPILLS = """() => {
  // A font's own box may be a little taller than its line.
  const spills = (inner, outer) => inner.width && (
    Math.max(outer.left - inner.left, inner.right - outer.right) > 1 ||
    Math.max(outer.top - inner.top, inner.bottom - outer.bottom) > 3);
  const faults = [];
  for (const each of document.querySelectorAll(".face *:not(svg *)")) {
    const home = each.parentElement.closest(".chit, .edict, th, td, .matter, .face");
    if (spills(each.getBoundingClientRect(), home.getBoundingClientRect())) faults.push(each);
  }
  for (const each of document.querySelectorAll(".face, .chit bdi, .tray")) {
    if (each.scrollHeight > each.clientHeight + 2 || each.scrollWidth > each.clientWidth + 2) {
      faults.push(each);
    }
  }
  return faults.slice(0, 5).map((each) => each.outerHTML.slice(0, 200));
}"""


def open_kit(player, query, *seats, game, **order):
    made = player.page.request.post("/api/tables", data=table_order(game, seats, **order))
    assert made.ok, made.text()
    player.page.goto(f"/tables/{made.json()['id']}/paper?{query}")


def printed(player, size):
    """The pages, once it is known that each has this size and that nothing spills."""
    page = player.page
    player.settle(".fitted")
    page.emulate_media(media="print")
    assert page.evaluate(SPILLS) == []
    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    page.emulate_media(media="screen")
    boxes = [each.mediabox for each in pages]
    assert {(round(b.width * 25.4 / 72), round(b.height * 25.4 / 72)) for b in boxes} == {size}
    return pages


def has(page, *phrases):
    """A PDF keeps no reliable spaces, and joins some letters."""
    text = "".join(normalize("NFKC", page.extract_text()).casefold().split())
    return [each for each in phrases if "".join(each.casefold().split()) not in text] == []


def test_a_tables_menu_prints_its_own_rules_and_seats(player):
    player.sit("<b>Ann</b>", "W" * 40, rules=A_FEW_KINDS)
    player.press(player.button("Menu"))
    player.page.get_by_role("link", name="Paper kit").click()
    pages = printed(player, A4)

    captions = player.page.locator(".leaf").evaluate_all("all => all.map((e) => e.ariaLabel)")
    board = [f"Board, sheet {n} of 4" for n in (1, 2, 3, 4)]
    assert captions == ["Reference", *board, *["Counters"] * 2, *["Realm sheet"] * 2]
    assert len(pages) == len(captions)
    assert has(pages[0], "War Elephant 17 gold and 2 iron", "At 4, or 1", "Chris Richardson")
    assert has(pages[7], "<b>Ann</b>", "Iron")
    expect(player.page.locator(".chit.azure", has_text="<i>ogre")).to_have_count(4)


def test_regencys_reference_is_one_page_of_letter_with_a_few_added_kinds(player):
    query = "paper=letter&board=single&part=reference&part=board&part=cards"
    borders = [["<script>", "The Far Northern Marches of Old Ravensey"]]
    rules = {"colonise": A_FEW_KINDS}
    open_kit(player, query, game="regency", rules=rules, map={"borders": borders})
    pages = printed(player, LETTER)

    assert len(pages) == 1 + 1 + 4
    assert has(pages[0], "Incite 3 Diplomacy", "<i>ogre", "Richardson", "Wombat", "CC BY 4.0")
    assert has(pages[1], "<script>", "Ravensey")


def test_a_reference_with_many_kinds_runs_on_and_loses_none(player):
    names = [f"{'m' * 30}_{n}x" for n in range(10)] + [f"kind_{n}x" for n in range(10, 45)]
    units = {name: {"role": "troop", "cost": {"gold": 1}} for name in names}
    open_kit(player, "part=reference", game="colonise", rules={"units": units})
    first, last = printed(player, A4)

    expect(player.page.locator("#count")).to_have_text("Over 1 sheet.")
    text = first.extract_text() + last.extract_text()
    assert [n for n in range(45) if f"{n}x" not in text] == []
    assert has(last, "Unit Cost Effect", "Chris Richardson")


def crowded():
    """A ruleset with many of everything, and the longest names and texts."""
    long = [f"{'w' * 36}_{n:02}x" for n in range(24)]
    lands, peoples = long[:3], long[:7]
    bonus = {"to": "strength", "add": 1}
    return {
        "game": {"max_seats": 8, "teams": 2},
        "terrain": {name: {"garrison": {"warrior": 12, "archer": 2}} for name in lands},
        "factions": {name: {"text": "Proud folk. " * 41, "start": {"gold": 1}} for name in peoples},
        "bonuses": {
            name: bonus | {"when": [{"terrain": lands}, {"faction": peoples[0]}, {}][n % 3]}
            for n, name in enumerate(long)
        },
        "victory": {
            name: {"share": 90, "round": 30, "turns": 10 * n + 1, "text": "W" * 500}
            for n, name in enumerate(long[:5])
        },
    }


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
def test_nothing_spills_from_the_kit_of_a_crowded_ruleset(player, paper, size):
    parts = "&part=".join(("reference", "key", "factions", "victories", "realms"))
    rules, seats = crowded(), [letter * 40 for letter in "ABCDEFGH"]
    open_kit(player, f"paper={paper}&part={parts}", *seats, game="colonise", rules=rules)
    pages = printed(player, size)

    assert all(has(page, "Treasury", "Team", "Faction", "Richardson") for page in pages[-8:])
    assert not has(pages[-9], "Treasury")
    assert sum(has(page, "Proud folk") for page in pages) >= 2


def test_parts_and_paper_are_chosen_on_a_phone(visit):
    player = visit(width=390, height=844)
    page = player.page
    page.goto("/games/nanoregent/paper?players=2")
    with page.expect_navigation():
        page.get_by_label("Paper").select_option("Letter")

    assert len(printed(player, LETTER)) == 5
    assert not player.overflows()
    page.get_by_label("Edict cards", exact=True).first.uncheck()
    expect(page.locator("#count")).to_have_text("3 sheets.")
    assert player.serious_findings() == []
    page.evaluate("addEventListener('beforeprint', () => { window.printing = true; })")
    player.button("Print").click()
    page.wait_for_function("() => window.printing")


@pytest.mark.parametrize(
    ("game", "paper", "size"), [("nanoregent", "a4", A4), ("regency", "letter", LETTER)]
)
def test_the_open_rules_add_their_own_parts(player, game, paper, size):
    thaw = {"month": 2, "title": "<b>Thaw", "changes": [{"pool": "might", "amount": -1}]}
    rules = {
        "edicts": {"changes": 3, "pledges": 1, "max_points": 8},
        "aspects": {"world": True},
        "table": {"gm": True},
        "timeline": {"thaw": thaw},
    }
    parts = ("reference", "countries", "cards", "pledges", "world", "timeline", "events")
    query = "&".join([f"paper={paper}", *(f"part={part}" for part in parts)])
    rules = {"nanoregent": rules} if game == "regency" else rules
    open_kit(player, query, "Ann", "W" * 40, "Cy", game=game, rules=rules)
    pages = printed(player, size)
    assert len(pages) == player.page.locator(".leaf").count()
    assert has(pages[1], "Sabotage 1 point their Stat −1", "Pledges", "The world’s Aspects")
    assert has(pages[1], "Cede land") == (game == "nanoregent")
    assert has(pages[-2], "Month 2: <b>Thaw", "every country will lose 1 Might")
    expect(player.page.get_by_text("A pledge of aid")).to_have_count(6)
