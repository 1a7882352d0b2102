"""Worker processes, for bots and for slow work, and the order in which askers get them."""
