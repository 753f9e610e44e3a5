"""A round's tables and results, and for a duplicate one a seat's hands at all the tables."""

from fractions import Fraction
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from game.study.links import number_among, seat_named
from lobby.tables.limits import SEATS
from lobby.tournaments.models import Board, Round, Tournament
from lobby.tournaments.pages.comparison import compare
from lobby.tournaments.pages.snapshots import snapshot_of
from lobby.tournaments.pages.views import of_a_tournament
from lobby.tournaments.reading import Facts
from lobby.tournaments.scoring import plain_round


@of_a_tournament
def round_page(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    snapshot = snapshot_of(tournament)
    state = snapshot.state
    round = next((one for one in state["schedule"] if one["number"] == number), None)
    if round is None:
        raise Http404
    compares = tournament.is_duplicate and round["status"] == Round.Status.SCORED
    if round["status"] == Round.Status.SCORED and not compares:
        tables = snapshot.draw("results", number, tables=partial(_with_scores, tournament, round))
    else:
        tables = snapshot.draw("tables", number, round=round, compares=compares)
    context = {"t": state, "round": round, "compares": compares, "tables": tables}
    if compares:
        context |= _comparison(request, tournament, round)
    return render(request, "lobby/tournaments/round.html", context)


def _sheets(tournament: Tournament, round: Facts) -> dict[int, list[list[int]]]:
    boards = Board.objects.filter(round__tournament=tournament, round__number=round["number"])
    return dict(boards.order_by("number").values_list("number", "sheet"))


def _with_scores(tournament: Tournament, round: Facts) -> list[Facts]:
    """A plain round's tables, each with its four seats' scores, the bots' too."""
    sheets = _sheets(tournament, round)
    in_order = [sheets[table["number"]] for table in round["tables"]]
    scores = plain_round(in_order, tournament.options.hands, tournament.has_partners)
    return [table | {"scores": four} for table, four in zip(round["tables"], scores, strict=True)]


def _comparison(request: HttpRequest, tournament: Tournament, round: Facts) -> dict[str, Any]:
    tables = {table["number"]: table for table in round["tables"]}
    if (chosen := _chosen_seat(request, tables)) is None:
        return {}
    number, seat = chosen
    partners = tournament.has_partners
    hands = compare(_sheets(tournament, round), number, seat, partners)
    shown = number_among(request.GET.get("hand", ""), range(1, len(hands) + 1)) or 1
    hand = hands[shown - 1] if hands else None

    def names_at(table: int) -> list[str | None]:
        return [tables[table]["seats"][at] for at in ((seat, seat ^ 2) if partners else (seat,))]

    return {
        "table": number,
        "seat": seat,
        "names": names_at(number),
        "hands": hands,
        "points": sum((one.own.gain for one in hands), Fraction(0)),
        "hand": hand,
        "outcomes": [
            (one, tables[one.table]["id"], names_at(one.table))
            for one in (hand.everywhere if hand else [])
        ],
    }


def _chosen_seat(request: HttpRequest, tables: dict[int, Facts]) -> tuple[int, int] | None:
    """The table and seat that the address names, or else the reader's own."""
    if "table" in request.GET:
        number = {str(number): number for number in tables}.get(request.GET["table"])
        if number is None:
            raise Http404
        return number, seat_named(request.GET.get("seat", "0"))
    name = request.user.get_username()
    places = ((number, seat) for number in tables for seat in SEATS)
    return next((at for at in places if tables[at[0]]["seats"][at[1]] == name), None)
