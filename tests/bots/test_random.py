from collections import Counter

import crownlands
from tests.core.samples import begun


def test_the_random_bot_gives_each_open_action_the_same_chance():
    seen, bot = begun().seen_by("red"), crownlands.bot("colonise", "random", seed=1)
    assert seen.ask().options == ["build", "buy", "summon", "end", "resign"]
    verbs = Counter(bot.choose(seen)["do"] for _ in range(2000))
    assert set(verbs) == {"build", "buy", "summon", "end"}
    assert all(430 < times < 570 for times in verbs.values())
