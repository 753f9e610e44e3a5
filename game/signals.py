"""What the game tells the apps above it, inside the transaction that stores the fact."""

from django.dispatch import Signal

seat_freed = Signal()  # match_id, seat, player_id
match_ended = Signal()  # match_id
parking_changed = Signal()  # match_id
