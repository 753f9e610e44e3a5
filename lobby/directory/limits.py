"""The limits of the list, as docs/limits.md states them, and the pace of who is online."""

PAGE_SIZE = 48

# Someone stays online this long after their last socket, so that going to another page is unseen.
LINGER_SECONDS = 3
STORE_EVERY_SECONDS = 0.5
COUNT_EVERY_SECONDS = 1
