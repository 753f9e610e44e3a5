"""Thrown matches, the cases that staff look into, and the wait of those who keep fleeing."""
