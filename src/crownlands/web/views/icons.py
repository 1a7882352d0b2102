"""Icons as inline SVG."""

from functools import cache

from markupsafe import Markup

from crownlands.core.icon_files import shapes


@cache
def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes(name)}</svg>')
