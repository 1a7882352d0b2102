"""The browser's table for a game that has no pages of its own.

It knows a game only by its `compose`, its `view`, its `words` and its package's docstring.
"""
