#!/usr/bin/env python3
"""Set up .venv and Chromium if need be, and run every check. Arguments go to pytest."""

import sys

from scripts import checks

if __name__ == "__main__":
    sys.exit(checks.run(sys.argv[1:]))
