"""Guests: players who have given only a name, and no password."""
