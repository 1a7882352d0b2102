"""NanoRegent, and Regency's court."""

from crownlands.tables.options import SeatOrder
from tests.terminal.rigs import moves, said, sit, table

LAND = {"stats": {"might": 4, "science": 2}, "territory": 2, "aspects": {"Proud": 2}}
LIFT = ""
RAID = [LIFT, "write territory bob 4 might", "Raid", "seal", LIFT, "seal"]


def ruling(service, seats=("Ann", "Bob"), **order):
    position = {"countries": {"Ann": LAND, "Bob": LAND}}
    return table(service, "nanoregent", seats, position=position, **order)


def test_a_country_is_ready_made_or_made_to_order(service):
    id = table(service, "nanoregent")
    own = ["your", "Far Isle", "9 0 0 0", "5 might 3 dip", "1 4 0", "", "Old Faith", "", "Odd", "2"]
    told = said(service, id, "", *own)
    assert "Spread exactly 8 points over Stats; you have spread 9." in told
    assert "no more Cities than Territory" in told
    ready, made = moves(service, id)
    assert ready["name"] == "Carrowmere"
    assert (made["name"], made["stats"]) == ("Far Isle", {"might": 5, "diplomacy": 3})
    assert made["aspects"] == {"Old Faith": 3, "Odd": 2}


def test_a_card_shows_its_exact_odds_and_what_it_burns(service):
    told = said(service, ruling(service), LIFT, "write", "science", "1 sci", "Schools")
    # 66, 76 and 80 of the 81 throws of four Fate dice are at least -1, -2 and -3.
    assert "Chance if unopposed: 1 point 81%, 2 points 94%, 3 points 99%." in told
    assert "Your Science would stay at 2, as the price burns what it gains." in told
    assert "It burns 1 Science. Unopposed it has a chance of 81%." in told


def test_a_forecast_names_the_city_that_goes_with_the_land(service):
    crowded = LAND | {"cities": [2, 2]}
    id = table(service, "nanoregent", position={"countries": {"Ann": LAND, "Bob": crowded}})
    card, _, defence = said(service, id, *RAID).partition("Ann revealed")
    assert "A success costs Bob a City" in card.replace("1 City", "a City")
    assert "A success costs you a City" in defence.replace("1 City", "a City")


def test_a_defender_whose_points_are_all_on_cards_answers_behind_the_curtain(service):
    id = ruling(service)
    all_in = [LIFT, "w sci 4 might, 2 sci, 2 proud, 2 territory", "All in", "seal"]
    before, _, after = said(service, id, *RAID[:4], *all_in, LIFT, "").rpartition(
        "Only Bob may look"
    )
    assert "Ann revealed Raid" in before
    assert "too few points" not in before.partition("Ann revealed Raid")[2]
    assert "You have too few points free." in after
    assert {"by": "Bob", "do": "allow"} in moves(service, id)


def test_a_card_can_be_changed_before_it_is_sealed(service):
    id = ruling(service)
    writing = ["w create bob In Debt", "1 might, 1 of bob's proud", "Loans", "w story", "", "", ""]
    changes = ["c loans text At ten in the hundred", "c loans what 1 might", "c 2 discard"]
    sit(service, id, [LIFT, *writing, *changes, "seal"])
    assert moves(service, id)[0]["edicts"] == [
        {
            "title": "Loans",
            "outcome": "create",
            "target": "Bob",
            "aspect": "In Debt",
            "points": {"might": 1, "Bob:Proud": 1},
            "text": "At ten in the hundred",
            "burn": ["might"],
        }
    ]


def test_a_point_cannot_go_on_two_cards(service):
    told = said(service, ruling(service), LIFT, "w sci 3 might", "", "w sci 2 might")
    assert "The most for Might is 1, not 2." in told


def test_both_sides_of_a_contest_see_the_odds(service):
    id = ruling(service)
    told = said(service, id, *RAID, "choose", "4 might", "withdraw")
    # With equal points and eight dice, 3,834 of 6,561 throws are a tie or better.
    assert "4 points 58%" in told.partition("Its chance against")[2]
    assert "your chance is 58%; failing burns 2 Might" in told
    assert "Raid was withdrawn" in told


def test_the_usual_defence_is_no_larger_than_it_need_be(service):
    id = ruling(service)
    sit(service, id, [LIFT, "w terr bob 2 might", "", "seal", LIFT, "seal", ""])
    # A lead of 4 leaves the attack 423 of 6,561 throws, and a lead of 3 leaves it 927.
    assert moves(service, id)[-1] == {"by": "Bob", "do": "oppose", "points": LAND["stats"]}


def test_a_watcher_types_both_sides_dice_and_the_winner_tells_the_story(service):
    id = ruling(service, dice="watcher")
    story = [LIFT, "tell", "", "We came at dawn."]
    told = said(service, id, *RAID, "choose 4 might", "press", "++++", "++++ 0000", *story)
    assert "That is 4, and the roll needs 8." in told
    assert "Raid succeeded by 4" in told
    assert service.open(id).state.match.state()["chronicle"][0]["story"] == "We came at dawn."


def test_a_game_master_sees_sealed_cards_strikes_an_aspect_and_adjusts(service):
    seats = (SeatOrder("Ann", gm=True), SeatOrder("Bob", gm=True))
    id = ruling(service, seats, rules={"table": {"gm": True}})
    first = ["w sci 1 might, 2 proud", "Schools", "seal", "cards", "seal"]
    told = said(
        service, id, *first, "step in as the game", "challenge 1", "switch gm", "adj bob sci give"
    )
    assert "Ann sealed Schools" in told
    assert "struck out Ann’s use of “Proud”" in told
    assert service.open(id).state.match.state()["countries"]["Bob"]["stats"]["science"] == 3
    assert "Only" not in told


def test_a_challenge_is_offered_only_where_it_could_strike(service):
    raid = [LIFT, "write territory bob 2 might, 2 proud", "Raid", "seal", LIFT, "seal", LIFT]
    duel = said(service, ruling(service), *raid)
    judged = said(service, ruling(service, rules={"table": {"gm": True}}), *raid)
    assert "Oppose" in duel
    assert ("Challenge an Aspect" in duel, "Challenge an Aspect" in judged) == (False, True)


def test_no_command_shows_the_next_player_a_sealed_card(service):
    id = ruling(service)
    looks = ["cards", "board", "log", "undo", "advice", "no", "?"]
    told = said(service, id, LIFT, "w sci", "", "Hidden plot", "seal", LIFT, *looks)
    assert "Hidden plot" not in told.partition("Only Bob may look")[2]
    assert len(moves(service, id)) == 1


def test_sealed_cards_can_be_rewritten_until_the_last_seal(service):
    id = ruling(service)
    rewriting = ["switch", LIFT, "change title Second thought", "seal"]
    told = said(service, id, LIFT, "w sci", "", "First", "seal", LIFT, *rewriting, LIFT, "seal")
    assert "Ann revealed Second thought" in told


def test_an_episode_ends_by_agreement(service):
    told = said(service, ruling(service), LIFT, "vote yes", "switch", LIFT, "vote yes")
    assert "The episode is over." in told


def test_a_decree_is_offered_only_its_valid_targets(service):
    names = ["Ashby", "Brook", "Crag", "Dell"]
    army = {"army": {"owner": "Bob", "units": {"warrior": 4}}}
    provinces = {"Ashby": {"owner": "Ann"}, "Brook": army, "Crag": army, "Dell": {"owner": "Bob"}}
    id = table(
        service,
        "regency",
        map={"borders": [names[n : n + 2] for n in range(3)]},
        position={
            "provinces": provinces,
            "countries": {"Ann": {"stats": {"might": 3, "science": 3}}},
        },
    )
    writing = ["write sap", "ambush", "crag", "brook", "", ""]
    told = said(service, id, LIFT, *writing, "seal", LIFT, "seal", "build farm")
    assert "> write sap It has no valid target." in told
    assert "There is no 'crag' here." in told
    assert "Ann ambushed Bob’s army in Brook, which lost a Warrior." in told
    assert "Ann began a Farm in Ashby." in told


def test_a_second_card_is_previewed_after_the_first_as_on_the_page(service):
    builder = LAND | {"territory": 0, "resources": 2}
    id = table(service, "nanoregent", position={"countries": {"Ann": builder, "Bob": LAND}})
    told = said(service, id, LIFT, "w terr nobody 2 might", "", "w cities", "", "")
    assert "It lapses unless your earlier Edict succeeds first" in told


def test_regency_offers_the_courts_that_its_page_does(service):
    id = table(service, "regency")
    told = said(service, id, "scholars")
    assert all(name in told for name in ("Envoys", "Merchants", "Captains"))
    assert moves(service, id)[0]["stats"]["science"] == 5
