"""What is kept and shown, and what calls for attention, as docs/monitoring.md states them."""

DAYS_KEPT = 30
RETURN_DAYS = 7
WAIT_WINDOWS = (1, 7)  # in days
WAITS_SAMPLED = 2000
# Whoever has three bots around them this soon came to practise, and waited for nobody.
PRACTICE_SECONDS = 10
NAMES_SHOWN = 100
WAITERS_SHOWN = 10

LONG_WAIT_SECONDS = 300
FEWEST_WAITS_TO_JUDGE = 5
LATE_SECONDS = 300
MANY_TASKS = 100
LITTLE_DISK_BYTES = 2**30
