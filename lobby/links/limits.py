"""The limits of lasting tables, as docs/limits.md states them."""

from config.lib.allowance import Rate

TABLES_KEPT = 5
# How long after a match's end its players may still be looking at it, or asking for a rematch.
JUST_PLAYED_SECONDS = 600
# How often a maker hears of visits to one table: three friends at once, but nobody all day long.
VISITS = Rate(1, 1800, burst=3)
VISITS_BY_ONE = Rate(1, 3600)
