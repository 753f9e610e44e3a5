"""What the ledger tells the subjects above it."""

from django.dispatch import Signal

# change. Once for each row, inside the transaction that applies it, with its player locked.
change_applied = Signal()
ruled = Signal()  # ruling. Inside its transaction, with its corrections written and still pending.
