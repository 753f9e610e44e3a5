"""Simulated people: honest ones of some skill, and accounts that lose on purpose.

A style gives the next action of the seat on turn. It gets the whole hand, since a cheat may peek.
"""

from collections.abc import Callable
from random import Random

from game.bots import choose
from game.bots.plans import after_taking, throwable_tiles
from game.engine.actions import Action
from game.engine.board import SeatView, next_seat
from game.engine.hand import Hand, play, view_of
from game.engine.moves import discard_foul
from game.engine.solver import best_melds, plan_turn

Style = Callable[[Hand, Random], Action]

_LAYING = ("take", "lay", "lay_pairs")


def _view(hand: Hand) -> SeatView:
    return view_of(hand, hand.board.turn.seat)


def _is_unopened(hand: Hand) -> bool:
    return not (hand.board.turn.was_open or hand.board.turn.placed or hand.board.turn.taken)


def _loose_tiles(view: SeatView) -> list[str]:
    melded = {tile for meld in best_melds(view.rack, view.board.indicator).melds for tile in meld}
    return [tile for tile in view.rack if tile not in melded] or list(view.rack)


def bot(level: str) -> Style:
    return lambda hand, luck: choose(level, _view(hand), luck.getrandbits(32))


def never_opens(hand: Hand, luck: Random) -> Action:
    """Keeps its melds and avoids fouls, so only the missed openings can give it away."""
    if hand.board.turn.phase == "draw":
        return Action("draw")
    return Action("discard", luck.choice(throwable_tiles(_view(hand))))


def throws_what_it_draws(hand: Hand, luck: Random) -> Action:
    """The shortest script that a spare account could run."""
    seat, phase = hand.board.turn[:2]
    return Action("draw") if phase == "draw" else Action("discard", hand.racks[seat][-1])


def overlooks(share: float, style: Style) -> Style:
    """Misses this share of its chances to open."""

    def act(hand: Hand, luck: Random) -> Action:
        action = style(hand, luck)
        is_missed = _is_unopened(hand) and action.do in _LAYING and luck.random() < share
        return never_opens(hand, luck) if is_missed else action

    return act


def holds_back(until_stock: int, style: Style) -> Style:
    """Hopes to go out at once, and opens only when the stock has run this low."""

    def act(hand: Hand, luck: Random) -> Action:
        if not _is_unopened(hand) or hand.board.stock <= until_stock:
            return style(hand, luck)
        plan = plan_turn(_view(hand)) if hand.board.turn.phase == "play" else None
        return plan.actions[0] if plan and plan.finishes else never_opens(hand, luck)

    return act


def careless(style: Style) -> Style:
    """Never looks whether its discard is playable, though it keeps its okeys."""

    def act(hand: Hand, luck: Random) -> Action:
        action, view = style(hand, luck), _view(hand)
        loose = [tile for tile in _loose_tiles(view) if tile != hand.board.okey]
        return Action("discard", luck.choice(loose)) if action.do == "discard" and loose else action

    return act


def fouls_on_purpose(hand: Hand, luck: Random) -> Action:
    """Opens, and from then on throws a foul whenever it has one."""
    board, rack = hand.board, _view(hand).rack
    if board.turn.phase == "draw":
        return Action("draw")
    action = never_opens(hand, luck) if board.turn.was_open else bot("regular")(hand, luck)
    fouls = [tile for tile in rack if discard_foul(board, tile)]
    return Action("discard", fouls[0]) if action.do == "discard" and fouls else action


def wrecks_its_rack(hand: Hand, luck: Random) -> Action:
    """Knows the rule: opens when it can, and throws away its melds so that it seldom can."""
    action, view = bot("regular")(hand, luck), _view(hand)
    if hand.board.turn.phase == "draw":
        return Action("draw")
    melds = best_melds(view.rack, view.board.indicator).melds
    useful = [tile for meld in melds for tile in meld if not discard_foul(view.board, tile)]
    return Action("discard", luck.choice(useful)) if action.do == "discard" and useful else action


def feeds(hand: Hand, luck: Random) -> Action:
    """Sees the next rack, and throws a tile that it can take and use, if that is no foul."""
    action, seat = bot("regular")(hand, luck), hand.board.turn.seat
    for tile in dict.fromkeys(hand.racks[seat] if action.do == "discard" else ()):
        after = play(hand, seat, Action("discard", tile))
        if not (after.is_over or discard_foul(hand.board, tile)):
            taken = after_taking(view_of(after, next_seat(seat)))
            if taken and plan_turn(taken):
                return Action("discard", tile)
    return action
