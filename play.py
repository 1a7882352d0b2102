#!/usr/bin/env python3
"""Set Crownlands up in .venv if need be, and start it. Arguments go to `crownlands`."""

import sys

from scripts import environment

if __name__ == "__main__":
    environment.launch(sys.argv[1:])
