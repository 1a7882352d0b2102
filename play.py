#!/usr/bin/env python3
"""Set Crownlands up in .venv if need be, and start it. Arguments go to `crownlands`."""

import sys

from scripts.launch import launch

if __name__ == "__main__":
    launch(sys.argv[1:])
