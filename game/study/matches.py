"""The pages of past play: a player's matches, a match's score sheet, and a hand's replay."""

from itertools import chain
from typing import Any

import orjson
from django.conf import settings
from django.core.paginator import InvalidPage, Paginator
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from config.lib.refusal import Refusal
from game.engine.board import SEATS
from game.engine.tiles import Tile
from game.match.entries import HandEnd, Start
from game.match.occasions import DAILY, TOURNAMENT
from game.match.state import totals_of
from game.storage import log
from game.storage.models import Match, Participant
from game.storage.records import finished_hands
from game.study import links
from game.study.holders import BOT, Holder, holders_by_hand, names_of
from game.study.links import explains_itself, way_out_of
from game.study.stored import findings_of
from game.study.tape import tape_of
from game.study.wording import charge_lines, note
from ratings.accounts.models import Player

PAGE_SIZE = 20


def seats_shown(player: Player, viewer_id: int | None) -> QuerySet[Participant]:
    """The newest first. A private match's code admits whoever knows it, so only its players do."""
    seats = player.participations.select_related("match").order_by("-pk")
    if viewer_id == player.pk:
        return seats
    hidden = Match.objects.filter(pk=OuterRef("match"), private=True)
    if viewer_id:
        hidden = hidden.exclude(participants__player=viewer_id)
    return seats.exclude(Exists(hidden))


@require_safe
@explains_itself
def player_matches(request: HttpRequest, username: str) -> HttpResponse:
    player = Player.objects.named(username).first()
    if player is None:
        raise Refusal("no_such_name")
    people = Participant.objects.select_related("player").order_by("seat", "pk")
    seats = seats_shown(player, request.user.pk)
    pages = Paginator(seats.prefetch_related(Prefetch("match__participants", people)), PAGE_SIZE)
    try:
        page = pages.page(request.GET.get("page", 1))
    except InvalidPage:
        raise Refusal("no_such_page", last=pages.num_pages) from None
    return render(request, "game/matches.html", {"player": player, "page": page})


@require_safe
@explains_itself
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    """Shown from what was stored, so neither a change of rules nor a parked match hides it."""
    match = links.started_match(code, request.user.pk)
    entries = log.read_finished(match.pk, with_moves=False)
    holders = next(entry.seats for entry in entries if isinstance(entry, Start))
    hands = [entry for entry in entries if isinstance(entry, HandEnd)]
    totals = totals_of([hand.scores for hand in hands])
    end = log.read_end(match.pk)
    places = end.outcome["places"] if end else None  # the bots' too
    people = list(match.participants.select_related("player").order_by("pk"))
    held, ever_held = holders_by_hand(entries), {person.seat for person in people}
    seats = [
        _seat_summary(match, seat, people, [hand[seat] for hand in held])
        | {
            "level": None if seat in ever_held else holders[seat].get("level"),
            "total": totals[seat],
            "place": places and places[seat],
        }
        for seat in SEATS
    ]
    sheet = [_sheet_row(hand, names, seats) for hand, names in zip(hands, held, strict=True)]
    context = {
        "match": match,
        "seats": seats,
        "hands": sheet,
        "is_any_shared": any(seat["is_shared"] for seat in seats),
        "teams": [(seats[n], seats[n + 2], totals[n] + totals[n + 2]) for n in (0, 1)],
        "own_seat": _own_seat(request, match),
        "way_out": match.occasion == TOURNAMENT and way_out_of(request, match.code),
    }
    return render(request, "game/match.html", context)


def _sheet_row(
    hand: HandEnd, held: list[list[Holder]], seats: list[dict[str, Any]]
) -> dict[str, Any]:
    names, penalties = [names_of(held[seat], seat) for seat in SEATS], hand.result["penalties"]
    return {
        "is_void": hand.result.get("void"),
        "penalties": [
            penalty | {"by": seat["is_shared"] and name}
            for penalty, seat, name in zip(penalties, seats, names, strict=True)
        ],
        "charges": [line for penalty in penalties for line in charge_lines(penalty, names)],
    }


def _seat_summary(
    match: Match, seat: int, people: list[Participant], held: list[list[Holder]]
) -> dict[str, Any]:
    """`held` has, for each finished hand, those who held the seat during it."""
    stayed = next((person for person in people if person.seat == seat and not person.left), None)
    left = [person for person in people if person.seat == seat and person.left]
    # In a match that was given up, the sheet is that of the seat's last person and not a bot's.
    gave_up = left.pop() if match.status == Match.Status.VOID and left and not stayed else None
    last = stayed or gave_up
    holder = Holder(last.player_id, str(last.player.display_name)) if last else BOT
    everyone = dict.fromkeys([*chain(*held), holder])
    return {
        "player": last and last.player,
        "name": names_of([holder], seat),
        "names": names_of([*(h for h in everyone if h not in (holder, BOT)), holder], seat),
        "is_shared": len(everyone) > 1,
        "gave_up": gave_up is not None,
        "left": left,
        "change": stayed and stayed.change,
    }


def _own_seat(request: HttpRequest, match: Match) -> int:
    own = match.participants.filter(player_id=request.user.pk or 0).first()
    return own.seat if own else 0


@require_safe
@explains_itself
def replay_page(request: HttpRequest, code: str, hand: str) -> HttpResponse:
    match = links.started_match(code, request.user.pk)
    number = links.finished_hand(match, hand)
    tape = tape_of(match, number)
    replay = {
        "frames": tape.frames,
        "move": links.move_named(request.GET.get("move", "0"), tape.moves),
        "seat": links.seat_named(request.GET.get("seat", str(_own_seat(request, match)))),
        "showsAll": request.GET.get("racks") != "own",
        "notes": _notes(match, number, tape.frames[0]["changes"]["okey"]),
        "languages": settings.LANGUAGES,
        "label": gettext("Daily deal") if match.occasion == DAILY else None,
    }
    context = {"match": match, "hand": number, "replay": replay, "packed": tape.packed}
    return render(request, "game/replay.html", context)


def _notes(match: Match, hand: int, okey: Tile) -> list[dict[str, Any]]:
    """What the hand's reviews found, to be shown just before each such move."""
    return [
        {
            "move": found["move"],
            "seat": review.seat,
            "text": note(found, okey),
            "better": found["better"],
        }
        for review in match.reviews.filter(hand=hand)
        for found in findings_of(review)
    ]


@require_safe
@explains_itself
def record_file(request: HttpRequest, code: str, hand: str) -> HttpResponse:
    match = links.started_match(code, request.user.pk)
    number = links.finished_hand(match, hand)
    line = orjson.dumps(finished_hands(match)[number - 1], option=orjson.OPT_APPEND_NEWLINE)
    attachment = f'attachment; filename="mini101-{match.code}-{number}.jsonl"'
    return HttpResponse(line, "application/jsonl", headers={"Content-Disposition": attachment})
