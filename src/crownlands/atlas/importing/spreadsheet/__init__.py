"""Reading a CSV of borders as spreadsheets save it. `convert.py` is the way in."""
