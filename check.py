#!/usr/bin/env python3
"""Set up whatever the checks need, and run them all. Arguments go to pytest."""

import sys

from scripts import checks

if __name__ == "__main__":
    sys.exit(checks.run(sys.argv[1:]))
