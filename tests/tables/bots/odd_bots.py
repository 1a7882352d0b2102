"""Bots that misbehave, or tell of their process. They leave word in the folder ODD_BOTS."""

import os
import time
from pathlib import Path

from crownlands.bots.random import RandomBot


def word(name):
    return Path(os.environ["ODD_BOTS"], name)


class Raises(RandomBot):
    def choose(self, seen):
        raise ZeroDivisionError


class Cheats(RandomBot):
    def choose(self, seen):
        return {"do": "fly"}


class Shrugs(RandomBot):
    def choose(self, seen):
        return None


class Babbles(RandomBot):
    def choose(self, seen):
        print("Thinking aloud.")
        return {"do": object()}


class Dies(RandomBot):
    def choose(self, seen):
        os._exit(1)


class Loops(RandomBot):
    def choose(self, seen):
        word("looping").touch()
        while True:
            time.sleep(0.01)


class Waits(RandomBot):
    def choose(self, seen):
        word("waiting").touch()
        while not word("go").exists():
            time.sleep(0.01)
        return {"do": "end"}


class Counts(RandomBot):
    """It ends its turn only if it remembers its first two moves."""

    made = 0

    def choose(self, seen):
        self.made += 1
        word("niceness").write_text(str(os.nice(0)))
        return {"do": "buy", "resource": "wood"} if self.made < 3 else {"do": "end"}
