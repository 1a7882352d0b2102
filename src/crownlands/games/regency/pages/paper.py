"""Regency on paper: the parts of the two games that it joins, with its decrees."""

from crownlands.games.colonise.pages import paper as field
from crownlands.games.nanoregent.pages import open_paper
from crownlands.games.nanoregent.pages import paper as court
from crownlands.games.regency.pages.reference import Reference
from crownlands.web.paper.kit import Kit, Paper, Part
from crownlands.web.views.rendering import macros_of


def _parts(kit: Kit) -> list[Part]:
    book, reference = Reference(kit.engine), macros_of("regency/paper.html").reference
    return [
        Part(
            "reference",
            "Reference",
            lambda: reference(kit, book) + open_paper.reference(kit, book.court),
        ),
        *field.field_parts(kit, book.field),
        *court.court_parts(kit, book.court),
    ]


PAPER = Paper(
    "Regency is Crownlands’ joining of Colonise, by Chris Richardson, and NanoRegent, by "
    "T.W.Wombat, adapted under CC BY 4.0 (creativecommons.org/licenses/by/4.0).",
    _parts,
    [*field.PAPER.styles, *court.PAPER.styles],
)
