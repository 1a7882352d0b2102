"""Titles for edicts by theme, each with the story of its success if it has one of its own.

Those stories keep a herring fleet from coming home with timber. `{rival}` is the target. `{place}`
may begin with "the", so it never opens a sentence.
"""

# Not compiled: it holds only text.

PLACES = (
    *("the Amber Coast", "the Salt Marches", "Heron Vale", "the Grey Fells", "Larkmoor"),
    *("the Reed Delta", "Thornwater", "the Red Downs", "Candle Bay", "the Barley Plain"),
    *("Wolf Pass", "the Sunken Shore", "Elder Heath", "the Twin Fords", "Cape Sorrow"),
    *("the Copper Hills", "Mistle Wood", "the Long Meadows", "Otter Sound", "the High Tarns"),
)

TITLES: dict[str, dict[str, str]] = {
    "invade": {
        "Seize {place}": (
            "By noon the flag of {rival} was down in {place}, and that of {country} up."
        ),
        "March on {rival}": (
            "{country} marched for nine days, and kept all of {rival} that it crossed."
        ),
        "Wrest {place} from {rival}": (
            "{rival} had grown fond of {place}, but {country} took it in a week."
        ),
        "Press the Old Claim to {place}": (
            "{country} came to {place} with an old deed and an army, and"
            " {rival} found both persuasive."
        ),
        "Storm the Forts of {place}": "Fort by fort, {place} fell away from {rival} to {country}.",
        "The War for {place}": (
            "{rival} signed away {place} in a tent, with a pen lent by {country}."
        ),
        "Cross into {rival} by Night": (
            "The beacons of {rival} burned all night, but by morning {country} held the passes."
        ),
        "Redraw the Border with {rival}": (
            "The mapmakers of {rival} were ordered to leave the border"
            " as it was. {country} moved it."
        ),
        "“Liberate” {place}": (
            "{country} freed {place} from {rival}, and sent a bill for the service."
        ),
    },
    "raid": {
        "Plunder {place}": (
            "{country} stripped {place} to the doornails, and left {rival} the doors."
        ),
        "Empty the Barns of {rival}": (
            "Riders from {country} left nothing in the barns of {rival} but the cats."
        ),
        "Waylay the Silver Convoy": (
            "A convoy sailed from {rival} and was next seen unloading in {country}."
        ),
        "Demand Tribute from {rival}": (
            "{country} named a price for its friendship, and {rival} paid it in grain and iron."
        ),
        "Loose the Privateers on {rival}": (
            "The privateers of {country} came home low in the water, with the cargoes of {rival}."
        ),
        "Drive Off the Herds of {place}": (
            "The cattle of {place} went to sleep in {rival} and woke up in {country}."
        ),
    },
    "territory": {
        "Settle {place}": (
            "Smoke rose from new chimneys in {place}, and {country} counted every one."
        ),
        "Drain the Fens of {place}": (
            "The dykes held in {place}, and {country} ploughed where it used to fish."
        ),
        "Plant Our Banner on {place}": (
            "The banner of {country} went up over {place}, and only the crows objected."
        ),
        "Grant Homesteads in {place}": (
            "{country} offered forty acres of {place} to every younger child, and the roads filled."
        ),
        "Survey and Claim {place}": (
            "The surveyors of {country} measured {place} twice, and claimed the larger figure."
        ),
        "Clear the Wilds beyond {place}": (
            "Axes rang beyond {place}, until the forest had given {country} a new shire."
        ),
        "Buy {place} from Its Lords": (
            "The lords of {place} swore that they would never sell, until {country} named a sum."
        ),
        "Send Pioneers to {place}": (
            "The pioneers of {country} wintered in {place}, and in spring sent for their families."
        ),
        "Push the Frontier to {place}": (
            "{country} dug wells along the road to {place}, and villages grew up around each."
        ),
        "Bring {place} under the Crown": (
            "The clans of {place} took the bread and salt of {country}, and its tax collectors too."
        ),
    },
    "resources": {
        "Sink Shafts in {place}": "Under {place}, {country} struck a seam as thick as a cart.",
        "Fill the Royal Granaries": (
            "{country} had to build new barns before it could finish the harvest."
        ),
        "Fell Timber in {place}": "Timber floated from {place} to {country} in rafts a mile long.",
        "Open the Quarries of {place}": (
            "Good stone lay under the bad pastures of {place}, and {country} began to cut it."
        ),
        "Send Out the Herring Fleet": "The nets of {country} came up so full that salt ran short.",
        "Prospect {place}": (
            "A mule kicked over a stone in {place}, and {country} had a silver mine."
        ),
    },
    "cities": {
        "Charter a City in {place}": "",
        "Raise Walls at {place}": "",
        "Lay the First Stone": "",
        "A Second Capital for {country}": "",
        "Found a Market City at {place}": "",
    },
    "stat": {
        "Foster {stat}": "",
        "Endow a College of {stat}": "",
        "A Year of {stat}": "",
        "Appoint a Minister for {stat}": "",
        "Bring {stat} to {place}": "",
    },
    "poach": {
        "Learn {stat} from {rival}": "",
        "Lure Away the Best Minds of {rival}": "",
        "Plant Spies in {rival}": "",
        "Shelter the Exiles of {rival}": "",
        "Outdo {rival} in {stat}": "",
        "Bribe the Clerks of {place}": "",
    },
    "create": {
        "A New Watchword: {aspect}": "",
        "Remake the Realm: {aspect}": "",
        "The Reforms of {place}": "",
        "Turn Over a New Leaf": "",
        "The Regent’s Great Design": "",
        "Convene the Estates at {place}": (
            "The estates of {country} sat for twenty days at {place}, and agreed on this: {aspect}."
        ),
        "A Charter for a New Age": "",
        "Let It Be Said of Us: {aspect}": "",
        "Sweep Out the Old Court": (
            "The new chancellor had one idea, “{aspect}”, and wore {country} down until it agreed."
        ),
    },
    "increase": {
        "Honour Our Name: {aspect}": "",
        "Hold a Festival at {place}": (
            "{country} danced for a week at {place}, and went home hoarse from singing “{aspect}”."
        ),
        "Teach the Old Ways in {place}": (
            "Children in {place} learned the old songs of {country}, and what “{aspect}” had cost."
        ),
        "{aspect}, Now and Always": "",
        "Commission the Epic of {country}": (
            "The epic of {country} ran to twelve books, and each of them came to this: {aspect}."
        ),
        "A Royal Progress through {place}": (
            "The regent rode through {place}, and left {country} surer of its name: {aspect}."
        ),
        "Renew the Oath of {place}": (
            "Every apprentice in {place} now swears to {country} an oath that ends with “{aspect}”."
        ),
        "Raise a Monument at {place}": (
            "{country} set up a pillar at {place}, with “{aspect}” on it in letters a yard high."
        ),
        "Summon the Elders to {place}": (
            "The elders of {country} were asked what should never change, and said, “{aspect}.”"
        ),
        "Rally the People of {place}": (
            "Old quarrels were set aside in {place}, and {country} had one cry: {aspect}."
        ),
        "A Pageant for {country}": (
            "The guilds of {country} vied to build the grandest float"
            " for the pageant of “{aspect}”."
        ),
        "Reward the Faithful of {place}": (
            "Offices in {country} went to those who best stood for"
            " “{aspect}”, and the rest took note."
        ),
        "Let None Forget: {aspect}": "",
        "Light the Bonfires on {place}": (
            "Three nights of bonfires reminded {country} why it is known by the words “{aspect}”."
        ),
    },
    "impose": {
        "Embargo {rival}": "",
        "Close the Roads to {rival}": "",
        "Spread Pamphlets in {rival}": "",
        "Blockade {place}": "",
        "Whisper against {rival}": "",
        "Fund the Malcontents of {rival}": "",
    },
    "stoke": {
        "Fan the Flames in {rival}": "",
        "Keep {rival} As It Is: {aspect}": "",
        "Send More Agents to {place}": "",
        "Meddle Again in {rival}": "",
    },
    "story": {
        "Proclaim a Jubilee": "",
        "Seek the Oracle of {place}": "",
        "A Royal Wedding": "",
        "Hold a Tourney at {place}": "",
        "Search for the Lost Crown": "",
    },
    "sabotage": {"Loose the Saboteurs on {rival}": "", "An Accident in {rival}": ""},
    "gift": {"A Gift for {rival}": "", "A Token of Friendship": ""},
    "shake": {"Clear Our Name": "", "Put the Past behind Us": ""},
    "reform": {"Set the House in Order": "", "The Great Reform": ""},
    "omen": {"A Sign of the Times: {aspect}": "", "Proclaim It to the World": ""},
    "intrigue": {
        "Send an Embassy to {rival}": "",
        "Demand an Apology from {rival}": "",
        "Propose a Match with {rival}": "",
        "A Parley at {place}": "",
    },
}

STAT_TITLES: dict[str, dict[str, str]] = {
    "might": {
        "Drill the Levies": (
            "The ploughboys of {country} learned to march in step, and then to stand."
        ),
        "Garrison {place}": "",
        "Cast New Cannon": "The forges of {country} glowed until every wall had its gun.",
        "Raise a Regiment in {place}": "",
    },
    "commerce": {
        "Mint a Sound Coin": (
            "Merchants stopped biting the coins of {country}, and started hoarding them."
        ),
        "Open a Fair at {place}": "",
        "Abolish the River Tolls": "",
        "Build a Road to {place}": "",
    },
    "science": {
        "Chart the Heavens": "The scholars of {country} foretold an eclipse, and it came on time.",
        "Found a School at {place}": "",
        "License the Printers": "",
        "Catalogue the Herbs of {place}": "",
    },
    "diplomacy": {
        "Train New Envoys": (
            "The envoys of {country} learned to say no so that it sounded like a gift."
        ),
        "Host a Congress at {place}": "",
        "Send Gifts Abroad": "",
        "Make Peace among the Lords of {place}": "",
    },
}
"""For the default Stats. Any other takes the titles of the theme "stat"."""

FAILED = {
    "Press the Old Claim to {place}": (
        "{country} had the older deed to {place}, but {rival} had the place itself, and kept it."
    ),
    "Storm the Forts of {place}": (
        "The ladders of {country} were a yard too short, and {rival} still holds {place}."
    ),
    "The War for {place}": "{country} was promised a short war, and {rival} kept the promise.",
    "Cross into {rival} by Night": (
        "The army of {country} lost its way in the dark, and {rival} showed it the road home."
    ),
    "“Liberate” {place}": "The people of {place} thanked {country}, and stayed with {rival}.",
    "Empty the Barns of {rival}": (
        "{rival} had moved its stores, and {country} broke into an empty barn."
    ),
    "Drain the Fens of {place}": "{country} pumped {place} dry, and the first rain filled it.",
    "Send Pioneers to {place}": "Wolves and bad maps sent the pioneers of {country} home again.",
    "Sink Shafts in {place}": "{country} dug deep in {place}, and found water.",
    "Fill the Royal Granaries": "Blight reached the fields of {country} a week before the reapers.",
    "Send Out the Herring Fleet": "The fleet of {country} went north, and the herring went south.",
    "Prospect {place}": "The great lode of {country} glittered, but the assayer shook her head.",
    "Commission the Epic of {country}": (
        "{country} paid a poet to praise “{aspect}”, and got a satire."
    ),
}
"""The story of a failure, for the few titles that have one."""
