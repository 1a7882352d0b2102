import re
from importlib.resources import files
from pathlib import Path


def test_no_page_is_drawn_before_the_scripts_that_work_its_controls():
    scripts = [
        (template.name, tag)
        for template in Path(str(files("crownlands"))).rglob("*.html")
        for tag in re.findall("<script[^>]* src=[^>]*>", template.read_text(encoding="utf-8"))
    ]
    assert len(scripts) > 10
    assert [(name, tag) for name, tag in scripts if 'blocking="render"' not in tag] == []
