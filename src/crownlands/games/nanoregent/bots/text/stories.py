"""Sentences for the chronicle. `{country}` declared the edict, and `{rival}` was its defender.

An entry does not say whether the defender opposed, so no line depends on a battle being fought.
These lines must suit any title of their theme; one that suits a single title belongs in `titles`.

Any name must fit. So an Aspect is always quoted, and a country, which may be plural, is never
"it" and takes only verbs in the past tense, other than "was". Only a line's first sentence may
begin with a name.
"""

# Not compiled: it holds only text.

SUCCEEDED = {
    "invade": (
        "Farmers who had sown for {rival} brought in the harvest for {country}.",
        "While the court of {rival} was still arguing, {country} appointed a governor.",
        "{country} called it a homecoming. In {rival} they use another word.",
        "A long column of carts left for {rival}, and {country} took the empty farms.",
        "The keys were carried to {country} on a cushion sewn in {rival}.",
        "The border lords of {rival} counted the campfires of {country}, and changed their oaths.",
        "A miller showed {country} the path behind the watchtowers of {rival}.",
        "The milestones were recut to give the distance to {country} instead of {rival}.",
        "A slight at a wedding was all the cause {country} needed, and {rival} paid in acres.",
        "The garrison had not been paid for a year, and {country} outbid {rival} for the fort.",
        "The innkeepers took down the arms of {rival}, and found those of {country} in the attic.",
        "{rival} sent a stern note, which the new governor from {country} had framed.",
        "The schools taught the anthem of {rival} on Monday, and that of {country} on Friday.",
        "The last officer of {rival} locked up and left. The first from {country} used the window.",
        "The tax fell due as usual, but the collector came from {country}, and not from {rival}.",
        "The sentries of {rival} were watching the other road, as {country} had paid them to.",
        "The bishop blessed the arms of {rival} in the morning, and those of {country} at dusk.",
        "{country} called it a correction to the map, and {rival} called for the ambassador.",
        "The pigeon that was to warn {rival} was served to the general from {country}.",
        "Old soldiers in {country} and {rival} still agree on nothing about it but the mud.",
        "The ferryman rowed the army of {country} into {rival}, and retired on the fares.",
        "{country} had the better maps, having bought them from a clerk in {rival}.",
    ),
    "raid": (
        "The wagons of {country} went out empty and came back from {rival} groaning.",
        "{rival} had stored up a good year, and {country} enjoyed it.",
        "The stewards of {rival} counted their stores twice, and {country} had the difference.",
        "Everything that {country} sold that season bore the mark of {rival}.",
        "{country} left a receipt, which {rival} thought the worst of it.",
        "The mice of {rival} followed the grain to {country}.",
        "{rival} will have a lean winter, and {country} a fat one.",
    ),
    "territory": (
        "Settlers from {country} followed the surveyors, and lawyers followed the settlers.",
        "A corner of the map was coloured in, and the colour was that of {country}.",
        "The royal atlas of {country} needed another page.",
        "The new shire has one road and one inn, and {country} boasted of both.",
        "The boundary stones of {country} were carried a day’s ride outward.",
        "The new land is mostly thistles, but they are the thistles of {country}.",
        "The inhabitants learned that they lived in {country} when the bill came.",
        "A governor was sent from {country}, with a flag, a desk and a warm coat.",
        "The heralds of {country} added a land to the royal titles, and paused for breath.",
    ),
    "resources": (
        "The carts came in so laden that {country} had to mend the roads.",
        "The storekeepers of {country} ran out of shelves, and then out of ledgers.",
        "It was hard work and dull, and it left {country} a good deal richer.",
        "{country} laid by enough to make the neighbours thoughtful.",
        "For once the yield was larger than the ministers of {country} had promised.",
    ),
    "cities": (
        "Where there had been a well and an inn, {country} raised walls, a market and a bell.",
        "The masons of {country} hung the last gate, and the first pickpocket walked through it.",
        "{country} sealed a charter, and streets ran out across the fields.",
        "The lamps were lit, and the citizens at once thought themselves the finest in {country}.",
        "Guilds were quarrelling over the best corners before {country} had the roofs on.",
        "{country} planned straight streets, and the cows amended them.",
        "Within a week, the oldest families of the newest city in {country} despised newcomers.",
        "The first mayor thanked {country} for three hours, in the rain.",
        "{country} built the gaol last, and wished that it had been first.",
        "People came from all over {country} to see it, and could not afford the fare home.",
    ),
    "stat": (
        "{country} spent patiently on {stat}, and the spending began to show.",
        "A stern new minister swept the idlers out, and {stat} prospered in {country}.",
        "The young of {country} took up {stat} as their parents had taken up dancing.",
        "A prize was offered for advances in {stat}, and {country} had to award it twice.",
    ),
    "poach": (
        "What {rival} knew of {stat}, {country} soon knew too.",
        "{country} paid better, and the ablest servants of {rival} packed their books.",
        "A quiet guest left {rival} with a full notebook, and {country} gained in {stat}.",
        "{rival} banished a troublemaker, who taught {country} a great deal about {stat}.",
        "The clerks of {rival} left the window open, and those of {country} had good eyes.",
        "{country} sent students to {rival}, and, unusually, they came back.",
        "{country} studied the mistakes of {rival} closely, and profited by each.",
        "Envy of {rival} did more for {stat} in {country} than any decree had done.",
    ),
    "create": (
        "Travellers came home from {country} with a new byword: “{aspect}”.",
        "The reforms took root, and {country} earned the name “{aspect}”.",
        "It began as a fashion at court, but soon “{aspect}” was heard all over {country}.",
        "{country} had “{aspect}” carved over the palace gate, and then lived up to it.",
        "A hard season taught {country} something, and the lesson was “{aspect}”.",
        "An almanac described {country} with the words “{aspect}”. Soon it was so.",
        "A pamphlet headed “{aspect}” passed from hand to hand until it had changed {country}.",
        "The heralds added a new quarter to the arms of {country}, and under it, “{aspect}”.",
        "Nobody’s grandmother would have said “{aspect}” of {country}. Times have changed.",
        "The regent set the example, and the households of {country} followed: “{aspect}”.",
    ),
    "increase": (
        "“{aspect}” was on every banner in {country}, and for once the people meant it.",
        "Foreigners smile at “{aspect}”, so {country} made it a point of honour.",
        "A play called “{aspect}” ran all season, and {country} came out of it standing taller.",
        "{country} stamped “{aspect}” on the pennies, so that nobody could forget.",
        "A forgotten hero was reburied in state, and {country} took “{aspect}” to heart anew.",
        "From the pulpits of {country} came a month of sermons on one text: “{aspect}”.",
        "The weavers of {country} finished a tapestry ninety feet long, on the theme “{aspect}”.",
        "An ambassador doubted aloud that “{aspect}” suited {country}, and was shown otherwise.",
        "Exiles came home to {country}, saying that they had missed one thing: “{aspect}”.",
        "A comet hung over {country}, and the astrologers prudently read it as “{aspect}”.",
        "{country} gathered the old customs into a great book, whose first chapter is “{aspect}”.",
        "The newest bell in {country} was christened “{aspect}”, and can be heard for miles.",
        "Even the remotest hamlets of {country} have now heard of “{aspect}”, and approve.",
        "A rich widow left all she had to the cause of “{aspect}”, and {country} spent it well.",
    ),
    "impose": (
        "{country} pulled some strings, and every court said the same of {rival}: “{aspect}”.",
        "Nothing could be proved against {country}, but “{aspect}” has stuck to {rival}.",
        "The agents of {country} did their work, and {rival} had a new name to bear: “{aspect}”.",
        "One ledger and one rumour at a time, {country} made “{aspect}” true of {rival}.",
        "{rival} laughed at the decree from {country}, until “{aspect}” was chalked on the walls.",
    ),
    "stoke": (
        "“{aspect}” was already said of {rival}, and {country} saw to it that it was shouted.",
        "A little gold from {country} went a long way in {rival}, all of it towards “{aspect}”.",
        "{country} found the embers of “{aspect}” in {rival}, and blew on them.",
    ),
    "story": (
        "It was done as {country} had decreed, and people date their letters from that day.",
        "The heralds of {country} promised a wonder, and there was one.",
        "“{title}” went so well that {country} made the day a holiday.",
        "Everyone in {country} now claims to have been there.",
    ),
    "sabotage": (
        "Nothing in {rival} was where it should be, and a stranger took the coach to {country}.",
        "{rival} held an inquiry into the disaster, chaired by a friend of {country}.",
        "{country} sent condolences to {rival}, a day before the news was known.",
        "What {rival} had built up in ten years, three visitors from {country} undid in a night.",
        "The best people in {rival} were posted to the wrong places, at some cost to {country}.",
        "{rival} blamed the damp. In {country}, somebody was quietly knighted.",
        "A locksmith from {country} had been very reasonable, as {rival} later recalled.",
        "The dogs of {rival} did not bark, having dined at the expense of {country}.",
        "{rival} hanged a scapegoat, and {country} sent a wreath.",
        "It took {rival} a week to notice, and {country} a month to stop laughing.",
        "Every watchman in {rival} was invited to the same wedding, by a family from {country}.",
        "{country} had paid for a small fire in {rival}, and the wind threw in the rest.",
    ),
    "steal": (
        "Travellers who once said “{aspect}” of {rival} began to talk about {country} instead.",
        "The ballads were the same, but where they had said {rival} they said {country}.",
        "{country} hired away the heralds of {rival}, trumpets and all.",
        "“{aspect}” came to sound a little hollow in {rival}, as {country} had intended.",
        "A new history appeared in {country}, with {rival} in a footnote.",
        "{rival} held a great ceremony, and everyone went to the one in {country}.",
    ),
    "gift": (
        "The carts of {country} reached {rival} with ribbons on the oxen.",
        "{rival} searched the gift from {country} for soldiers, and then felt ashamed.",
        "{country} asked for nothing in return, and made sure that {rival} wrote that down.",
        "The letter of thanks from {rival} took two couriers to carry to {country}.",
        "A street in {rival} was named after {country}, and not a bad street either.",
        "“You should not have,” said the envoy of {rival} to {country}, holding on firmly.",
        "The treasurer of {country} wept, and the treasurer of {rival} lent a handkerchief.",
        "Every other court wondered what {country} wanted from {rival}.",
        "For a month, nobody from {country} could pay for a drink in {rival}.",
        "It was just what {rival} needed, as the spies of {country} had reported.",
    ),
    "cede": (
        "{country} handed {rival} a clod of earth, and with it all the rest.",
        "The flag of {country} came down with honours, and that of {rival} went up with a band.",
        "Nobody asked the inhabitants, who went to bed in {country} and rose in {rival}.",
    ),
    "shake_off": (
        "People said “{aspect}” of {country} less often, and more quietly.",
        "{country} had “{aspect}” scrubbed from the walls, and fined anyone who remembered it.",
        "It took hard work and dull, but {country} began to live down “{aspect}”.",
        "A commission in {country} looked into “{aspect}”, and to general surprise did something.",
    ),
    "reform": (
        "The clerks of {country} worked by candlelight until it was done.",
        "Every minister in {country} moved one chair to the left, and things improved.",
        "Half of {country} called it ruin, and the other half, long overdue.",
        "The new budget of {country} pleased nobody, and worked.",
        "{country} abolished eleven offices, of which four had been known to exist.",
    ),
    "omen": (
        "“{aspect}” was first said in {country}, and then everywhere.",
        "The criers of {country} went out, and soon every market talked of “{aspect}”.",
        "Historians head this chapter “{aspect}”, and blame {country}.",
        "{country} saw “{aspect}” coming, or else brought it on.",
    ),
    "intrigue": (
        "The envoys of {country} came back from {rival} with all that they had asked for.",
        "After nine banquets, {rival} gave in to {country}.",
        "Nobody knows what was said in {rival}, but the envoy of {country} left smiling.",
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
        "The army of {country} reached the border, and got no farther into {rival}.",
        "{country} had already named a governor, whom {rival} sent home on a mule.",
        "Mud, fever and the roads of {rival} wore the host of {country} to nothing.",
        "Not one boundary stone of {rival} was moved, for all the drums of {country}.",
        "The banners of {country} did enter the capital of {rival}, where they hang as trophies.",
        "The gates of {rival} stayed shut until {country} had eaten the horses.",
        "{country} had struck the medals in advance, and {rival} bought one.",
        "The generals of {country} had three plans for {rival}, and followed one each.",
        "{rival} returned the baggage of {country}, with a bill for storage.",
        "The bulletins of {country} told of victories over {rival}, each nearer home.",
    ),
    "raid": (
        "The raiders of {country} came home from {rival} with blisters and one goat.",
        "{country} went to {rival} for plunder, and did not cover the costs.",
        "The plunder of {rival} sank in a bog, a day short of the border of {country}.",
    ),
    "territory": (
        "The settlers from {country} lasted until the first frost.",
        "The land that {country} wanted turned out to be under water for half the year.",
        "{country} printed the new maps too soon, and had to pulp them.",
    ),
    "resources": (
        "{country} spent more on the venture than ever came home.",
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
        "The spy from {country} asked one question too many, and {rival} answered none.",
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
    "sabotage": (
        "The agents of {country} were caught at the first gate in {rival}.",
        "The saboteur from {country} asked the way of a magistrate in {rival}.",
        "{rival} sent the false beards back to {country}, washed and pressed.",
        "{country} paid to have something broken in {rival} that had never worked.",
        "The plot against {rival} was perfect, and {country} addressed it to the wrong house.",
        "Of five conspirators sent by {country}, four were in the pay of {rival}.",
    ),
    "steal": (
        "{country} dressed up in the fame of {rival}, and it was too long in the sleeve.",
        "Everyone knew where {country} had found the idea, and thought the better of {rival}.",
        "The poets took the money of {country}, and went on praising {rival}.",
    ),
    "gift": (
        "The gift of {country} never reached {rival}.",
        "What {country} had meant kindly came back from {rival} unopened.",
    ),
    "cede": ("The lawyers of {country} and {rival} could not agree where it was.",),
    "shake_off": ("{country} protested too much, and only reminded everyone.",),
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
    "At dawn the scouts of {rival} found the camp of {country} empty, the fires still warm.",
    "{country} had only wished, said the heralds, to see what {rival} would do.",
    "The regent of {country} remembered the harvest, and sent the levies home to it.",
    "The scouts of {country} counted the tents of {rival} twice, and did not like either sum.",
    "{country} found an old treaty with {rival}, just in time to respect it.",
    "The army of {country} admired the view of {rival}, and went home to describe it.",
    "The commander from {country} developed a cough within sight of {rival}.",
    "All the trumpets of {country} had been for show, and not an arrow fell on {rival}.",
)
WITHDRAWN = (
    "{country} thought better of it, and the heralds were called back.",
    "“{title}” was put away in a drawer, with the other great plans of {country}.",
    "The council of {country} counted the cost again, and changed the subject.",
    "{country} denied that there had ever been any such plan.",
    "A clerk in {country} was blamed for sending out the order too soon.",
    "A rider from {country} overtook the first one, and both came home by the back road.",
    "{country} put the matter off until the omens, or the odds, were better.",
    "The astrologer of {country} was asked to find a reason against it, and did.",
)
LAPSED = (
    "By the time the seal was broken, the order of {country} could not be obeyed.",
    "Events outran the couriers of {country}, and “{title}” came to nothing.",
    "The order was read out in {country} to an empty yard.",
    "{country} had counted on something that was gone.",
    "“{title}” would have been a fine plan for {country} a month before.",
    "The treasurer of {country} opened the chest, and closed it again quietly.",
    "Somebody had moved first, which left {country} holding a handsome piece of parchment.",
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
    "They have long memories in {rival}.",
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
    "Word came from {rival} that {country} would be welcome to try again.",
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
