"""The limits of lasting tables, as docs/limits.md states them."""

from config.lib.allowance import Rate

TABLES_KEPT = 5
# How long after its end a match's own players are left at its table, whatever has followed it.
JUST_PLAYED_SECONDS = 600
# How often a maker hears of visits to one table: three friends at once, but nobody all day long.
VISITS = Rate(1, 1800, burst=3)
VISITS_BY_ONE = Rate(1, 3600)
