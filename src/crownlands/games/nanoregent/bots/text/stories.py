"""Sentences for the chronicle. `{country}` declared the edict, and `{rival}` was its defender.

An entry does not say whether the defender opposed, so no line depends on a battle being fought.
These lines must suit any title of their theme; one that suits a single title belongs in `titles`.
"""

# Not compiled: it holds only text.

SUCCEEDED = {
    "invade": (
        "Farmers who had sown for {rival} brought in the harvest for {country}.",
        "While the court of {rival} was still arguing, {country} was appointing a governor.",
        "{country} called it a homecoming. In {rival} they use another word.",
        "A long column of carts left for the heart of {rival}, and {country} took the empty farms.",
        "The keys of three towns were carried to {country} on a cushion sewn in {rival}.",
        "Winter froze the marsh that had always guarded {rival}, and {country} walked across.",
        "The border lords of {rival} counted the campfires of {country}, and changed their oaths.",
        "A miller showed {country} the path behind the watchtowers, and it cost {rival} a valley.",
        "The milestones were recut to give the distance to {country} instead of {rival}.",
        "A slight at a wedding was all the cause {country} needed, and {rival} paid in acres.",
        "The garrison had not been paid since spring, and {country} outbid {rival} for the fort.",
    ),
    "raid": (
        "The wagons of {country} went out empty and came back from {rival} groaning.",
        "{rival} had stored up a good year, and {country} enjoyed it.",
        "The stewards of {rival} counted their stores twice, and {country} had the difference.",
        "Everything that {country} sells this season bears the mark of {rival}.",
        "{rival} will have a lean winter, and {country} a fat one.",
    ),
    "territory": (
        "Settlers from {country} followed the surveyors, and smoke rose where none had before.",
        "A blank corner of the map was coloured in, and the colour was that of {country}.",
        "Shepherds went first, then priests, then a sheriff: the uplands now answer to {country}.",
        "{country} paid its veterans in wasteland, and they made orchards of it.",
        "The royal atlas of {country} needed another page.",
        "The new shire has one road and one inn, and {country} is very proud of both.",
        "The boundary stones of {country} were carried a day’s ride outward.",
        "It is mostly thistles, but they are now the thistles of {country}.",
        "{country} pardoned its outlaws, on condition that they bring their valley with them.",
    ),
    "resources": (
        "The carts came in so laden that {country} had to mend its roads.",
        "The storekeepers of {country} ran out of shelves, and then out of ledgers.",
        "It was hard work and dull, and it left {country} a good deal richer.",
        "{country} laid by enough to make its neighbours thoughtful.",
        "For once the yield was larger than the ministers of {country} had promised.",
    ),
    "cities": (
        "Where there had been a ferry and an inn, {country} raised walls, a market and a bell.",
        "The masons of {country} hung the last gate, and the first pickpocket walked through it.",
        "{country} sealed a charter, and streets ran out across the fields.",
        "A new city lit its lamps, and at once thought itself the finest in {country}.",
        "Guilds were quarrelling over the best corners before {country} had roofed its new city.",
    ),
    "stat": (
        "{country} spent patiently on its {stat}, and it began to show.",
        "A stern new minister swept the idlers out, and {stat} prospered in {country}.",
        "The young of {country} took up {stat} as their parents had taken up dancing.",
        "A prize was offered for advances in {stat}, and {country} had to award it twice.",
    ),
    "poach": (
        "What {rival} knew of {stat}, {country} now knows too.",
        "{country} paid better, and the ablest servants of {rival} packed their books.",
        "A quiet guest left {rival} with a full notebook, and {country} gained in {stat}.",
        "{rival} banished a troublemaker, who taught {country} a great deal about {stat}.",
        "{country} studied the mistakes of {rival} closely, and profited by each.",
        "Envy of {rival} did more for {stat} in {country} than any decree had done.",
    ),
    "create": (
        "Travellers came home from {country} with a new byword for it: {aspect}.",
        "The reforms took root, and {country} earned the name “{aspect}”.",
        "It began as a fashion at court, but “{aspect}” is now how {country} sees itself.",
        "{country} had “{aspect}” carved over the palace gate, and then lived up to it.",
        "A hard winter taught {country} something about itself, and the lesson was “{aspect}”.",
        "An almanac described {country} with the words “{aspect}”. By midsummer it was true.",
        "A pamphlet headed “{aspect}” passed from hand to hand until it had changed {country}.",
        "The heralds added a new quarter to the arms of {country}, and under it, “{aspect}”.",
        "Nobody’s grandmother would have said “{aspect}” of {country}. Times have changed.",
        "The regent set the example, and the households of {country} followed: {aspect}.",
    ),
    "increase": (
        "“{aspect}” was on every banner in {country}, and for once the people meant it.",
        "Foreigners smile at “{aspect}”. {country} made it a point of honour.",
        "A play called “{aspect}” ran all season, and {country} came out of it standing taller.",
        "{country} stamped “{aspect}” on its pennies, so that nobody could forget.",
        "A forgotten hero was reburied in state, and {country} took “{aspect}” to heart anew.",
        "From the pulpits of {country} came a month of sermons on one text: {aspect}.",
        "The weavers of {country} finished a tapestry ninety feet long, on the theme “{aspect}”.",
        "An ambassador doubted aloud that “{aspect}” suited {country}, and was shown otherwise.",
        "Exiles came home to {country}, saying that they had missed one thing: {aspect}.",
        "A comet hung over {country}, and the astrologers prudently read it as “{aspect}”.",
        "{country} gathered its customs into one great book, whose first chapter is “{aspect}”.",
        "The newest bell in {country} was christened “{aspect}”, and can be heard for miles.",
        "Even the remotest hamlets of {country} have now heard of “{aspect}”, and approve.",
        "A rich widow left all she had to the cause of “{aspect}”, and {country} spent it well.",
    ),
    "impose": (
        "{country} pulled its strings, and every court now says the same of {rival}: {aspect}.",
        "Nothing could be proved against {country}, but “{aspect}” has stuck to {rival}.",
        "The agents of {country} did their work, and {rival} has a new name to bear: {aspect}.",
        "One ledger and one rumour at a time, {country} made “{aspect}” true of {rival}.",
        "{rival} laughed at the decree from {country}, until “{aspect}” was chalked on its walls.",
    ),
    "stoke": (
        "“{aspect}” was already said of {rival}. {country} saw to it that it was shouted.",
        "A little gold from {country} went a long way in {rival}, all of it towards “{aspect}”.",
        "{country} found the embers of “{aspect}” in {rival}, and blew on them.",
    ),
    "story": (
        "It was done as {country} had decreed, and people date their letters from that day.",
        "The heralds of {country} promised a wonder, and there was one.",
        "“{title}” went so well that {country} made the day a holiday.",
        "Everyone in {country} now claims to have been there.",
    ),
    "sabotage": ("It was called an accident in {rival}, and good news in {country}.",),
    "gift": ("The carts of {country} reached {rival} with ribbons on the oxen.",),
    "shake": ("{country} worked hard at living it down.",),
    "reform": ("The clerks of {country} worked by candlelight until it was done.",),
    "omen": ("“{aspect}” was first said in {country}, and then everywhere.",),
    "intrigue": (
        "The envoys of {country} came back from {rival} with all that they had asked for.",
        "After nine banquets, {rival} let {country} have its way.",
        "What passed between {country} and {rival} is sealed, but only {country} was smiling.",
    ),
}

STAT_SUCCEEDED = {
    "might": (
        "The soldiers of {country} began to look as if they meant it.",
        "Foreign officers who visited {country} went home rather quiet.",
    ),
    "commerce": (
        "Six languages were heard in the markets of {country}, all of them haggling.",
        "The tax farmers of {country} ordered larger chests.",
    ),
    "science": (
        "Students began to cross three borders to hear a lecture in {country}.",
        "After only two explosions, the academy of {country} had something to publish.",
    ),
    "diplomacy": (
        "Letters from {country} are now answered on the day that they arrive.",
        "No table abroad is now thought complete without a guest from {country}.",
    ),
}

FAILED = {
    "invade": (
        "The army of {country} reached the ford, and got no farther into {rival}.",
        "{country} had already named a governor. {rival} sent him home on a mule.",
        "Mud, fever and the hills of {rival} wore the host of {country} to nothing.",
        "Not one boundary stone of {rival} was moved, for all the drums of {country}.",
        "The banners of {country} did enter the capital of {rival}, where they hang as trophies.",
        "The gates of {rival} stayed shut until {country} had eaten its horses.",
    ),
    "raid": (
        "The raiders of {country} came home from {rival} with blisters and one goat.",
        "{country} went to {rival} for plunder, and did not cover its costs.",
        "The plunder of {rival} sank in a bog, a day short of the border of {country}.",
    ),
    "territory": (
        "The new province of {country} lasted until the first frost.",
        "The new lands of {country} turned out to be under water for half the year.",
        "{country} printed the new maps too soon, and had to pulp them.",
    ),
    "resources": (
        "{country} spent more on the venture than it ever brought home.",
        "The storehouses of {country} were swept and ready, and stayed that way.",
        "The overseers of {country} sent back many reports, and nothing else.",
    ),
    "cities": (
        "{country} laid out fine streets, and nobody came to live in them.",
        "The new walls of {country} stood on sand, though not for long.",
    ),
    "stat": (
        "{country} formed a committee on {stat}. It is still sitting.",
        "The money that {country} voted for {stat} became a minister’s summer house.",
        "The masters of {stat} in {country} agreed only that nothing should change.",
    ),
    "poach": (
        "The spy from {country} asked one question too many, and {rival} kept its secrets.",
        "{country} paid dearly for the papers of {rival}, which proved to be laundry lists.",
        "Nobody worth having would leave {rival} for {country}.",
    ),
    "create": (
        "“{aspect}” was proclaimed in every square of {country}, and forgotten by supper.",
        "{country} tried on the name “{aspect}”, and it did not fit.",
    ),
    "increase": (
        "It rained on the great day, and {country} had little to say for “{aspect}”.",
        "The young of {country} yawned at all the talk of “{aspect}”.",
    ),
    "impose": (
        "{country} cried “{aspect}” at {rival}, and nobody believed it.",
        "The agents of {country} took their pay, and settled down happily in {rival}.",
        "Smugglers saw to it that {rival} never felt the decree of {country}.",
    ),
    "stoke": (
        "{rival} had heard “{aspect}” too often to be moved by {country} saying it.",
        "The purse that {country} sent into {rival} was handed to the magistrates.",
    ),
    "story": (
        "“{title}” is not spoken of in {country}.",
        "The omens were bad, and {country} should have listened.",
    ),
    "sabotage": ("The agents of {country} were caught at the first gate in {rival}.",),
    "gift": ("The gift of {country} never reached {rival}.",),
    "shake": ("{country} protested too much, and only reminded everyone.",),
    "reform": ("The plan was too clever for the clerks of {country}.",),
    "omen": ("{country} cried “{aspect}”, and the world went on as before.",),
    "intrigue": (
        "The envoys of {country} were kept waiting in {rival} until they gave up.",
        "{rival} returned the letter from {country} with its spelling corrected.",
    ),
}

RETREATED = (
    "The captains of {country} took a long look at {rival}, and called it an exercise.",
    "{country} marched to the border of {rival}, and marched back again.",
    "At dawn the scouts of {rival} found the camp of {country} empty, its fires still warm.",
    "{country} let it be known that it had only wished to see what {rival} would do.",
    "The regent of {country} remembered the harvest, and sent the levies home to it.",
    "All the trumpets of {country} had been for show, and not an arrow fell on {rival}.",
)
WITHDRAWN = (
    "{country} thought better of it, and the heralds were called back.",
    "“{title}” was put away in a drawer, where {country} keeps many such things.",
    "The council of {country} counted the cost again, and changed the subject.",
    "{country} denies that there was ever any such plan.",
    "A clerk in {country} was blamed for sending out the order too soon.",
)
LAPSED = (
    "By the time the seal was broken, {country} could no longer do what it had written.",
    "Events outran the couriers of {country}, and “{title}” came to nothing.",
    "The order was read out in {country} to an empty yard.",
    "{country} had counted on what it no longer had.",
    "“{title}” was a fine plan for the {country} of a month before.",
    "The treasurer of {country} opened the chest, and closed it again quietly.",
    "Somebody had moved first, and {country} was left holding a handsome piece of parchment.",
)

NARROW = (
    "It very nearly went the other way.",
    "One more mishap would have undone it all.",
    "The official account leaves out how much was luck.",
    "The regent did not sleep until the last courier was in.",
    "There was not a penny or an hour to spare.",
)
CRUSHING = (
    "{rival} never stood a chance.",
    "It was over before the news reached the throne of {rival}.",
    "In {rival}, the bells were silent for a week.",
    "The neighbours took note, and looked to their own locks.",
    "Even the victors were a little embarrassed.",
    "{rival} has a long memory, and will need it.",
)
SPLENDID = (
    "Even the treasurer was seen to smile.",
    "Nobody could recall a thing going so smoothly.",
    "Ambassadors wrote home about it at length.",
    "Three ministers now say that it was their idea.",
)
NEAR_MISS = (
    "A little more would have done it.",
    "For an hour it had looked like a triumph.",
    "They still argue over whose fault it was.",
)
GLOATING = (
    "The taverns of {rival} have a song about it.",
    "A letter of condolence came from {rival}, beautifully written.",
    "In {rival} the day is kept as a feast.",
    "Word came from {rival} that {country} is welcome to try again.",
)
RUEFUL = (
    "A minister retired to the country for his health.",
    "The bills arrived all the same.",
    "The court historian was told to be brief.",
)

BRIEF = {
    "success": "So it was done.",
    "failure": "It came to grief.",
    "withdrawn": "It was called off.",
    "lapsed": "It came too late.",
}
"""For a ruleset whose limit on text leaves room for nothing more."""
