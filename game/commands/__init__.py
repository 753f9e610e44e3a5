"""The commands that read JSON Lines. They need neither Django nor a database."""

NAMES = ("referee", "solve", "advise", "verify")
