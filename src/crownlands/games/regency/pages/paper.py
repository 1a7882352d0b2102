"""Regency on paper: the parts of the two games that it joins, with its decrees."""

from crownlands.core.prose import title
from crownlands.games.colonise.pages import paper as field
from crownlands.games.nanoregent.pages import paper as court
from crownlands.games.regency.engine.decrees import KINDS
from crownlands.games.regency.presentation.reference import Reference
from crownlands.web.paper.kit import Kit, Paper, Part
from crownlands.web.views.rendering import part


def _decrees(book: Reference) -> list[court.Card]:
    return [
        court.Card(
            title(name),
            name,
            f"{writ.price} {title(writ.stat)}",
            f"{writ.effect}.",
            [title(blank) for blank in KINDS[name].fields],
            writ.needs,
        )
        for name, writ in book.court.writs.items()
    ]


def _parts(kit: Kit) -> list[Part]:
    book = Reference.of(kit.engine)
    decrees = _decrees(book)
    kinds = [*decrees, *court.kinds(book.court)]
    reference = part("regency/paper.html").reference
    return [
        Part("reference", "Reference", lambda: reference(kit, book, kinds)),
        *field.field_parts(kit, book.field),
        *court.court_parts(kit, book.court, decrees),
    ]


PAPER = Paper(
    "Regency is Crownlands’ joining of Colonise, by Chris Richardson, and NanoRegent, by "
    "T.W.Wombat, adapted under CC BY 4.0 (creativecommons.org/licenses/by/4.0).",
    _parts,
    [*field.PAPER.styles, *court.PAPER.styles],
)
