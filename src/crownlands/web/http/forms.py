"""Reading the body of a request that a page makes, which is seldom large."""

from crownlands.core.shapes import Json, check_depth, plain_copy
from crownlands.web.http.requests import read_json

MAX_VALUES = 20_000
"""Far more than any page sends. Copying all that a body may hold takes a third of a second."""


def read_form(data: bytes, where: str = "request", most: int = MAX_VALUES) -> Json:
    """The body as plain data, which is safe to store and to show. Raises InvalidRecord."""
    given = read_json(data)
    check_depth(given, f"The {where}", most)
    copy: Json = plain_copy(given, where)
    return copy
