"""Reading the README and the docs: their samples, commands and links."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]

_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
_SHELLS = ("", "sh", "console")
_PROGRAMS = ("crownlands", "python", "python3", "pip", "pytest")


class Command(NamedTuple):
    words: list[str]
    whole: bool
    """Whether it can be typed as it stands. Prose also names commands in part, or by pattern."""


class Page(NamedTuple):
    path: Path

    def __str__(self):
        return self.path.relative_to(ROOT).as_posix()

    @property
    def text(self):
        return self.path.read_text("utf-8")

    @property
    def prose(self):
        return _FENCE.sub("", self.text)

    @property
    def spans(self):
        """What is set as code within the prose."""
        return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", self.prose)]

    @property
    def samples(self):
        """The language and text of each block that is not for a shell."""
        return [block for block in _FENCE.findall(self.text) if block[0] not in _SHELLS]

    @property
    def commands(self):
        found = []
        for language, text in _FENCE.findall(self.text):
            lines = text.replace("\\\n", " ").splitlines() if language in _SHELLS else []
            if language == "console":
                lines = [line[2:] for line in lines if line.startswith("$ ")]
            found += [Command(shlex.split(line, comments=True), True) for line in lines]
        for span in self.spans:
            if span.split()[0] in _PROGRAMS:
                words = shlex.split(span)
                pattern = re.search(r"…|\[[-A-Z]|\b[A-Z]+\b", span)
                found.append(Command(words, len(words) > 2 and not pattern))
        return [command for command in found if command.words]

    @property
    def links(self):
        """The path and anchor of each link within the repository."""
        found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", self.prose)
        return [((self.path.parent / to).resolve() if to else self.path, at) for to, at in found]

    @property
    def anchors(self):
        headings = re.findall(r"^#+ (.*)", self.prose, re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


README = Page(ROOT / "README.md")
PAGES = [README, *map(Page, sorted((ROOT / "docs").rglob("*.md")))]


def page(name):
    [path] = (ROOT / "docs").rglob(name)
    return Page(path)
