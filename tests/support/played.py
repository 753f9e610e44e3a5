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


class PlayedMatch:
    def __init__(self, seats, deal=None, hands=3, **options):
        """`seats` are players and bot levels. `deal` is the first hand's."""
        from game import services

        self.match = services.new_match(MatchOptions.of({"hands": hands, **options}))
        self.code = self.match.code
        rigged = mock.patch("game.match.dealing.deal_from", return_value=deal)
        with rigged if deal else nullcontext():
            services.start_match(self.match, seats)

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
