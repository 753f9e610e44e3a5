"""What the game tells the apps above it, inside the transaction that stores the fact."""

from django.dispatch import Signal

seat_freed = Signal()  # match_id, seat, player_id, and is_excused if an outage was to blame
match_ended = Signal()  # match_id, and the four seats' totals unless it is void
parking_changed = Signal()  # match_id
seats_sought = Signal()  # match_id. The lobby returns the people who wait for it, by seat.
# match, viewer_id. Of one with an occasion, and someone who has not played in it. May refuse.
access_sought = Signal()
# request, code, of a sealed or a tournament's match. An answer is a link's `url` and `label`.
way_out_sought = Signal()
