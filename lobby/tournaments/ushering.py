"""Making a drawn board's table, and bringing its entrants there from wherever they sit."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, QuerySet

from config.lib.refusal import Refusal
from game.match.occasions import TOURNAMENT
from game.match.state import STAND_IN_LEVEL
from game.storage.models import Match, Participant
from lobby.notices.changes import refresh
from lobby.tables import seating
from lobby.tables.arranging import Contest, arrange_table
from lobby.tables.changes import alone_with_bots, announce_change, find_table, locked, table_of
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat
from lobby.tables.signals import table_started
from lobby.tournaments.models import Board, Chair, Entrant, Round, Tournament
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player

BOT_LEVEL = STAND_IN_LEVEL


def arrange(tournament: Tournament, round: Round, board: Board) -> None:
    """A bot has the seat of whoever has gone since the draw, and its result is theirs."""
    chairs = board.chairs.filter(entrant__state=Entrant.State.ENTERED)
    at = dict(chairs.values_list("seat", "entrant__player"))
    for seat in (
        Seat.objects.filter(player__in=at.values()).select_related("player").order_by("table")
    ):
        assert seat.player
        _stand_up(seat.player)
    players = {
        pk: p for pk, p in lock_players(*at.values()).items() if p.is_active and not p.is_bot
    }
    kept = set(Seat.objects.filter(player__in=players).values_list("player", flat=True))
    seats = [players.get(at.get(seat, 0), BOT_LEVEL) for seat in SEATS]
    source = f"tournament:{tournament.code}:{round.number}:{board.number}"
    contest = Contest(TOURNAMENT, round.deals, kept)
    board.match = arrange_table(seats, tournament.options, source, False, contest).match
    board.save(update_fields=["match"])
    if kept:
        board.chairs.filter(entrant__player__in=kept).update(is_kept=True)
        refresh(kept)


def _stand_up(player: Player) -> None:
    """From a waiting table, or from a match against bots. Nobody is made to leave people."""
    if old := table_of(player.pk):
        with suppress(Refusal), locked(old) as table:
            is_alone = alone_with_bots(table.seats.filter(player=player)).exists()
            seating.leave(table, player, only_before_start=not is_alone)


def now_free() -> QuerySet[Chair]:
    """The kept seats, at tables that still play, whose entrants' other match is over."""
    player = OuterRef("entrant__player")
    elsewhere = Seat.objects.filter(player=player, table__match__status=Match.Status.RUNNING)
    playing = Participant.objects.filter(player=player, match=OuterRef("board__match"), left=False)
    chairs = Chair.objects.filter(is_kept=True, board__match__status=Match.Status.RUNNING)
    return chairs.filter(~Exists(elsewhere), Exists(playing), entrant__player__is_active=True)


def bring(chair: Chair) -> None:
    """Gives them their `Seat`, which takes them to the table as any start does."""
    player, match = chair.entrant.player, chair.board.match
    assert match
    _stand_up(player)
    with locked(find_table(match.code)) as table:
        lock_players(player.pk)
        if now_free().filter(pk=chair.pk).exists() and not table_of(player.pk):
            seating.take_seat(table, player, chair.seat)
            Chair.objects.filter(pk=chair.pk).update(is_kept=False)
            announce_change(table)
            table_started.send(type(table), table=table, player_ids=[player.pk])
