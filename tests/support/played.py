"""Matches played straight into a database: the test's, or through `server.call` a server's."""

import time
from contextlib import nullcontext
from unittest import mock

from game import bots
from game.engine.hand import view_of
from game.match.options import MatchOptions
from tests.support import positions

# Seat 0 could open with 105, and throws the okey instead.
CARELESS = positions.deal("R12 G12 K12 | B9 B10 B11 | K5 K6 K7 | R6 R7 R8 | * B1 G3")
CARELESS_SCRIPT = "discard *"
# Seat 0 could go out by laying R9 off on its fourth meld, and throws it instead.
_LAID = "R12 G12 K12 B12 | B9 B10 B11 | K5 K6 K7 | R6 R7 R8 | G1 G2 G3 G4 | B1 B2 B3"
NEARLY_OUT = positions.deal(f"{_LAID} R9 G8")
NEARLY_OUT_SCRIPT = f"lay {_LAID}; discard R9"


class PlayedMatch:
    def __init__(self, seats, deal=None, hands=3, **options):
        """`seats` are players and bot levels. `deal` is the first hand's."""
        from game import services

        self.match = services.new_match(MatchOptions.of({"hands": hands, **options}))
        self.code = self.match.code
        rigged = mock.patch("game.match.dealing.deal_from", return_value=deal)
        with rigged if deal else nullcontext():
            services.start_match(self.match, seats)

    def cut_short(self):
        """To one hand. Had it begun so, it would not be rated."""
        self.match.hands = 1
        self.match.save(update_fields=["hands"])
        return self

    @property
    def state(self):
        from game.storage.loading import load

        return load(self.match)

    def _append(self, state, entries):
        from game.storage import log

        log.append(log.Append(self.match.pk, state.seq, entries))

    def play(self, script="", by="player", to_the_end=False):
        """Plays the script, then with `to_the_end` the rest of the hand as `regular` would."""
        from game.match.playing import play_action

        state, entries = self.state, []
        hand, texts = state.hand, [text for text in script.split(";") if text.strip()]
        while not hand.is_over and (texts or to_the_end):
            seat = hand.board.turn.seat
            if texts:
                action = positions.action(texts.pop(0), hand.board.okey)
            else:
                action = bots.choose("regular", view_of(hand, seat), 0)
            mover = "bot" if state.seats[seat].bot else by
            hand, played = play_action(state, hand, action, seat, mover, time.time())
            entries += played
        self._append(state, entries)
        return self

    def repeat(self, script, times):
        """Stores the script so many times over for the seat on turn, as no live turn allows now."""
        from game.engine.actions import action_json
        from game.match.entries import Move
        from game.storage import log

        state = self.state
        actions = [action_json(positions.action(text)) for text in script.split(";")]
        moves = [
            Move(time.time(), state.hand.board.turn.seat, "player", a) for a in actions
        ] * times
        for first in range(0, len(moves), 1000):
            log.append(log.Append(self.match.pk, state.seq + first, moves[first : first + 1000]))
        return self

    def finish_hand(self, script="", by="player"):
        """Also deals the next hand, if there is one."""
        from game.match.dealing import deal_entry

        state = self.play(script, by, to_the_end=True).state
        if not state.outcome:
            players = [seat.player for seat in state.seats]
            self._append(state, [deal_entry(state, players, time.time())])
        return self


def play_careless_match(player_id, **options):
    """A whole match against three bots. Returns its code."""
    from django.db import transaction

    from ratings.models import Player

    with transaction.atomic():
        seats = [Player.objects.get(pk=player_id), "beginner", "regular", "expert"]
        played = PlayedMatch(seats, CARELESS, **options)
        return played.finish_hand(CARELESS_SCRIPT).finish_hand().finish_hand().code


def play_long_hand(pairs):
    """A one-hand match of bots in which seat 0 lays and collects so often. Returns its code."""
    from django.db import transaction

    with transaction.atomic():  # Or a server's sweep would play along.
        played = PlayedMatch(["regular"] * 4, CARELESS, hands=1)
        return played.repeat("lay R6 R7 R8; collect", pairs).finish_hand().code


def play_reviewed_hand():
    """A match of the hand `NEARLY_OUT`, with seat 0's review. Returns its code."""
    from game.study.tasks import work_out_review

    played = PlayedMatch(["regular"] * 4, NEARLY_OUT, hands=1).finish_hand(NEARLY_OUT_SCRIPT)
    work_out_review(played.match.reviews.create(hand=1, seat=0).pk)
    return played.code


def play_with_substitute(first_id, second_id):
    """Seat 0 changes hands during the second of three hands. Returns the match's code."""
    from django.db import transaction

    from game import services
    from ratings.models import Player

    with transaction.atomic():
        first, second = (Player.objects.get(pk=pk) for pk in (first_id, second_id))
        stays = Player.objects.create_user(f"kalan{first_id}")
        played = PlayedMatch([first, stays, "regular", "regular"]).finish_hand()
        services.leave_match(played.match, first)
        services.join_match(played.match, second, 0)
        return played.finish_hand().finish_hand().code
