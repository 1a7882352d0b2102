"""What play.py and check.py do. It needs only the standard library.

Those two and this file keep to syntax that every Python reads, so that an old one gets this far.
"""

import sys

OLDEST_PYTHON = (3, 11)

if sys.version_info[:2] < OLDEST_PYTHON:
    sys.exit(
        "Crownlands needs Python 3.11 or newer, but this is Python "
        + ".".join(map(str, sys.version_info[:2]))
        + ". Install a newer one from python.org, and run this again with it."
    )
