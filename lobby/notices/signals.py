"""What notices tell the subjects above them."""

from django.dispatch import Signal

# Something happened that is worth reaching a closed tab for. Send it once, inside the transaction,
# and leave out whoever caused it.
#   player_ids: whom it concerns
#   kind: "filled", "started", "joined", "invited", "rematch" or "friend_request"
#   facts: a dict of the notice's fields: `table`, a table's code, and `by`, a player's name
alerted = Signal()
