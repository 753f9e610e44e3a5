"""The rules of 101 Okey: pure functions over immutable values, on the standard library alone."""

# Stored with every deal, so that a later change of rules can tell old hands from new.
RULES_VERSION = 1
