"""A match as its log tells it: the state, the entries that may come next, and what seats see.

Nothing here touches a database, a socket or the time of day.
"""
