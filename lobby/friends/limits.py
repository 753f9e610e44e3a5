"""The limits on friends and blocks, as docs/limits.md states them."""

from typing import NamedTuple


class Limits(NamedTuple):
    requests_a_day: int
    open_requests: int
    friends: int


OF_ACCOUNT = Limits(requests_a_day=20, open_requests=30, friends=200)
# A guest costs nothing to make, so each may do less.
OF_GUEST = Limits(requests_a_day=5, open_requests=10, friends=20)
BLOCKS = 1000

# After a request, or its refusal, another to the same player raises no notice for this long.
QUIET_DAYS = 7
# Nor does one to a player who has this many unanswered.
NOTICED_REQUESTS = 20

RECENT_MATCHES = 10
RECENT_PLAYERS = 12
