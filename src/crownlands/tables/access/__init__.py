"""Who may do what at a table: tokens, links, seats and officials."""
