"""The rules of 101 Okey: pure functions over immutable values, on the standard library alone."""

# Raise it when the book's game comes to play differently, and keep the old way for the hands whose
# `board.edition.version` is lower. A changed number or a new house rule needs no new version.
RULES_VERSION = 1
