#!/usr/bin/env python3
"""Set up whatever the checks need, and run them all.

`--quick` leaves out the slow tests, which need a browser, PostgreSQL, nginx or an install, or
search for leaked secrets. Other arguments go to pytest.
"""

import sys

from scripts import checks

if __name__ == "__main__":
    sys.exit(checks.run(sys.argv[1:]))
