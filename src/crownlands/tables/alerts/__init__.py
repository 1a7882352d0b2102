"""When players and groups are alerted. `crownlands.alerts` knows how to reach each service.

`waits` says what a table wants of a browser, and `timing` which alerts that calls for. `planner`
keeps a table's outbox in line with both, and `dispatcher` sends what is due, in the words of
`wording`. `address_book` has what a player can do with their addresses.
"""
