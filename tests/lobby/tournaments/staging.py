"""A tournament's large first round, written straight into the database with made-up sheets."""

import secrets
from random import Random


def stage_round(code, count, names=("Ayşe", "Burak", "Çağlayan", "İlker")):
    """Fills it up to `count` entrants, who have played round 1. Then it has a break, or is over."""
    from django.db import transaction
    from django.utils import timezone

    from config.lib import site_time
    from game.models import Match
    from lobby.models import Board, Chair, Entrant, Tournament
    from lobby.tournaments import rounds, scoring
    from lobby.tournaments.draw import draw
    from ratings.models import Player

    chance, tag = Random(count), secrets.token_hex(2)
    with transaction.atomic():
        tournament = Tournament.objects.get(code=code)
        hands, partners = tournament.options.hands, tournament.has_partners
        for number in range(count - tournament.entrants.count()):
            player = Player.objects.create_user(f"{chance.choice(names)}{tag}{number}")
            Entrant.objects.create(tournament=tournament, player=player)
        round = tournament.rounds.get()
        draw(tournament, round)
        boards = list(Board.objects.filter(round=round).order_by("number"))
        for board in boards:
            board.match = Match.objects.create(hands=hands, status="void", private=True)
            board.sheet = [[chance.randrange(-101, 203) for _ in range(4)] for _ in range(hands)]
            board.save()
        scores = scoring.duplicate_round([board.sheet for board in boards], partners)
        for chair in Chair.objects.filter(board__round=round).select_related("board"):
            points, chair.penalty = scores[chair.board.number - 1][chair.seat]
            chair.points = str(points)
            chair.save()
        round.status, round.started_at, round.ended_at = "scored", timezone.now(), timezone.now()
        round.save()
        round.deals.is_sealed = False
        round.deals.save()
        if tournament.round_count == 1:
            rounds.finish(tournament, "played")
        else:
            Tournament.objects.filter(code=code).update(status="running")
            rounds.prepare(tournament, 2, site_time.now() + tournament.break_seconds)


def end_break(code):
    from lobby.models import Round

    Round.objects.filter(tournament__code=code, status="coming").update(due_at=1)
