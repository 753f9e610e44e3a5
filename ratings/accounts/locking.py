"""Locking players, in the order that docs/architecture.md lays down."""

from django.db import transaction
from django.db.models import QuerySet

from config.lib.refusal import Refusal
from config.lib.retry import ATTEMPTS
from ratings.accounts.models import Player
from ratings.accounts.signals import matches_sought


def lock_players(*player_ids: int) -> dict[int, Player]:
    """As they are now. Nobody renames, suspends or deletes them until the transaction ends."""
    players = Player.objects.filter(pk__in=player_ids).order_by("pk")
    return {player.pk: player for player in players.select_for_update(no_key=True)}


def lock_with_tables(player_id: int) -> Player:
    """Locks all that closing their account would change: their tables, and then the player."""
    for _ in range(ATTEMPTS):
        with transaction.atomic():
            held = _matches_of(player_id, lock=True)
            player = lock_players(player_id)[player_id]
            if _matches_of(player_id, lock=False) <= held:
                return player
            # They have come to another table meanwhile. Rolling back lets go of the locks.
            transaction.set_rollback(True)
    raise Refusal("not_stored")


def _matches_of(player_id: int, *, lock: bool) -> set[int]:
    found: set[int] = set()
    for _receiver, matches in matches_sought.send(Player, player_id=player_id):
        assert isinstance(matches, QuerySet)
        rows = matches.select_for_update(no_key=True) if lock else matches
        found.update(rows.values_list("pk", flat=True))
    return found
