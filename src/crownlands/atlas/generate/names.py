"""Invented names for islands and Provinces."""

from random import Random

MAX_LETTERS = 10

_STEMS = """
    Alder Amber Ash Barrow Birch Black Bram Briar Cinder Cold Crow Dun Elder Elm Ember Fair Fallow
    Fen Fern Flint Fox Gale Glim Gorse Grey Gull Hare Hart Hazel Heron High Holly Iron Ivy Juni
    Kestle Kings Lark Linden Mar Mist Moss Nettle Oak Otter Pen Quarl Raven Reed Rook Rush Sable
    Salt Sedge Sker Sloe Stone Swan Tarn Thorn Umber Vetch Whit Willow Wolf Wren Yarrow Yew
"""
_INLAND = "by combe dale fell field ford garth holt hope hurst march mere moor stead wold"
_COASTAL = "by cliff firth haven holm mouth ness port sand wick"
_ISLAND_NAMES = "The {} Isle", "The Isle of {}mark", "The {} Reach", "The {} Shore", "The {} Sound"


def island_name(rng: Random) -> str:
    return rng.choice(_ISLAND_NAMES).format(rng.choice(_STEMS.split()))


def province_names(rng: Random, coastal: list[bool]) -> list[str]:
    """No two share a stem, and initials repeat as seldom as they can, to be told apart at once."""
    stems = _STEMS.split()
    rng.shuffle(stems)
    repeats = {stem: sum(s[0] == stem[0] for s in stems[:i]) for i, stem in enumerate(stems)}
    stems.sort(key=repeats.__getitem__)
    names = []
    used: list[str] = []
    for stem, by_the_sea in zip(stems, coastal, strict=False):
        endings = [
            ending
            for ending in (_COASTAL if by_the_sea and rng.random() < 0.6 else _INLAND).split()
            if len(stem + ending) <= MAX_LETTERS and stem[-1] != ending[0]
        ]
        rng.shuffle(endings)
        used.append(min(endings, key=used.count))
        names.append(stem + used[-1])
    return names
