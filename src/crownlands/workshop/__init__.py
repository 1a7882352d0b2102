"""The Workshop without HTTP: the rule and map editors, and making and running playtests."""
