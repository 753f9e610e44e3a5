"""The chat's limits, as docs/limits.md states them."""

CHAT_LENGTH = 200
CHAT_LINES, CHAT_SECONDS = 5, 10
CHAT_HISTORY = 30
CHAT_KEPT_DAYS = 2
REPORTS_A_DAY = 20
REPORTS_KEPT_DAYS = 90
