"""The pace of notices, as docs/notices.md states it."""

REREAD_SECONDS = 10
REREAD_AT_MOST = 500  # besides those who wait at a table
PLAYERS_A_QUERY = 500
