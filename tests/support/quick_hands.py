"""Hands that end in a turn or two, dealt to a `PlayedMatch` at the test's choice."""

import time
from unittest import mock

from tests.support import positions
from tests.support.played import PlayedMatch

# 21 tiles that are worth 138.
MELDS = "R12 G12 K12 B12 | B9 B10 B11 | K5 K6 K7 | R6 R7 R8 | G1 G2 G3 G4 G5 | B1 B2 B3"
PAIRS = " | ".join(f"R{number} R{number}" for number in range(1, 11))


def from_hand(seat, last="G8"):
    """A deal and its script: `seat` starts, and goes out at once."""
    racks = [f"{MELDS} {last}" if number == seat else "" for number in range(4)]
    return positions.deal(*racks, starter=seat), f"lay {MELDS}; discard {last}"


def with_pairs(seat):
    """`seat` starts, and opens with ten pairs. Bots play the rest."""
    racks = [f"{PAIRS} G8 B13" if number == seat else "" for number in range(4)]
    return positions.deal(*racks, starter=seat), f"lay_pairs {PAIRS}; discard G8"


def with_a_partner_who_opened():
    """Seat 0 fouls twice and opens with 109. Seat 1 throws an okey, and seat 2 goes out."""
    laid = "R13 G13 K13 B13 | R11 G11 K11 | R7 R8 R9"  # 52 + 33 + 24
    deal = positions.deal(f"{laid} R10", "*", MELDS, stock="K9 G8")
    first = f"lay {laid}; collect; lay {laid}; discard R10"
    return deal, f"{first}; draw; discard *; draw; lay {MELDS}; discard G8"


def play_hands(seats, hands, between=lambda played, number: None, **options):
    """Plays each (deal, script), and deals on if the match has more. `between` follows a hand."""
    from game.match.dealing import deal_entry

    played = PlayedMatch(seats, hands[0][0], **options)
    for number, (_, script) in enumerate(hands, start=1):
        played.play(script, to_the_end=True)
        between(played, number)
        if not (state := played.state).outcome:
            deal = hands[number % len(hands)][0]
            with mock.patch("game.match.dealing.deal_from", return_value=deal):
                entry = deal_entry(state, [seat.player for seat in state.seats], time.time())
            played._append(state, [entry])
    played.match.refresh_from_db()
    return played
