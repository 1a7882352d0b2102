"""Bots as users might write them."""

import os
import random

from crownlands.bots.random import RandomBot


class Chatty(RandomBot):
    def choose(self, seen):
        print("thinking")
        return super().choose(seen)


class Unseeded(RandomBot):
    def __init__(self, seed):
        super().__init__(seed=random.SystemRandom().getrandbits(32))


class Fragile(RandomBot):
    """Crashes whenever it has the first seat."""

    def choose(self, seen):
        if seen.seat == "red":
            raise KeyError("<script>crown</script>")
        return super().choose(seen)


class Lawless(RandomBot):
    def choose(self, seen):
        return {"by": seen.seat, "do": "abdicate"}


class Unborn(RandomBot):
    def __init__(self, seed):
        raise FileNotFoundError("weights.npz")


class Quitter(RandomBot):
    def choose(self, seen):
        raise SystemExit(3)


class Brooding(RandomBot):
    def choose(self, seen):
        while True:
            pass


class Idle(RandomBot):
    def choose(self, seen):
        if seen.view["phase"] == "found":
            return super().choose(seen)
        return {"by": seen.seat, "do": "end"}


class Fatal(RandomBot):
    """Ends its process in the tenth game that it plays there."""

    games = 0

    def __init__(self, seed):
        super().__init__(seed=seed)
        Fatal.games += 1
        if Fatal.games == 10:
            os._exit(9)


class Signalling(RandomBot):
    """Makes a file when it has played a while."""

    games = 0

    def __init__(self, seed):
        super().__init__(seed=seed)
        Signalling.games += 1
        if Signalling.games == 30:
            open(os.environ["PLAYED_A_WHILE"], "w").close()  # noqa: PTH123
