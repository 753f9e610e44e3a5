"""The pace of notices, as docs/notices.md states it."""

REREAD_SECONDS = 10
PLAYERS_A_QUERY = 500
