"""The limits on invitations, as docs/limits.md states them. An accepted one counts towards none."""

from typing import NamedTuple

PERIOD_SECONDS = 3600


class Limits(NamedTuple):
    """Of one sender, in a period."""

    in_all: int
    to_one: int
    declines_by_one: int


TO_FRIENDS = Limits(in_all=60, to_one=6, declines_by_one=3)
TO_OTHERS = Limits(in_all=15, to_one=3, declines_by_one=2)
# A guest costs nothing to make, so each may do less.
FROM_GUEST_TO_OTHERS = Limits(in_all=5, to_one=2, declines_by_one=1)

# That stand for one player, from those who are not their friends.
STANDING_FROM_OTHERS = 5
# By one sender at one public table.
UNTAKEN_HOLDS = 3
# Another invitation from the same sender within this time reaches no closed tab.
QUIET_SECONDS = 300
KEPT_SECONDS = 24 * 3600
