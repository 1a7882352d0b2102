"""Titles for edicts by theme, each with the story of its success if it has one of its own.

Those stories keep a herring fleet from coming home with timber. `{rival}` is the target. No line
names a place or says what kind of land it is, since the history does. `stories` has the grammar.
"""

# Not compiled: it holds only text.

TITLES: dict[str, dict[str, str]] = {
    "invade": {
        "March on {rival}": "{country} marched for nine days, and {rival} paid for each of them.",
        "Press the Old Claim": (
            "{country} came with an old deed and an army, and {rival} found both persuasive."
        ),
        "Storm the Border Forts": "Fort by fort, the border fell away from {rival} to {country}.",
        "A Short, Glorious War": "{rival} signed the peace in a tent, with a pen from {country}.",
        "Cross into {rival} by Night": (
            "The beacons of {rival} burned all night, but by morning {country} held the roads."
        ),
        "Redraw the Border with {rival}": (
            "The mapmakers of {rival} were told to leave the border alone, so {country} moved it."
        ),
        "A War of Liberation": (
            "{country} freed the locals from {rival}, and sent them a bill for the service."
        ),
        "Unfurl the War Banner": "",
        "Teach {rival} a Lesson": "",
        "The Matter of the Boundary Stone": (
            "The stone had been moved a yard, said {country}, and moved it forty miles."
        ),
        "Let the Drums Answer": "",
        "An Ultimatum to {rival}": "{rival} had until noon to reply, and {country} came at ten.",
        "Manoeuvres near {rival}": (
            "The army of {country} was only exercising, and exercised a long way into {rival}."
        ),
        "Send In the Vanguard": "",
        "Home by Harvest": "",
        "No More Letters": "",
        "Burn the Treaty": "",
        "The Grand Campaign": "",
        "Sound the Advance": "",
        "Our Natural Frontiers": "",
        "Call In the Banners": "",
        "Steel before Ink": "",
        "A Reckoning with {rival}": "",
        "The Last Argument": "",
        "To Horse": "",
        "Ride for the Border": "",
        "War on {rival}": "",
        "Break the Truce": "",
        "Let Fortune Decide": "",
        "Restore Order in {rival}": "",
        "Pikes at Dawn": "",
        "The Die Is Cast": "",
        "An Armed Visit to {rival}": "",
        "For Crown and Acre": "",
        "Beat the Ploughshares Back": "",
    },
    "raid": {
        "Plunder the Borderlands": (
            "{country} stripped the border to the doornails, and left {rival} the doors."
        ),
        "Empty the Barns of {rival}": (
            "Riders from {country} left nothing in the barns of {rival} but the cats."
        ),
        "Waylay the Silver Convoy": (
            "A convoy set out from {rival} and was next seen unloading in {country}."
        ),
        "Demand Tribute from {rival}": (
            "{country} named a price for friendship, and {rival} paid it in grain and iron."
        ),
        "Loose the Privateers on {rival}": (
            "The privateers of {country} came home low in the water, with the cargoes of {rival}."
        ),
        "Drive Off the Herds": "The cattle went to sleep in {rival} and woke up in {country}.",
        "Collect an Old Debt": "{rival} could not recall the debt, but {country} brought carts.",
        "Ride by the Dark of the Moon": "",
        "Forage Widely": "",
        "Inspect the Caravans of {rival}": (
            "The inspectors of {country} found fault with every cargo from {rival}, and kept it."
        ),
    },
    "territory": {
        "Settle the Frontier": "Smoke rose from new chimneys, and {country} counted every one.",
        "Plant Our Banner": "The banner of {country} went up, and only the crows objected.",
        "Grant Homesteads": (
            "{country} offered forty acres to every younger child, and the roads filled."
        ),
        "Survey and Claim": (
            "The surveyors of {country} measured the land twice, and claimed the larger figure."
        ),
        "Tame the Wilds": "Taming took a thousand axes and one tax collector, all from {country}.",
        "Buy Out the Border Lords": (
            "The old lords swore that they would never sell, until {country} named a sum."
        ),
        "Send Out Pioneers": (
            "The pioneers of {country} lived through the worst, and sent for their families."
        ),
        "Dig Wells along the Road": "{country} dug the wells, and a village grew up around each.",
        "Win Over the Clans": (
            "The clans took the bread and salt of {country}, and the tax collectors too."
        ),
        "Fill In the Map": "",
        "Acres for the Veterans": (
            "{country} paid the veterans in wasteland, and they made orchards of it."
        ),
        "Pardon the Outlaws": (
            "{country} pardoned the outlaws, on condition that they bring their land with them."
        ),
        "Room to Grow": "",
        "Beyond the Last Milestone": "",
        "A Dowry of Land": "The bride brought {country} nine goats, and the ground that they ate.",
        "Follow the Shepherds": (
            "Shepherds went first, then priests, and last of all a sheriff from {country}."
        ),
        "Open the Land Office": "",
        "Wagons Outward": "",
        "A Shire for the Heir": "",
        "Wherever the Plough Will Go": "",
        "Charter a Company of Settlers": "",
        "Move the Customs House": "",
        "Land for the Landless": "",
        "Stake Out the Waste": "",
        "A Wider Horizon": "",
        "Send for the Mapmakers": "",
        "One More Province": "",
        "New Fields, New Tithes": "",
        "Lengthen the High Road": "",
        "Homes for the Second Sons": "",
        "Fence the Commons": "",
        "Over the Next Hill": "",
    },
    "resources": {
        "Sink New Shafts": "Forty fathoms down, {country} struck a seam as thick as a cart.",
        "Fill the Royal Granaries": "{country} had to build new barns to finish the harvest.",
        "Fell the Crown’s Timber": "Timber floated down to {country} in rafts a mile long.",
        "Open the Quarries": "Good stone lay under bad pasture, and {country} began to cut it.",
        "Send Out the Herring Fleet": "The nets of {country} came up so full that salt ran short.",
        "Send Out Prospectors": "A mule kicked over a stone, and {country} had a silver mine.",
        "Lay By for Lean Years": "",
        "Shear Every Sheep": "{country} had wool to the rafters, and some very cold sheep.",
        "Light the Charcoal Kilns": "",
        "Audit the Monasteries": (
            "The monks of {country} had taken a vow of poverty, and kept it in the cellar."
        ),
        "Waste Nothing": "",
        "Work the Salt Pans": "",
        "Count Every Sack": "",
        "Stoke the Furnaces": "",
        "A Second Harvest": "",
        "Dig Deeper": "",
        "Tithe the Millers": "",
        "Press the Olives": "",
        "Stock the Cellars": "",
        "Make Hay": "",
    },
    "cities": dict.fromkeys(
        (
            *("Charter a City", "Raise New Walls", "Lay the First Stone", "Summon the Masons"),
            *("A New Jewel for {country}", "A Market, a Mint and a Bell", "Peg Out the Streets"),
            *("Build for the Ages", "Seven Gates and a Tower", "Where the Roads Meet"),
            *("Town Air Makes Free", "Brick upon Brick"),
        ),
        "",
    ),
    "stat": dict.fromkeys(
        (
            *("Foster {stat}", "Endow a College of {stat}", "A Year of {stat}"),
            *("Appoint a Minister for {stat}", "A Royal Prize for {stat}", "First Things First"),
        ),
        "",
    ),
    "poach": dict.fromkeys(
        (
            *("Learn {stat} from {rival}", "Lure Away the Best Minds of {rival}"),
            *("Plant Spies in {rival}", "Shelter the Exiles of {rival}"),
            *("Outdo {rival} in {stat}", "Bribe the Clerks of {rival}"),
            *("Read the Post of {rival}", "Send Students to {rival}", "Copy {rival}, but Better"),
            *("Sincerest Flattery", "Hire Away the Masters of {rival}", "Keep Up with {rival}"),
        ),
        "",
    ),
    "create": {
        "A New Watchword: {aspect}": "",
        "Remake the Realm: {aspect}": "",
        "Turn Over a New Leaf": "",
        "The Regent’s Great Design": "",
        "Convene the Estates": (
            "The estates of {country} sat for twenty days, and agreed on this: “{aspect}”."
        ),
        "A Charter for a New Age": "",
        "Let It Be Said of Us: {aspect}": "",
        "Sweep Out the Old Court": (
            "The new chancellor had one idea, “{aspect}”, and wore {country} down with it."
        ),
        "A Change of Manners": "",
        "Begin As We Mean to Go On": "",
    },
    "increase": {
        "Honour Our Name: {aspect}": "",
        "Hold a Festival": "{country} danced all week, and grew hoarse singing “{aspect}”.",
        "Teach the Old Ways": (
            "Children learned the old songs of {country}, and the story behind “{aspect}”."
        ),
        "Now and Always: {aspect}": "",
        "Commission the Epic of {country}": (
            "The epic of {country} ran to twelve books, and each of them came to this: “{aspect}”."
        ),
        "A Royal Progress": "The court toured {country}, and heard “{aspect}” at every halt.",
        "Renew the Oath": "Every apprentice in {country} swore an oath that ended with “{aspect}”.",
        "Raise a Monument": "{country} carved “{aspect}” on a pillar, in letters a yard high.",
        "Summon the Elders": (
            "The elders of {country} were asked what should never change, and said, “{aspect}”."
        ),
        "Rally the People": "Old quarrels were set aside, and {country} had one cry: “{aspect}”.",
        "A Pageant for {country}": (
            "The guilds of {country} vied to build the best float for the pageant of “{aspect}”."
        ),
        "Reward the Faithful": (
            "Offices in {country} went to those who stood for “{aspect}”, and the rest took note."
        ),
        "Let None Forget: {aspect}": "",
        "Light the Bonfires": "Three nights of bonfires spelt out “{aspect}” across {country}.",
        "As Our Mothers Did": "",
        "Ring Every Bell": "",
        "A Day of Thanksgiving": "",
        "Play to Our Strengths": "",
        "Gild the Old Arms": "",
        "Remember Who We Are": "",
        "Strike a Medal": "",
        "Hang Out the Flags": "",
        "What We Do Best": "",
        "Crown a Poet Laureate": "",
        "The Old Songs, Louder": "",
        "Keep the Faith": "",
        "Open the Hall of Heroes": "",
        "Twice As Much: {aspect}": "",
    },
    "impose": dict.fromkeys(
        (
            *("Embargo {rival}", "Close the Roads to {rival}", "Spread Pamphlets in {rival}"),
            *("Whisper against {rival}", "Fund the Malcontents of {rival}", "Hire the Balladeers"),
            *("A Word in Every Ear", "Poison the Well of Opinion"),
        ),
        "",
    ),
    "stoke": dict.fromkeys(
        (
            *("Fan the Flames in {rival}", "More of the Same for {rival}"),
            *("Send More Agents to {rival}", "Meddle Again in {rival}"),
        ),
        "",
    ),
    "story": dict.fromkeys(
        (
            *("Proclaim a Jubilee", "Consult the Oracle", "A Royal Wedding", "Hold a Tourney"),
            "Search for the Lost Crown",
        ),
        "",
    ),
    "intrigue": dict.fromkeys(
        (
            *("Send an Embassy to {rival}", "Terms for {rival}", "A Private Understanding"),
            *("A Parley at the Border", "Wheels within Wheels", "The Chancellor’s Long Game"),
            *("A Sealed Letter to {rival}", "Move Several Pieces at Once"),
        ),
        "",
    ),
    "sabotage": {
        "Loose the Saboteurs on {rival}": "",
        "Arrange an Accident": "It was called an accident in {rival}, and a bargain in {country}.",
        "Sand in the Gears": "",
        "Forge the Orders of {rival}": (
            "Officials all over {rival} obeyed their orders exactly, as written in {country}."
        ),
        "A Careless Candle": "{rival} lost a great deal to one candle, bought in {country}.",
        "Recommend a Fool to {rival}": (
            "He came to {rival} with glowing letters from {country}, and was put in charge."
        ),
        "Cut {rival} Down to Size": "",
        "Bribe the Night Watch": "",
        "Work Best Done Quietly": "",
        "Misplace the Archives": "{rival} never found the papers. They are well kept in {country}.",
        "Loosen a Few Bolts": "",
        "Friends in Low Places": "",
        "Deny Everything": "",
        "A Worm in the Apple": "",
    },
    "steal": dict.fromkeys(
        (
            *("Steal the Thunder of {rival}", "Outshine {rival}", "Rewrite the Histories"),
            *("Buy Up the Poets", "Borrowed Plumes", "Take the Credit", "Upstage {rival}"),
            "Carry Off the Relics",
        ),
        "",
    ),
    "gift": dict.fromkeys(
        (
            *("A Gift for {rival}", "A Token of Friendship", "With Our Compliments"),
            *("Lend {rival} a Hand", "Good Neighbours", "Ask Nothing in Return"),
            *("Open the Royal Purse", "Remember a Birthday", "Bread upon the Waters"),
            *("A Caravan for {rival}", "Share Our Good Fortune", "Between Friends"),
        ),
        "",
    ),
    "cede": dict.fromkeys(
        ("Cede Land to {rival}", "A Gift of Earth and Water", "Hand Over the Keys"), ""
    ),
    "shake_off": dict.fromkeys(
        (
            *("Clear Our Name", "Put the Past behind Us", "Let Us Hear No More of It"),
            *("A Clean Slate", "Mend Our Ways", "Silence the Gossips"),
        ),
        "",
    ),
    "reform": dict.fromkeys(
        (
            *("Set the House in Order", "The Great Reform", "Reshuffle the Council"),
            *("New Brooms", "Recast the Budget", "Spend Where It Counts", "The Five-Point Plan"),
            *("A Bargain with the Estates", "Overhaul the Ministries", "Nothing Is Sacred"),
        ),
        "",
    ),
    "omen": dict.fromkeys(
        (
            *("A Sign of the Times: {aspect}", "Proclaim It to the World", "Publish an Almanac"),
            *("Read the Portents", "Send Criers to Every Court", "The Spirit of the Age"),
        ),
        "",
    ),
}

STAT_TITLES: dict[str, dict[str, str]] = {
    "might": {
        "Drill the Levies": "The ploughboys of {country} learned to march, and then to stand.",
        "Cast New Cannon": "The forges of {country} glowed until every wall had a gun.",
        "Raise a Regiment": "",
        "Double the Garrisons": "",
        "Boots for the Army": "This time {country} ordered left ones as well.",
        "Archery on Sundays": "",
        "Promote by Merit": "",
        "Breed Heavier Horses": "",
    },
    "commerce": {
        "Mint a Sound Coin": "Merchants stopped biting the coins of {country}, and hoarded them.",
        "Open a Great Fair": "",
        "Abolish the River Tolls": "",
        "Pave the High Road": "",
        "One Weight, One Measure": "A pound in {country} came to weigh a pound, to general alarm.",
        "Charter a Bank": "",
        "Welcome Foreign Merchants": "",
        "Dredge the Canals": "",
    },
    "science": {
        "Chart the Heavens": "The scholars of {country} foretold an eclipse, and it came on time.",
        "Found a School": "",
        "License the Printers": "",
        "Catalogue the Herbs": "",
        "Grind Better Lenses": "{country} looked closely at the water, and took to drinking beer.",
        "Copy Every Book": "",
        "Pension the Alchemists": "",
        "Mend the Calendar": "",
    },
    "diplomacy": {
        "Train New Envoys": "The envoys of {country} learned to make a refusal sound like a gift.",
        "Host a Congress": "",
        "Keep a Better Table": "{country} hired a new cook, and treaties followed.",
        "Reconcile the Great Houses": "",
        "Learn the Neighbours’ Tongues": "",
        "Open New Embassies": "",
        "Marry Off the Cousins": "",
        "A Swifter Post": "",
    },
}
"""For the default Stats. Any other takes the titles of the theme "stat"."""

FAILED = {
    "Press the Old Claim": "{country} had the older deed, but {rival} had the place, and kept it.",
    "Storm the Border Forts": "The ladders of {country} were a yard too short for {rival}.",
    "A Short, Glorious War": "{country} had promised a short war, and {rival} kept the promise.",
    "Cross into {rival} by Night": (
        "The army of {country} got lost in the dark, and {rival} pointed out the road home."
    ),
    "A War of Liberation": "The locals thanked {country}, and stayed with {rival}.",
    "Home by Harvest": "The army of {country} was home well before, as {rival} insisted.",
    "Teach {rival} a Lesson": "{country} set out to teach, and {rival} gave the lesson.",
    "Empty the Barns of {rival}": (
        "{rival} had moved the stores, and {country} broke into an empty barn."
    ),
    "Send Out Pioneers": "Wolves and bad maps sent the pioneers of {country} home again.",
    "Sink New Shafts": "{country} dug deep, and found water.",
    "Fill the Royal Granaries": "Blight reached the fields of {country} a week before the reapers.",
    "Send Out the Herring Fleet": "The fleet of {country} went north, and the herring went south.",
    "Send Out Prospectors": "The lode of {country} glittered, but the assayer shook her head.",
    "Commission the Epic of {country}": (
        "{country} paid a poet to praise “{aspect}”, and got a satire."
    ),
    "A Careless Candle": "It rained in {rival} that night, and {country} had paid in advance.",
}
"""The story of a failure, for the few titles that have one."""
