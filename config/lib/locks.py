"""A lock by name, for what has no row to lock yet."""

from django.db import connection


def lock_until_commit(name: str) -> None:
    """On all servers. SQLite needs none, since it has one transaction at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])
