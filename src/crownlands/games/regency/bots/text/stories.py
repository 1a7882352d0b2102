"""Titles and stories for decrees. `{country}` declared it, and `{rival}` was its target."""

# Not compiled: it holds only text.

TITLES = {
    "levy": (
        "Call Up the Men of {province}",
        "Light the Beacons of {province}",
        "A Pike for Every Hearth in {province}",
        "Muster the Militia",
    ),
    "ambush": (
        "Lie in Wait at {province}",
        "Fall on the Camp at {province}",
        "Cut the Road through {province}",
        "Strike before Dawn",
    ),
    "windfall": (
        "Call In Old Debts",
        "A Toll on Every Bridge",
        "Count the Hearths Again",
        "The Salt Tax",
        "Ask for a Loyal Gift",
        "Sell the Crown’s Offices",
    ),
    "bribe": (
        "Gold for the Captains at {province}",
        "Send Wine to the Camp at {province}",
        "Pay What {rival} Owes the Soldiers",
        "A Quiet Word with the General",
    ),
    "improve": (
        "Enlarge the {building} at {province}",
        "Send the Masters to {province}",
        "New Methods for the {building}",
        "The Royal Works",
    ),
    "sap": (
        "Dig beneath {province}",
        "Bring the Engines to {province}",
        "Turn the Stream from {province}",
        "Fire the Props",
    ),
    "annex": (
        "Buy the Oaths of {province}",
        "A Charter for {province}",
        "Take {province} under the Crown’s Wing",
        "A Profitable Marriage",
    ),
    "incite": (
        "Stir Up {province}",
        "Promise {province} Its Old Liberties",
        "Turn {province} against {rival}",
        "Whispers in the Market",
    ),
}

SUCCEEDED = {
    "levy": (
        "The beacons burned, and by morning {province} had turned its scythes into pikes.",
        "Every farm in {province} sent a son, and a few sent the better fighter, a daughter.",
        "They drilled on the green at {province} until the sergeant stopped weeping.",
    ),
    "ambush": (
        "The road through {province} narrows, and {country} waited where it does.",
        "At the next roll call in {province}, the captains of {rival} read many names twice.",
        "The sentries of {rival} heard owls all night. There are no owls in {province}.",
    ),
    "windfall": (
        "The collectors of {country} came round again, and were sorry to have been so soon missed.",
        "A clerk found a tax that nobody had ever repealed, and {country} made him a baron.",
        "The people of {country} grumbled, hid the good spoons, and paid.",
        "It was called a gift, and the treasury of {country} sent men with lists to receive it.",
        "The strongroom door of {country} had to be shut with a shoulder.",
    ),
    "bribe": (
        "The army in {province} found that its horses all needed shoeing, for about a month.",
        "Orders from {rival} reached {province} promptly, and were mislaid under a heap of coin.",
        "The captains in {province} agreed that the weather was wrong for marching.",
    ),
    "improve": (
        "The masters of {country} measured everything in {province}, and had it done properly.",
        "The old hands in {province} said that it would never work, and now deny it.",
        "Visitors to {province} are now shown the {building}, whether they wish it or not.",
    ),
    "sap": (
        "For nights the defenders of {province} heard scratching, and then they heard it stop.",
        "The miners of {country} came up black to the eyes, and {province} settled by a yard.",
        "The wells of {province} sank, and the ditch of the besiegers filled.",
    ),
    "annex": (
        "The elders of {province} weighed their freedom against the purse, which was heavy.",
        "{province} was won for {country} with a seal, a feast and not one arrow.",
        "A new banner hangs in {province}, where they are still counting the money.",
    ),
    "incite": (
        "The governor left {province} by a window, and the crowd sent for {country}.",
        "It began with the price of bread, and ended with {province} closing its gates on {rival}.",
        "{country} promised {province} everything that {rival} had, but more recently.",
    ),
}

FAILED = (
    "The order was sealed and sent, and {country} never heard that it was obeyed.",
    "It had looked so simple in the council chamber of {country}.",
    "The money of {country} was spent to the last coin, and there the matter rested.",
)
FOILED = (
    "{rival} had read the plan before the officers of {country} did.",
    "The agents of {country} reached {province}, where those of {rival} had kept them a cell.",
    "{country} had been clever about it, but {rival} had been awake.",
)
