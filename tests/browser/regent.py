"""A person at a NanoRegent table, and countries for them to rule."""

from playwright.sync_api import expect

from tests.servers import Remote

STATS = ("might", "commerce", "science", "diplomacy")


def country(name, stats, aspects, territory=2, cities=1, resources=2):
    return {
        "name": name,
        "stats": dict(zip(STATS, stats, strict=True)),
        "aspects": aspects,
        "territory": territory,
        "cities": [2] * cities,
        "resources": resources,
    }


EUROPE = {
    "france": country("France", (3, 2, 2, 1), {"Inquisitive": 2, "Proud": 3}),
    "poland": country("Poland", (1, 3, 2, 2), {"Pacifist": 2, "Devout": 3}),
    "germany": country("Germany", (2, 2, 2, 2), {"Industrious": 3, "Orderly": 2}),
}


class Regent:
    def __init__(self, player):
        self.player, self.page = player, player.page

    def sit(self, server, *seats, countries=EUROPE, assist="full", **order):
        """Opens month 1 with typed dice. The answer moves for any seat, as from another screen."""
        position = {"countries": {seat: countries[seat] for seat in seats}}
        self.hurry()
        self.player.sit(
            *seats, game="nanoregent", position=position, dice="watcher", assist=assist, **order
        )
        return Remote(server, self.player.made)

    def hurry(self):
        """Sets the pace of the tables to come to Instant."""
        self.page.evaluate("localStorage.setItem('crownlands pace', '\"0\"')")

    def press(self, name, within=None):
        self.player.press((within or self.page).get_by_role("button", name=name, exact=True))

    def fill(self, label, text, within=None):
        (within or self.page).get_by_label(label, exact=True).fill(text)
        self.player.settle()

    def choose(self, label, value, within=None):
        (within or self.page).get_by_label(label, exact=True).select_option(value)
        self.player.settle()

    def audit(self):
        assert (self.player.serious_findings(), self.player.overflows()) == ([], False)

    def at(self, stage):
        expect(self.page.locator("#play-area")).to_have_attribute("data-stage", stage)
        self.player.settle()

    def found(self, name, aspects, *groups):
        """Each group gives the points of every Stat, or of every Holding."""
        self.fill("The country’s name", name)
        for slot, aspect in enumerate(aspects, 1):
            self.fill(f"Aspect {slot}", aspect)
        changes = [
            (points - self._placed(label), label)
            for group in groups
            for label, points in group.items()
        ]
        for change, label in sorted(changes):
            for _ in range(abs(change)):
                self.press(f"One {'more' if change > 0 else 'fewer'} {label}")
        self.press("Found this country")

    def _placed(self, label):
        more = self.player.button(f"One more {label}", exact=True)
        return int(self.page.locator(".pool", has=more).locator("b").inner_text())

    def lift(self, seat):
        self.press(f"I am {seat}")
        if seat == "the game master":
            self.agree()

    def agree(self):
        self.player.press("#sure [value=yes]")

    def card(self, numeral):
        return self.page.get_by_role("article", name=f"Card {numeral}", exact=True)

    def write(self, numeral, title, outcome, points, target=None, aspect=None, text=None):
        """Takes the fields of an edict, as a move has them."""
        card = self.card(numeral)
        self.player.press(card.locator(f'[data-outcome="{outcome}"]'))
        self.fill("Title", title, card)
        if target:
            self.choose("Target", target, card)
        if aspect:
            self.fill("Aspect", aspect, card)
        if text:
            self.fill("Text", text, card)
        self.allocate(card, points)
        return card

    def allocate(self, form, points):
        for pool, count in points.items():
            adding = form.locator(f'option[data-pool="{pool}"]').get_attribute("value")
            self.choose("Add points from any pool", adding, form)
            row = form.locator(f'.pool[data-pool="{pool}"]')
            for _ in range(count - 1):
                self.player.press(row.get_by_role("button", name="One more"))

    def seal(self):
        self.player.press("#seal")

    @property
    def contest(self):
        return self.page.get_by_role("region", name="The contest")

    def oppose(self, points):
        self.allocate(self.contest, points)
        self.press("Oppose")

    def roll(self, faces):
        self.fill("Real dice", faces)
        self.press("Use these dice")

    def chronicle_entry(self, title):
        """The chronicle's entry for an Edict."""
        titled = self.page.get_by_text(title, exact=True)
        return self.page.locator("#chronicle li", has=titled)

    def begin_story(self, title):
        self.player.press(self.chronicle_entry(title).get_by_role("button", name="Tell the story"))

    def narrate(self, title, story):
        self.begin_story(title)
        self.fill("The story", story)
        self.press("Write it in")

    def end(self):
        self.press("Menu")
        self.press("End the episode")
        self.press("End it")
        self.at("finale")
