"""What `expert` scores from the player's seat."""

from game import bots
from game.engine.board import SEATS
from game.engine.deal import deal_from
from game.engine.hand import play, start_hand, view_of
from game.engine.scoring import scores
from game.match.occasions import Shared
from game.storage.models import SharedDeals
from lobby.daily.models import LEVEL, SEAT
from lobby.daily.tries import OPTIONS


def expert_penalty(deals: SharedDeals) -> int:
    """The bots are asked as a table asks them, so whoever plays the same moves scores the same."""
    seed = Shared(tuple(deals.secrets)).bot_seed
    hand = start_hand(deal_from(deals.secrets[0], [""] * len(SEATS), deals.starter), OPTIONS.rules)
    while not hand.is_over:
        seat = hand.board.turn.seat
        hand = play(hand, seat, bots.choose(LEVEL, view_of(hand, seat), seed))
    return scores(hand)[SEAT]
