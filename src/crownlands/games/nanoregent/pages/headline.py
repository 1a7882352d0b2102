"""A month's headline in the Chronicle, for a group's channel."""

from collections.abc import Callable

from crownlands.games.nanoregent.pages.chronicle import Chronicle
from crownlands.web.views.table.scene import Scene


def headline_from(kind: type[Chronicle]) -> Callable[[Scene, str], str]:
    def headline(scene: Scene, chapter: str) -> str:
        chronicle = kind(scene)
        headings = [chronicle.heading(month.number) for month in chronicle.months]
        return (
            str(chronicle.chapter(headings.index(chapter)).headline) if chapter in headings else ""
        )

    return headline
