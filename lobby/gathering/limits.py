"""The pace and reach of the look at other tables, as docs/quick-play.md states them."""

LOOK_EVERY_SECONDS = 2
TABLES_COMPARED = 50
