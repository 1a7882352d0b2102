"""The HTTP routes, in a module for each group of them."""
