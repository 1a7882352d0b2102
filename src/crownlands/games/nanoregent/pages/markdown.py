"""A campaign's history as Markdown, in which players' text stays text."""

import re
import unicodedata
from collections.abc import Iterator

from crownlands.core.prose import Sentence, apart, quoted
from crownlands.games.nanoregent.pages.book import Book, Part
from crownlands.games.nanoregent.pages.chronicle import Chapter, ChronicleLine

_RESULTS = {"failure": " (failed)", "withdrawn": " (withdrawn)", "lapsed": " (lapsed)"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def in_markdown(book: Book) -> str:
    blocks = [f"# {_inline(book.title or book.heading)}"]
    blocks += [_inline(book.heading)] * bool(book.title) + book.gaps
    for part in book.parts:
        blocks += _episode(part)
    return "\n\n".join([*filter(None, blocks), "---", book.credit]) + "\n"


def plain_text(sentence: Sentence) -> str:
    """A sentence without emphasis, with players' text kept from reordering the rest."""
    return "".join(apart(span.text) if span.given else span.text for span in sentence)


def _episode(part: Part) -> Iterator[str]:
    chronicle = part.chronicle
    yield f"## Episode {part.episode}"
    yield _quotation(chronicle.opening)
    for chapter in part.chapters():
        if not chapter.is_blank:
            yield from _chapter(chapter)
    if part.closes:
        yield "### Epilogue"
        for each in chronicle.epilogues():
            yield from (_inline(plain_text(each.sentence)), _quotation(each.text))
        yield _quotation(chronicle.last_words)
    yield "### The lands"
    for held in chronicle.frames(part.indices[-1:])[0].holdings:
        ruler = f", under {_inline(held.ruler)}" * bool(held.ruler)
        yield f"**{_inline(held.country)}**{ruler}: {_inline(held.in_words())}"
    if part.closes and chronicle.state.rules.end.scored and chronicle.standings():
        scores = (f"- {_inline(chronicle.voice.name(s))}: {n}" for s, n in chronicle.standings())
        yield from ("### Scores", "\n".join(scores))


def _chapter(chapter: Chapter) -> Iterator[str]:
    headline = _inline(plain_text(chapter.headline))
    yield f"### {chapter.heading}" + f": {headline}" * bool(headline)
    untold = []
    for paragraph in chapter.paragraphs:
        yield _inline(plain_text(paragraph.title or Sentence()))
        yield _quotation(paragraph.text)
        yield _inline(plain_text(paragraph.sentence or Sentence()))
        for line in paragraph.lines:
            if line.text or line.entry.edict.text:
                yield _own_words(line)
            else:
                result = line.entry.result
                untold.append(_inline(line.entry.edict.title) + _RESULTS.get(result, ""))
    if untold:
        yield f"**Edicts:** {'; '.join(untold)}"


def _own_words(line: ChronicleLine) -> str:
    """An edict's title, with what its card said and its story."""
    edict = line.entry.edict
    card = f" read: {quoted(_inline(edict.text))}" if edict.text else ""
    return "\n>\n".join(
        filter(None, [f"> **{_inline(edict.title)}**{card}", _quotation(line.text)])
    )


def _quotation(text: str) -> str:
    return "\n>\n".join(f"> {each}" for each in map(_inline, text.splitlines()) if each)


def _inline(text: str) -> str:
    """Players' text, which must neither become markup nor reorder the text around it."""
    text = "".join(c for c in text if c.isspace() or unicodedata.category(c) != "Cc")
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return apart(re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", text))
