"""The limits of tables and seats, as docs/limits.md states them."""

SEATS = range(4)
HIGHEST_MINIMUM_RATING = 5000
TABLES_A_MINUTE = 120
SOURCE_LENGTH = 64

SHOWN_IDLE_SECONDS = 90
IDLE_SECONDS = 300
AWAITED_SECONDS = 45
HOLD_SECONDS = 120
INVITED_HOLD_SECONDS = 240
LASTING_SECONDS = 24 * 3600
ROLL_CALL_SECONDS = 3
# A seat's `seen_at` is renewed this rarely, so that most requests write nothing.
SEEN_EVERY_SECONDS = 30
