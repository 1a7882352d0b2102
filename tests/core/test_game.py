import inspect
import re
from pathlib import Path

from crownlands.core import game


def test_each_type_that_the_protocol_points_to_is_in_the_file_that_it_names():
    package = Path(game.__file__).parents[1]
    pointers = re.findall(r"`(\w+)` in ([\w/]+\.py)", inspect.getsource(game))

    assert len(pointers) > 8
    for name, file in pointers:
        source = (package / file).read_text("utf-8")
        assert re.search(rf"^(class {name}\b|{name} = )", source, re.MULTILINE), (name, file)
