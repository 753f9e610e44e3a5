"""The guided hand's page, and the stateless endpoint that plays the socket's part for it.

The browser sends the moves that it has played so far and its next action. It gets the messages of
docs/protocol.md, the moves to send next time, the coach's advice and the rack's best arrangement.
"""

from contextlib import suppress
from functools import reduce

import orjson
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from config.lib.refusal import Refusal
from game.engine.actions import Action, action_json, parse_action
from game.engine.hand import start_hand, view_of
from game.engine.moves import discard_foul
from game.engine.refusal import Code
from game.engine.rules import Rules
from game.engine.solver import best_melds, best_pairs, plan_turn
from game.match.entries import Mover
from game.match.messages import Message, advance, snapshot
from game.match.playing import play_action
from game.match.state import MatchState, Options, Pace, Seat
from game.study import lesson as lessons
from game.study.lesson import Lesson, OffTheWay
from game.study.lesson_deal import DEAL, LEARNER

MOST_MOVES = 40


@require_safe
@ensure_csrf_cookie
def learn_page(request: HttpRequest) -> HttpResponse:
    lesson = lessons.begin()
    opening = _answer(lesson, [snapshot(_told(lesson)[0], None, LEARNER, 0)])
    data = {
        "opening": orjson.loads(opening),
        "botSeconds": settings.BOT_SECONDS,
        "languages": settings.LANGUAGES,
    }
    return render(request, "game/learn.html", {"lesson": data})


@csrf_exempt  # It acts for nobody, and stores nothing.
@require_POST
def learn_move(request: HttpRequest) -> HttpResponse:
    try:
        lesson, action = _read(request.body)
    except Refusal as refusal:
        return JsonResponse(refusal.as_json(), status=400)
    return HttpResponse(_answer(*_try(lesson, action)), "application/json")


def _read(body: bytes) -> tuple[Lesson, Action]:
    try:
        data = orjson.loads(body)
    except orjson.JSONDecodeError:
        data = None
    if not isinstance(data, dict):
        raise Refusal(Code.MALFORMED, field="played")
    action, played = parse_action(data.get("action")), data.get("played")
    if isinstance(played, list) and len(played) <= MOST_MOVES:
        with suppress(Refusal, OffTheWay):
            return reduce(lessons.after, map(parse_action, played), lessons.begin()), action
    raise Refusal(Code.MALFORMED, field="played")


def _try(lesson: Lesson, action: Action) -> tuple[Lesson, list[Message]]:
    try:
        later = lessons.after(lesson, action)
    except Refusal as refusal:
        code, why = refusal.code, refusal.message
    except OffTheWay:
        code, why = "off_the_way", _objection(lesson, action)
    else:
        return later, _told(later)[1][len(lesson.moves) :]
    return lesson, [{"type": "refused", "do": action.do, "code": code, "message": why}]


def _answer(lesson: Lesson, messages: list[Message]) -> bytes:
    played, rack = lesson.played, lesson.hand.racks[LEARNER]
    # An undo cancels the move before it, so that no learner's list grows without end.
    if played and played[-1].do == "undo":
        del played[-2:]
    best, pairs = best_melds(rack, DEAL.indicator), best_pairs(rack, DEAL.indicator)
    answer = {
        "messages": messages,
        "played": [action_json(action) for action in played],
        "advice": None if lesson.hand.is_over else action_json(lessons.next_action(lesson.hand)),
        "best": {"rack": rack, "value": best.value, "melds": best.melds, "pairs": pairs},
    }
    return orjson.dumps(answer)


def _told(lesson: Lesson) -> tuple[MatchState, list[Message]]:
    """The lesson as a match of one hand, and the events that the learner's socket would get."""
    seats = [Seat(level="beginner") for _rack in DEAL.racks]
    seats[LEARNER] = Seat(player=1, name=_("You"), servers=(1,))
    state = MatchState(
        Options("learn", 1, Rules(), 0, Pace(0, 0, 0, 0)),
        seats=seats,
        hand=start_hand(DEAL, Rules()),
        hand_number=1,
        starter=DEAL.starter,
    )
    events = []
    for seat, action in lesson.moves:
        by: Mover = "player" if seat == LEARNER else "bot"
        for entry in play_action(state, state.running_hand(), action, seat, by, 0)[1]:
            public, private = advance(state, entry)
            events.append(private.get(LEARNER, public))
    return state, events


def _objection(lesson: Lesson, action: Action) -> str:
    """Why the coach holds a legal move back."""
    board = lesson.hand.board
    if action.do == "discard" and discard_foul(board, action.tile):
        return _("Throwing an okey or a playable tile costs 101, so I caught it for you.")
    if action.do == "discard":
        return _("You will want that tile, so I put it back.")
    if action.do == "collect":
        return _("Collecting costs 101, and your tiles lie well where they are.")
    if action.do in ("draw", "give_back"):
        return _("The tile on your left is just the one you need. Do not let it go.")
    if action.do == "lay_pairs":
        return _("Opening with pairs takes five of them. This rack is made for melds.")
    if not plan_turn(view_of(lesson.hand, LEARNER)):
        return _("You cannot reach 101 yet, and taking those tiles back would cost 101.")
    return _("That is allowed, but it would spoil your finish. Here is a better way.")
