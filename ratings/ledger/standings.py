"""Who is in which place. Only active players who have finished a rated match have one."""

from django.db import transaction
from django.db.models import F, Sum

from ratings.accounts.models import Player
from ratings.ledger.models import RatingCount


def top_ten() -> list[tuple[int, Player]]:
    """Places and players. Equal ratings share a place, and more wins are listed first."""
    ranked = Player.objects.filter(ranked_rating__isnull=False)
    best = list(ranked.order_by("-ranked_rating", "-matches_won", "id")[:10])
    ratings = [player.ranked_rating for player in best]
    return [(1 + ratings.index(player.ranked_rating), player) for player in best]


def place_of(player: Player) -> int | None:
    if player.ranked_rating is None:
        return None
    above = RatingCount.objects.filter(rating__gt=player.ranked_rating)
    return 1 + int(above.aggregate(count=Sum("players", default=0))["count"])


@transaction.atomic
def rerank(player_id: int) -> None:
    """Counts a player under their present rating. Safe to call at any time."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    wanted = player.rating if player.is_active and player.matches_played else None
    if wanted == player.ranked_rating:
        return
    steps = [(player.ranked_rating, -1), (wanted, 1)]
    # In one order, so that two players who pass each other do not deadlock.
    for rating, step in sorted((rating, step) for rating, step in steps if rating is not None):
        RatingCount.objects.bulk_create([RatingCount(rating=rating)], ignore_conflicts=True)
        RatingCount.objects.filter(rating=rating).update(players=F("players") + step)
    Player.objects.filter(pk=player_id).update(ranked_rating=wanted)
