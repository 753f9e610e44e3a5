"""The commands that need neither Django nor a database."""

NAMES = ("referee", "solve", "advise", "verify")  # These read JSON Lines.
GROUPS = {"records": NAMES, "bots": ("arena",)}
