"""A map as a game sees it: the graph of Provinces, and its stored drawing."""
