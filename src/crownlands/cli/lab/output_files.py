"""Checking and writing the files that a command is told to write."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote


def check_writable(paths: Sequence[Path | None], read: Sequence[object] = ()) -> None:
    """Refuse a path that cannot be written or is named twice, before any work is done."""
    taken = {os.path.realpath(each) for each in read if isinstance(each, Path | str)}
    for path in filter(None, paths):
        if os.path.realpath(path) in taken:
            raise InvalidRecord(f"The file {quote(str(path))} is named twice. Choose another.")
        taken.add(os.path.realpath(path))
        with writing(path):
            new = not os.path.lexists(path)
            path.open("ab").close()
            if new:
                path.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write the path into an InvalidRecord."""
    try:
        yield
    except OSError as error:
        raise InvalidRecord(f"Cannot write {str(path)!r}: {error.strerror or error}.") from None
