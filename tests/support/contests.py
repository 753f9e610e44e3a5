"""Tables that share deals, and every address that takes a match's code."""

import re
import secrets

from django.urls import get_resolver

from game.match.options import MatchOptions


def arrange_contest(occasion, *lineups, hands=1):
    """A seat is a player's id or a bot's level. Returns the tables' codes."""
    from game import services
    from lobby.tables.arranging import Contest, arrange_table
    from ratings.models import Player

    deals, codes = services.share_deals(hands), []
    for lineup in lineups:
        seats = [who if isinstance(who, str) else Player.objects.get(pk=who) for who in lineup]
        contest = Contest(occasion, deals, lineup if occasion == "daily" else ())
        options = MatchOptions(hands, friendly=True)
        codes.append(arrange_table(seats, options, secrets.token_hex(8), False, contest).match.code)
    return codes


def paths_of(code, patterns=None, prefix="/"):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from paths_of(code, pattern.url_patterns, route)
        elif re.match(r"(/api)?/(tables|matches)/<", route):
            yield re.sub(r"<[^>]+>", "1", re.sub(r"<[^>]+>", code, route, count=1))
