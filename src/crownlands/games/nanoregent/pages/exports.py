"""A campaign's history: as a page to print, as Markdown, and as a list of episodes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from fastapi import Response

from crownlands.core.prose import Sentence, apart, listed, quoted
from crownlands.core.seats import SPECTATOR
from crownlands.games.nanoregent.pages.chronicle import Chronicle, ChronicleLine
from crownlands.games.nanoregent.presentation.words import Voice
from crownlands.web.http import responses
from crownlands.web.views.rendering import page
from crownlands.web.views.table.scene import Scene

CREDIT = (
    "Played in Crownlands’ adaptation of NanoRegent, by T.W.Wombat, under "
    "[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|:(?=//)|(?<=www)\.", re.IGNORECASE)


class Campaign:
    """The chronicle of each episode that can be read, and a sentence for each that cannot."""

    def __init__(self, scene: Scene) -> None:
        self.episodes = [Chronicle(each, SPECTATOR) for each in scene.campaign.episodes()]
        names = {each.voice.name(s): None for each in self.episodes for s in each.state.countries}
        self.heading = f"The Chronicle of {listed(map(apart, names))}" if names else "The Chronicle"
        damaged = scene.campaign.damaged([each.scene for each in self.episodes])
        missing = (f"Episode {number}" if number else "An episode" for number in damaged)
        self.gaps = [
            f"{name} is missing here, because its saved game is damaged." for name in missing
        ]


def printable(scene: Scene) -> Response:
    return page("nanoregent/history.html", scene=scene, **vars(Campaign(scene)))


def campaign(scene: Scene) -> Response:
    return page("nanoregent/campaign.html", scene=scene, **vars(Campaign(scene)))


def markdown(scene: Scene) -> Response:
    whole = Campaign(scene)
    blocks = list(whole.gaps)
    for episode in whole.episodes:
        blocks += [f"## Episode {episode.scene.options.episode}", *in_markdown(episode, "###")]
        if episode.state.phase == "over" and episode.state.rules.end.scored:
            scores = (f"- {_inline(episode.voice.name(s))}: {n}" for s, n in episode.standings())
            blocks += ["### Scores", "\n".join(scores)]
    return download(whole.heading, blocks, CREDIT)


def in_markdown(chronicle: Chronicle, level: str) -> Iterator[str]:
    """A chronicle's paragraphs, under a heading of this level for each month."""
    for heading, lines in chronicle.months():
        yield f"{level} {heading}"
        for line in lines:
            yield from _blocks(line, chronicle.voice)


def plain_text(sentence: Sentence) -> str:
    """A sentence without emphasis, with players' text kept from reordering the rest."""
    return "".join(apart(span.text) if span.given else span.text for span in sentence)


def download(heading: str, blocks: Iterable[str], credit: str) -> Response:
    text = "\n\n".join([f"# {_inline(heading)}", *blocks, "---", credit]) + "\n"
    return responses.download(text, "text/markdown", "chronicle.md")


def _blocks(line: ChronicleLine, voice: Voice) -> list[str]:
    if line.contest is None or line.contest.settled is None or line.entry is None:
        return [_inline(plain_text(line.sentence or Sentence()))]
    edict, settled = line.contest.edict, line.contest.settled
    told = f"It {voice.verdict(settled)}. {voice.effects(settled)}"
    if not line.speaks_for_itself:
        told = f"{voice.subject(line.contest.by)} sought to {voice.aim(edict)}. {told}"
    blocks = [f"**{_inline(edict['title'])}** — {_inline(told)}"]
    if "text" in edict:
        blocks.append(f"The Edict read: {quoted(_inline(edict['text']))}")
    if line.entry.story:
        paragraphs = filter(None, map(_inline, line.entry.story.splitlines()))
        blocks.append("\n>\n".join(f"> {each}" for each in paragraphs))
    return blocks


def _inline(text: str) -> str:
    """Players' text, which must neither become markup nor reorder the text around it."""
    text = "".join(c for c in text if c.isspace() or unicodedata.category(c) != "Cc")
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return apart(re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", text))
