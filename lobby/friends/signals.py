"""What friends tell the subjects above them."""

from django.dispatch import Signal

# player_id, who blocked, and other_id. Sent after the block's transaction, so that a receiver may
# lock a table, and sent again if the block is repeated.
blocked = Signal()
