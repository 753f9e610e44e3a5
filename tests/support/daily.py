"""Results of the daily deal that nobody had to play for."""

import random
import secrets


def crowd(size, days_ago=0):
    """So many new accounts have finished that day's deal. Their matches have no log."""
    from game import services
    from game.models import Match
    from lobby.daily import days
    from lobby.models import DailyDeal, DailyTry
    from ratings.models import Player

    deal, _ = DailyDeal.objects.get_or_create(
        date=days.today() - days.DAY * days_ago, defaults={"deals": lambda: services.share_deals(1)}
    )
    lot, names = random.Random(size), [f"k{secrets.token_hex(5)}" for _ in range(size)]
    players = Player.objects.bulk_create(Player(username=name, name_key=name) for name in names)
    terms = {"hands": 1, "private": True, "occasion": "daily", "status": "finished"}
    matches = Match.objects.bulk_create(Match(deals=deal.deals, **terms) for _ in names)
    DailyTry.objects.bulk_create(
        DailyTry(
            match=match,
            day=deal,
            player=player,
            state="finished",
            penalty=lot.choice([-101, 202, 202, 303, *lot.sample(range(130), 8)]),
            finished_at=days.now(),
        )
        for match, player in zip(matches, players, strict=True)
    )
