"""Stories written for one title each, so that a herring fleet does not come home with timber.

The keys are lines of `titles`. `{place}` is the place that the title names; it may begin with
"the", so it never opens a sentence.
"""

SUCCEEDED = {
    "Seize {place}": "By noon the flag of {rival} was down in {place}, and that of {country} up.",
    "March on {rival}": "{country} marched for nine days, and kept all of {rival} that it crossed.",
    "Wrest {place} from {rival}": (
        "{rival} had grown fond of {place}, but {country} took it in a week."
    ),
    "Press the Old Claim to {place}": (
        "{country} came to {place} with an old deed and an army, and {rival} found both persuasive."
    ),
    "Storm the Forts of {place}": "Fort by fort, {place} fell away from {rival} to {country}.",
    "The War for {place}": "{rival} signed away {place} in a tent, with a pen lent by {country}.",
    "Cross into {rival} by Night": (
        "The beacons of {rival} burned all night, but by morning {country} held the passes."
    ),
    "Redraw the Border with {rival}": (
        "The mapmakers of {rival} were ordered to leave the border as it was. {country} moved it."
    ),
    "“Liberate” {place}": "{country} freed {place} from {rival}, and sent a bill for the service.",
    "Plunder {place}": "{country} stripped {place} to the doornails, and left {rival} the doors.",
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
    "Settle {place}": "Smoke rose from new chimneys in {place}, and {country} counted every one.",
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
    "Sink Shafts in {place}": "Under {place}, {country} struck a seam as thick as a cart.",
    "Fill the Royal Granaries": (
        "{country} had to build new barns before it could finish the harvest."
    ),
    "Fell Timber in {place}": "Timber floated from {place} to {country} in rafts a mile long.",
    "Open the Quarries of {place}": (
        "Good stone lay under the bad pastures of {place}, and {country} began to cut it."
    ),
    "Send Out the Herring Fleet": "The nets of {country} came up so full that salt ran short.",
    "Prospect {place}": "A mule kicked over a stone in {place}, and {country} had a silver mine.",
    "Drill the Levies": "The ploughboys of {country} learned to march in step, and then to stand.",
    "Cast New Cannon": "The forges of {country} glowed until every wall had its gun.",
    "Mint a Sound Coin": (
        "Merchants stopped biting the coins of {country}, and started hoarding them."
    ),
    "Chart the Heavens": "The scholars of {country} foretold an eclipse, and it came on time.",
    "Train New Envoys": (
        "The envoys of {country} learned to say no so that it sounded like a gift."
    ),
    "Convene the Estates at {place}": (
        "The estates of {country} sat for twenty days at {place}, and agreed on this: {aspect}."
    ),
    "Sweep Out the Old Court": (
        "The new chancellor had one idea, “{aspect}”, and wore {country} down until it agreed."
    ),
    "Hold a Festival at {place}": (
        "{country} danced for a week at {place}, and went home hoarse from singing “{aspect}”."
    ),
    "Teach the Old Ways in {place}": (
        "Children in {place} learned the old songs of {country}, and what “{aspect}” had cost."
    ),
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
        "The guilds of {country} vied to build the grandest float for the pageant of “{aspect}”."
    ),
    "Reward the Faithful of {place}": (
        "Offices in {country} went to those who best stood for “{aspect}”, and the rest took note."
    ),
    "Light the Bonfires on {place}": (
        "Three nights of bonfires reminded {country} why it is known by the words “{aspect}”."
    ),
}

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
