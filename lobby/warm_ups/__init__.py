"""A match against bots for someone who waits at a table."""
