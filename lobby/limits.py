"""The lobby's limits, as docs/company.md states them."""

SEATS = range(4)
HANDS = (3, 5, 7, 9, 11)
SHORTEST_TURN, USUAL_TURN, LONGEST_TURN = 15, 45, 120
HIGHEST_MINIMUM_RATING = 5000
TABLES_A_MINUTE = 120
PAGE_SIZE = 48

IDLE_SECONDS = 300
HOLD_SECONDS = 120
# A seat's `seen_at` is renewed this rarely, so that most requests write nothing.
SEEN_EVERY_SECONDS = 30

CHAT_LENGTH = 200
CHAT_LINES, CHAT_SECONDS = 5, 10
CHAT_HISTORY = 30
CHAT_KEPT_DAYS = 2
REPORTS_A_DAY = 20
REPORTS_KEPT_DAYS = 90
