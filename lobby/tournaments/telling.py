"""What entrants are told of a tournament. Its tables send the usual `started` themselves."""

from collections.abc import Collection, Iterator

from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from game.storage.models import Match
from lobby.friends.relations import is_blocked
from lobby.notices.changes import drop, notify, refresh
from lobby.notices.kinds import add_kind
from lobby.notices.models import Notice
from lobby.notices.reading import Facts
from lobby.notices.signals import alerted
from lobby.tournaments.models import Chair, Entrant, Round, Tournament
from ratings.accounts.models import Player

CALL, BEGUN, NEWS = "tournament", "tournament_begun", "tournament_news"
# Never shown. It records that its player has had their one notice sent to a partner.
_ASKED = "partner_asked"

_NEWS = {
    "named": _("%(by)s wants you as their partner in “%(name)s”."),
    "left_out": _("You missed a whole round of “%(name)s”. Enter again to play the next."),
    "entrant_removed": _("You were removed from the tournament “%(name)s”."),
    "played": _("The tournament “%(name)s” is over. The final standings are in."),
    "ended": _("The tournament “%(name)s” was ended early."),
    "called_off": _("The tournament “%(name)s” was called off, since it did not start in time."),
    "deserted": _("The tournament “%(name)s” is over, since nobody was left to play."),
}


def call(tournament: Tournament) -> None:
    """Its set time is near."""
    players = _entered(tournament)
    refresh(players)
    alerted.send(Tournament, player_ids=players, kind=CALL, facts=_about(tournament))


def tell(tournament: Tournament, players: Collection[int], news: str) -> None:
    """It takes the place of any earlier news of that tournament."""
    Notice.objects.filter(player__in=players, kind=NEWS, facts__tournament=tournament.code).delete()
    facts = _about(tournament) | {"news": news}
    Notice.objects.bulk_create(Notice(player_id=one, kind=NEWS, facts=facts) for one in players)
    refresh(players)


def tell_named(tournament: Tournament, by: Player, partner: Player) -> None:
    """Once for each sender and tournament, so that naming people is no way to pester them."""
    asked = {"tournament": tournament.code, "until": 0}
    _row, is_first = Notice.objects.get_or_create(player=by, kind=_ASKED, facts=asked)
    if is_first and not is_blocked(by.pk, partner.pk):
        notify(partner.pk, NEWS, news="named", by=by.username, **_about(tournament))


def tell_end(tournament: Tournament) -> None:
    asks = Q(kind=_ASKED) | Q(kind=NEWS, facts__news="named")
    Notice.objects.filter(asks, facts__tournament=tournament.code).delete()
    players = tournament.entrants.filter(
        state__in=(Entrant.State.ENTERED, Entrant.State.ABSENT), player__is_deleted=False
    )
    told = set(players.values_list("player", flat=True))
    if tournament.ending == Tournament.Ending.CALLED_OFF and not tournament.maker.is_deleted:
        told.add(tournament.maker_id)
    tell(tournament, told, tournament.ending)


def show_name(tournament: Tournament) -> None:
    """After it has changed."""
    for notice in Notice.objects.filter(kind=NEWS, facts__tournament=tournament.code):
        Notice.objects.filter(pk=notice.pk).update(facts=notice.facts | _about(tournament))
    refresh_entrants(tournament)


def forget(tournament: Tournament, player: int) -> None:
    drop(player, kind=NEWS, facts__tournament=tournament.code)


def refresh_entrants(tournament: Tournament) -> None:
    refresh(_entered(tournament))


def _entered(tournament: Tournament) -> list[int]:
    entered = tournament.entrants.filter(state=Entrant.State.ENTERED)
    return list(entered.values_list("player", flat=True))


def _about(tournament: Tournament) -> Facts:
    path = tournament.get_absolute_url()
    return {"tournament": tournament.code, "name": tournament.name, "path": path}


def _calls(players: Collection[int]) -> Iterator[tuple[int, Facts]]:
    is_near = Q(tournament__is_called=True, tournament__status=Tournament.Status.WAITING)
    entrants = Entrant.objects.filter(
        is_near | Q(tournament__status=Tournament.Status.RUNNING),
        player__in=players,
        state=Entrant.State.ENTERED,
        tournament__rounds__status=Round.Status.COMING,
    )
    for player, code, name, number in entrants.order_by("pk").values_list(
        "player", "tournament__code", "tournament__name", "tournament__rounds__number"
    ):
        yield player, {"kind": CALL, "round": number, **_about(Tournament(code=code, name=name))}


def _begun(players: Collection[int]) -> Iterator[tuple[int, Facts]]:
    kept = Chair.objects.filter(
        is_kept=True,
        board__match__status=Match.Status.RUNNING,
        entrant__player__in=players,
        entrant__state=Entrant.State.ENTERED,
    )
    for player, table, code, name in kept.order_by("pk").values_list(
        "entrant__player",
        "board__match__code",
        "entrant__tournament__code",
        "entrant__tournament__name",
    ):
        yield player, {"kind": BEGUN, "table": table, **_about(Tournament(code=code, name=name))}


def may_be_called_from(table: str, player: int) -> bool:
    """Whether a tournament other than that table's may have something to tell them there."""
    entered = Entrant.objects.filter(
        player=player,
        state__in=(Entrant.State.ENTERED, Entrant.State.ABSENT),
        tournament__status__in=(Tournament.Status.WAITING, Tournament.Status.RUNNING),
    )
    return entered.exclude(chairs__board__match__code=table).exists()


def _call_words(notice: Facts) -> str:
    if notice["round"] == 1:
        return gettext("“%(name)s” starts soon. You will be taken to your table.") % notice
    return gettext("Round %(round)s of “%(name)s” starts after the break.") % notice


def _news_words(notice: Facts) -> str:
    text = _NEWS.get(notice["news"])
    return gettext(text) % notice if text else ""


add_kind(CALL, _call_words, _calls)
add_kind(BEGUN, _("Your round of “%(name)s” has begun. A bot plays for you there."), _begun)
add_kind(NEWS, _news_words)
