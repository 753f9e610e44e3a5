"""The bounds of the daily deal, as docs/daily.md states them."""

STANDINGS_A_PAGE = 100  # in the API
STANDINGS_SHOWN = 10
COMMITMENT_SHOWN = 8  # characters, in the lobby
PAST_DAYS_SHOWN = 7
# With less of the day left, a hand may not be finished in time, and the page says so.
LATE_MINUTES = 20
