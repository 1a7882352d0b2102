"""A package, so that pytest closes Chromium on leaving it."""
