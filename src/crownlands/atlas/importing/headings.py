"""The words with which people head a column, or name a key, of Provinces and their neighbours."""

import re

_PLACE = (
    r"(?:provinces?|regions?|territor(?:y|ies)|countr(?:y|ies)|states?|areas?|nodes?|places?"
    r"|count(?:y|ies)|cantons?|districts?|zones?|locations?|sides?|names?)"
)
_OWN = re.compile(rf"(?:from|source|src|origin|first)(?: {_PLACE})*|{_PLACE}(?: name)?(?: ?[a1])?")
_OTHER = re.compile(
    rf"(?:{_PLACE} )?(?:to|target|dst|dest|destination|second|other|neighbou?r(?:s|ing)?|borders?"
    r"|bordering|adjacen(?:t|cy|cies)|adj|connections?|connects|connected|links?|next|touches)"
    rf"(?: (?:to|with|on|of|list|{_PLACE}))*(?: ?\d+)?|{_PLACE}(?: name)? ?[b2-9]"
)


def names_province(heading: str) -> bool:
    """Whether it is a heading such as "Province" or "From"."""
    return bool(_OWN.fullmatch(_words(heading)))


def names_neighbours(heading: str) -> bool:
    """Whether it is a heading such as "Neighbours", "To" or "Province 2"."""
    return bool(_OTHER.fullmatch(_words(heading)))


def names_several(heading: str) -> bool:
    """Whether it is such a heading in the plural, so that one cell may hold a list."""
    return names_neighbours(heading) and _words(heading).endswith(("s", "list"))


def _words(heading: str) -> str:
    unremarked = re.sub(r"\(s\)", "s", heading[:80].casefold()).partition("(")[0]
    return " ".join(re.findall(r"[^\W_]+", unremarked))
