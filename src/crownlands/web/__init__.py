"""The HTTP routes, and the pages that every game shares."""
