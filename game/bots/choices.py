"""The ways to end a turn that a bot weighs, each with the lead that it promises."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from game.bots.counting import Unseen
from game.bots.features import Standing
from game.bots.holding_back import Line
from game.bots.house_lines import lines_under_rules
from game.bots.stakes import NO_STAKES, Stakes, exposed, lead_if_void, stakes_of
from game.engine.actions import Action
from game.engine.board import SeatView, is_voided
from game.engine.legality import refusal_of
from game.engine.moves import discard_foul
from game.engine.solver import plan_opening, plan_turn
from game.engine.tiles import Tile, in_order

# Holding tiles back hardly changes which discard is best, so only the best few are weighed again.
_DISCARDS_WEIGHED_AGAIN = 2


class Judge(Protocol):
    def lead(self, features: list[float]) -> float: ...


class Choice(NamedTuple):
    lead: float
    actions: tuple[Action, ...]
    discard: Tile
    standing: Standing
    features: list[float]
    stakes: Stakes = NO_STAKES  # the part of the lead that comes from house rules


def choices(view: SeatView, network: Judge, eyes: type[Standing] = Standing) -> list[Choice]:
    """For a view in the play phase, all but a finish. Empty if the turn cannot be ended."""
    unseen = eyes.counting(view)
    found: list[Choice] = []
    weighed = set()
    for lines in _families(view, unseen):
        favourites: list[Tile] = []
        for actions, after in lines:
            outcome = (in_order(after.rack), after.board.openings, exposed(after, unseen))
            if outcome in weighed or len(after.rack) == 1:
                continue
            weighed.add(outcome)
            standing = eyes(after, unseen)
            likely = standing.likely_discards()
            tiles = [tile for tile in favourites if tile in likely] or likely
            options = [weigh(standing, tile, network, actions) for tile in tiles]
            options.sort(key=lambda choice: -choice.lead)
            favourites = [choice.discard for choice in options[:_DISCARDS_WEIGHED_AGAIN]]
            found += options
    return found


def weigh(
    standing: Standing, discard: Tile, network: Judge, actions: tuple[Action, ...] = ()
) -> Choice:
    board = standing.view.board
    features = standing.features(discard)
    if is_voided(board):
        return Choice(lead_if_void(standing.view), actions, discard, standing, features)
    # The discard that ends the hand leaves nothing to estimate.
    lead = network.lead(features) if board.stock else -standing.penalty(discard)
    foul = board.edition.foul if discard_foul(board, discard) else 0
    stakes = stakes_of(standing, discard)
    return Choice(lead - foul + sum(stakes), actions, discard, standing, features, stakes)


def drawing_lead(view: SeatView, network: Judge, eyes: type[Standing] = Standing) -> float:
    """Of a view in the draw phase. It leaves out what the turn's discard may be charged."""
    standing = eyes(view, eyes.counting(view))
    return network.lead(standing.features(None)) + sum(stakes_of(standing, None))


def drawing_features(view: SeatView) -> list[float]:
    """Of a view in the draw phase whose player is to draw from the stock."""
    return Standing(view, Unseen(view)).features(None)


def _families(view: SeatView, unseen: Unseen) -> Iterator[Iterator[Line]]:
    """Each plan with its smaller versions, then putting nothing down."""
    if view.board.openings[view.seat]:
        plans = [plan_turn(view)]
    else:
        plans = [plan_opening(view, "melds"), plan_opening(view, "pairs")]
    for plan in filter(None, plans):
        yield lines_under_rules(view, plan, unseen)
    if not refusal_of(view.board, "discard"):
        yield iter([((), view)])
