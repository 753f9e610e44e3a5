"""The pace of the roll call, as docs/starting.md states it."""

CALL_EVERY_SECONDS = 0.5
# For this long, one server's word that a player is there holds for the others.
ANSWER_SECONDS = 1.5
PAUSE_AFTER_FAULT_SECONDS = 3
