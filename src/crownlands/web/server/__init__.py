"""Starting the server, and the limits and guards on every request."""
