"""A round's news in a line or two, for a group's channel."""

from collections import Counter

from crownlands.core.seats import SPECTATOR
from crownlands.games.colonise.presentation import words
from crownlands.web.views.table.scene import Scene

_NEWS = (
    *("defeated", "resigned", "claim_lost", "claimed", "captured", "battle_won", "battle_lost"),
    *("siege_failed", "besieged", "settled", "summoned", "finished"),
)
"""The kinds of event that can lead, the weightiest first."""


def headline(scene: Scene, chapter: str) -> str:
    """The round's weightiest event, and how many Provinces each realm held at its end."""
    news, heading, end = [], None, 0
    for step, entry in enumerate(scene.steps):
        for event in entry.events:
            end = step if heading == chapter else end
            heading = words.chapter(event) or heading
            if heading == chapter and event.kind in _NEWS:
                news.append(event)
    lead = min(news, key=lambda event: _NEWS.index(event.kind), default=None)
    told = lead and words.tell(scene.options.named(lead), SPECTATOR)
    [engine] = scene.timeline.engines([end])
    held = Counter(each.get("owner") for each in engine.view(SPECTATOR)["provinces"].values())
    tally = ", ".join(f"{scene.name(seat)} {held[seat]}" for seat in scene.setup.seats)
    return f"{told or 'The realms were at peace.'}\nProvinces: {tally}."
