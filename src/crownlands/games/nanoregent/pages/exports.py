"""A campaign's history: as a page to print, as Markdown, and as a list of episodes."""

import re
import unicodedata
from typing import NamedTuple

from fastapi import Response

from crownlands.core.prose import Sentence, apart, listed, quoted
from crownlands.core.seats import SPECTATOR
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.pages.chronicle import Chronicle, ChronicleLine, Months
from crownlands.games.nanoregent.pages.sheet import CountrySheet, sheet
from crownlands.games.nanoregent.presentation.words import Voice
from crownlands.web.views.rendering import page
from crownlands.web.views.scene import Scene

CREDIT = (
    "Played in Crownlands’ adaptation of NanoRegent, by T.W.Wombat, under "
    "[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|:(?=//)|(?<=www)\.", re.IGNORECASE)


class EpisodeHistory(NamedTuple):
    """One episode of a campaign: its whole chronicle, and its countries from the top score down."""

    scene: Scene
    state: State
    voice: Voice
    months: Months
    standings: list[CountrySheet]


def _episodes(scene: Scene) -> list[EpisodeHistory]:
    episodes = []
    for each in scene.episodes():
        chronicle = Chronicle(each, SPECTATOR)
        state, voice = chronicle.state, chronicle.voice
        named = (sheet(state, seat)._replace(name=voice.name(seat)) for seat in state.countries)
        sheets = sorted(named, key=lambda s: -s.score)
        episodes.append(EpisodeHistory(each, state, voice, chronicle.months(), sheets))
    return episodes


def _heading(episodes: list[EpisodeHistory]) -> str:
    names = dict.fromkeys(each.voice.name(s) for each in episodes for s in each.state.countries)
    return f"The Chronicle of {listed(map(apart, names))}" if names else "The Chronicle"


def _gaps(scene: Scene, episodes: list[EpisodeHistory]) -> list[str]:
    names = (
        f"Episode {number}" if number else "An episode"
        for number in scene.damaged_episodes([each.scene for each in episodes])
    )
    return [f"{name} is missing here, because its saved game is damaged." for name in names]


def printable(scene: Scene) -> Response:
    episodes = _episodes(scene)
    context = {"episodes": episodes, "heading": _heading(episodes), "gaps": _gaps(scene, episodes)}
    return page("nanoregent/history.html", scene=scene, **context)


def campaign(scene: Scene) -> Response:
    episodes = _episodes(scene)
    gaps = _gaps(scene, episodes)
    return page("nanoregent/campaign.html", scene=scene, episodes=episodes, gaps=gaps)


def markdown(scene: Scene) -> Response:
    episodes = _episodes(scene)
    blocks = _gaps(scene, episodes)
    for episode in episodes:
        blocks.append(f"## Episode {episode.scene.options.episode}")
        blocks += in_markdown(episode.months, episode.voice, "###")
        if episode.state.phase == "over" and episode.state.rules.end.scored:
            scores = (f"- {_inline(each.name)}: {each.score}" for each in episode.standings)
            blocks += ["### Scores", "\n".join(scores)]
    return download(_heading(episodes), blocks, CREDIT)


def in_markdown(months: Months, voice: Voice, level: str) -> list[str]:
    blocks = []
    for heading, lines in months:
        blocks.append(f"{level} {heading}")
        for line in lines:
            blocks += _blocks(line, voice)
    return blocks


def plain_text(sentence: Sentence) -> str:
    """A sentence without emphasis, with players' text kept from reordering the rest."""
    return "".join(apart(span.text) if span.given else span.text for span in sentence)


def download(heading: str, blocks: list[str], credit: str) -> Response:
    text = "\n\n".join([f"# {_inline(heading)}", *blocks, "---", credit]) + "\n"
    saving = {"Content-Disposition": 'attachment; filename="chronicle.md"'}
    return Response(text, headers=saving, media_type="text/markdown")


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
