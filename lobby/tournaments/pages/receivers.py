"""What other pages show of a tournament: its tables', a sealed one's, and its club's."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext

from game.match.occasions import TOURNAMENT
from game.signals import way_out_sought
from lobby.clubs.access import is_member
from lobby.clubs.models import Club
from lobby.clubs.signals import sections_sought
from lobby.tables.models import Table
from lobby.tables.signals import page_options_sought
from lobby.tournaments import reading
from lobby.tournaments.access import may_see
from lobby.tournaments.models import Round, Tournament
from lobby.tournaments.pages.lists import lately_finished


def _round_of(code: str) -> Round | None:
    return Round.objects.select_related("tournament").filter(boards__match__code=code).first()


def _way_back(tournament: Tournament, viewer_id: int | None) -> tuple[str, str]:
    """A table's link does not give away the link of a tournament that is not listed."""
    if may_see(tournament, viewer_id) and (
        tournament.is_public
        or tournament.is_for_club
        or tournament.maker_id == viewer_id
        or tournament.entrants.filter(player=viewer_id or 0).exists()
    ):
        return tournament.get_absolute_url(), gettext("Back to the tournament")
    return reverse("tournaments"), gettext("Tournaments")


@receiver(page_options_sought)
def dress_table(request: HttpRequest, table: Table, **_: Any) -> dict[str, Any] | None:
    round = _round_of(table.match.code) if table.match.occasion == TOURNAMENT else None
    if round is None:
        return None
    path, label = _way_back(round.tournament, request.user.pk)
    numbers = {"round": round.number, "rounds": round.tournament.round_count}
    options = {
        "label": gettext("Round %(round)s/%(rounds)s") % numbers,
        "exit": {"path": path, "label": label},
        "leaving": gettext(
            "A bot finishes this match for you, and its result is yours. To withdraw from later"
            " rounds too, use the tournament's page."
        ),
        # They may have left, withdrawn, been removed, or run out of the round's time.
        "left": gettext("You are no longer in this match. A bot finishes it."),
    }
    if round.tournament.is_duplicate:
        options["ended"] = gettext("Match over. Places at this table do not count")
    return options


@receiver(way_out_sought)
def lead_from_match(request: HttpRequest, code: str, **_: Any) -> dict[str, str] | None:
    if round := _round_of(code):
        url, label = _way_back(round.tournament, request.user.pk)
        return {"url": url, "label": label}
    return None


@receiver(sections_sought)
def show_in_club(request: HttpRequest, club: Club, **_: Any) -> str:
    cards = reading.cards_of(reading.unfinished().filter(club=club)) + lately_finished(Q(club=club))
    context = {"club": club, "cards": cards, "may_make": is_member(club.pk, request.user.pk)}
    return render_to_string("lobby/tournaments/in_club.html", context)
