"""Starting a warm-up, and dropping it. Its match names its player, who holds no `Seat` there."""

from django.db.models import QuerySet

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game import services
from game.match.options import HANDS, LONGEST_TURN, MatchOptions
from game.storage.models import Match
from lobby.tables.changes import locked
from lobby.tables.limits import SEATS
from lobby.tables.models import BotLevel, Seat, Table
from ratings.accounts.models import Player

WARM_UPS_A_MINUTE = 20


@retry_deadlocks
def warm_up(table: Table, player: Player) -> Match:
    """Their running warm-up, or else a new one. The table's lock orders this with its start."""
    with locked(table) as table:
        if not table.seats.filter(player=player).exists():
            raise Refusal("not_seated")
        if not table.is_waiting:
            raise Refusal("already_started")
        theirs = Match.objects.filter(warm_up_of=player)
        if running := theirs.filter(status=Match.Status.RUNNING, parked_at=None).first():
            return running
        rates.spend(f"warm-ups.{player.pk}", Rate(WARM_UPS_A_MINUTE, 60, "too_many_warm_ups"))
        drop(theirs)
        return _start(table, player)


def _start(waited_at: Table, player: Player) -> Match:
    real = waited_at.match.options
    options = MatchOptions(
        HANDS[0], real.rules, LONGEST_TURN, private=True, friendly=True, unaided=real.unaided
    )
    match = services.new_match(options, warm_up_of=player)
    table = Table.objects.create(match=match, source=f"warm-up:{match.code}")
    bots = [Seat(table=table, number=number, bot=BotLevel.REGULAR.value) for number in SEATS[1:]]
    Seat.objects.bulk_create(bots)
    services.start_match(match, [player, *(seat.bot for seat in bots)])
    return match


def drop(warm_ups: QuerySet[Match]) -> None:
    # Looking first spares SQLite's one writer.
    if warm_ups.exists():
        services.discard_warm_ups(warm_ups)
