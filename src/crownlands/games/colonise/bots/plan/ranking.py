"""Choosing among options by their worth."""


def ranked(worths: list[float], rank: int) -> int:
    """The index of the worth that so many others beat. Among equals, the earlier wins."""
    if rank:
        return sorted(range(len(worths)), key=worths.__getitem__, reverse=True)[rank]
    best = 0
    for index in range(1, len(worths)):
        if worths[index] > worths[best]:
            best = index
    return best
