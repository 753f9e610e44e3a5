"""All that a viewer may know of a tournament, for the API and the pages alike.

It reads scores only from scored rounds, so nothing here tells of a table in a sealed one.
"""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from config.lib import site_time
from game.storage.models import Match
from lobby.tables.limits import SEATS
from lobby.tournaments import limits, sides
from lobby.tournaments.changes import refusal_of_entry
from lobby.tournaments.models import Board, Chair, Entrant, Round, Tournament
from lobby.tournaments.scoring import places
from lobby.tournaments.timing import called_off_at
from ratings.accounts.models import Player

Facts = dict[str, Any]


def state_of(tournament: Tournament, viewer: Player | None) -> Facts:
    """As `serializers.TournamentState` describes it. Ask `access.may_see` first."""
    entrants = {one.pk: one for one in tournament.entrants.select_related("player").order_by("pk")}
    rounds = _rounds(tournament, entrants)
    begun = [one for one in rounds if one["status"] != Round.Status.COMING]
    following = Tournament.objects.filter(previous=tournament).values_list("code", flat=True)
    return {
        **_facts(tournament),
        "options": tournament.options.by_name(),
        "break_seconds": tournament.break_seconds,
        "ending": tournament.ending or None,
        "next": following.first(),
        "entrants": sum(one.state == Entrant.State.ENTERED for one in entrants.values()),
        "entrants_needed": sides.entrants_needed(tournament),
        "called_off_at": called_off_at(tournament),
        "round": len(begun),
        "tables": [[table["id"] for table in one["tables"]] for one in begun if one["seated"]],
        "schedule": rounds,
        "standings": _standings(tournament, list(entrants.values()), len(begun)),
        "you": viewer and own_part(tournament, viewer, list(entrants.values())),
    }


def cards_of(tournaments: QuerySet[Tournament]) -> list[Facts]:
    """For a list, in the order given, with one query."""
    entered = Count("entrants", filter=Q(entrants__state=Entrant.State.ENTERED))
    found = tournaments.select_related("maker", "club").annotate(entered=entered)
    return [_facts(one) | {"entrants": one.entered} for one in found[: limits.LISTED]]


def unfinished() -> QuerySet[Tournament]:
    """Running ones first, and then the soonest."""
    tournaments = Tournament.objects.filter(
        status__in=(Tournament.Status.RUNNING, Tournament.Status.WAITING)
    )
    return tournaments.order_by("status", "starts_at", "pk")


def public() -> QuerySet[Tournament]:
    return unfinished().filter(is_public=True, maker__is_active=True)


def own(player_id: int) -> QuerySet[Tournament]:
    """Those that they have made or are in."""
    theirs = Entrant.objects.filter(
        player=player_id, state__in=(Entrant.State.ENTERED, Entrant.State.ABSENT)
    )
    made = Q(maker=player_id) & (Q(is_for_club=False) | Q(club__memberships__player=player_id))
    found = Tournament.objects.filter(made).values("pk")
    return unfinished().filter(Q(pk__in=found) | Q(pk__in=theirs.values("tournament")))


def next_start(viewer_id: int | None) -> datetime | None:
    """The soonest set time within a week, of the public ones and their own. One query."""
    now = timezone.now()
    which = Q(pk__in=public().values("pk"))
    if viewer_id:
        which |= Q(pk__in=own(viewer_id).values("pk"))
    soon = Tournament.objects.filter(
        which, status=Tournament.Status.WAITING, starts_at__range=(now, now + timedelta(days=7))
    )
    return soon.order_by("starts_at").values_list("starts_at", flat=True).first()


def _facts(tournament: Tournament) -> Facts:
    club = tournament.club
    return {
        "id": tournament.code,
        "name": tournament.name,
        "maker": tournament.maker.display_name,
        "club": club and {"id": club.code, "name": club.name},
        "public": tournament.is_public,
        "status": tournament.status,
        "rounds": tournament.round_count,
        "hands": tournament.chosen["hands"],
        "partners": tournament.has_partners,
        "duplicate": tournament.is_duplicate,
        "weekly": tournament.weekly_from is not None,
        "starts_at": tournament.starts_at,
    }


def _rounds(tournament: Tournament, entrants: Mapping[int, Entrant]) -> list[Facts]:
    names = {pk: entrant.player.display_name for pk, entrant in entrants.items()}
    seats: dict[int, list[str | None]] = defaultdict(lambda: [None] * len(SEATS))
    chairs = Chair.objects.filter(entrant__tournament=tournament)
    for board, seat, entrant in chairs.values_list("board", "seat", "entrant"):
        seats[board][seat] = names.get(entrant)
    tables = defaultdict(list)
    boards = Board.objects.filter(round__tournament=tournament)
    unmade: set[int] = set()
    for pk, round_id, number, code, status in boards.order_by("number").values_list(
        "pk", "round", "number", "match__code", "match__status"
    ):
        if code is None:
            unmade.add(round_id)
            continue
        is_over = status != Match.Status.RUNNING
        tables[round_id].append(
            {"id": code, "number": number, "seats": seats[pk], "finished": is_over}
        )
    rounds = tournament.rounds.exclude(status=Round.Status.DROPPED, started_at=None)
    found = []
    for one in rounds.select_related("deals").order_by("number"):
        is_sealed = bool(one.deals and one.deals.is_sealed)
        due_at = None if one.started_at else one.due_at
        found.append(
            {
                "number": one.number,
                "status": one.status,
                "starts_in": due_at and max(0, due_at - site_time.now()),
                "commitments": one.deals.commitments if one.deals else [],
                "sealed": is_sealed,
                "seated": bool(tables[one.pk]) and one.pk not in unmade,
                "tables": [t | {"finished": None} if is_sealed else t for t in tables[one.pk]],
            }
        )
    return found


def _standings(tournament: Tournament, entrants: list[Entrant], rounds: int) -> list[Facts]:
    scores = sides.scores_by_round(tournament)
    is_open = tournament.status != Tournament.Status.FINISHED
    listed = [
        one
        for one in entrants
        if one.state != Entrant.State.REMOVED
        and (
            one.side is not None or (one.state == Entrant.State.ENTERED and (is_open or not rounds))
        )
    ]
    if scores and not is_open:
        listed = [one for one in listed if one.side in scores]
    ranked = sides.sides_of(listed)
    totals = [sides.total(scores[side].values()) for side in ranked]
    rows = []
    for (side, members), score, place in zip(ranked.items(), totals, places(totals), strict=True):
        first, *others = members
        by_round = [scores[side].get(number) for number in range(1, rounds + 1)]
        is_in = any(member.state == Entrant.State.ENTERED for member in members)
        rows.append(
            {
                "place": place,
                "username": first.player.display_name,
                "partner": others[0].player.display_name if others else None,
                "points": _number(score.points),
                "penalty": score.penalty,
                "by_round": [one and _number(one.points) for one in by_round],
                "state": Entrant.State.ENTERED.value if is_in else first.state,
            }
        )
    return sorted(rows, key=lambda row: row["place"])


def _number(points: Fraction) -> float:
    return int(points) if points.denominator == 1 else float(points)


def own_part(tournament: Tournament, viewer: Player, entrants: list[Entrant]) -> Facts:
    mine = next((one for one in entrants if one.player_id == viewer.pk), None)
    new = [one for one in entrants if one.side is None and one.state == Entrant.State.ENTERED]
    together = [one for one in entrants if one.side is not None] + new
    side = next((s for s in sides.sides_of(together).values() if mine in s), [])
    playing = Match.objects.filter(
        board__round__tournament=tournament,
        status=Match.Status.RUNNING,
        participants__player=viewer,
        participants__left=False,
    )
    refusal = refusal_of_entry(tournament, viewer, mine)
    return {
        "username": viewer.username,
        "is_maker": tournament.maker_id == viewer.pk,
        "state": mine and mine.state,
        "barred": refusal and refusal.as_json(),
        "table": playing.values_list("code", flat=True).first(),
        "partner": next((one.player.display_name for one in side if one != mine), None),
        "named": mine.wish.display_name if mine and mine.wish else None,
        "named_by": [one.player.username for one in new if one.wish_id == viewer.pk],
    }
