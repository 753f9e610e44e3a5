"""Tries the options of one decision on the same hidden tiles, so that most of the luck cancels."""

from collections.abc import Iterator
from itertools import cycle, islice, takewhile
from random import Random

from benchmarks.master.playing import Step, Table, after, play_hand
from game.bots.master.network import Network
from game.bots.master.options import Option
from game.bots.master.outlook import Outlook
from game.bots.stakes import worth
from game.engine.actions import Action
from game.engine.hand import Hand, view_of
from game.engine.scoring import penalties

OPTIONS_TRIED = 4
_NOISE_BY_LINE, _NOISE_BY_DISCARD = 10.0, 4.0
# A trial counts for less the more its outcomes vary.
_CARE_WITH_OTHER_LINES, _CARE_WITH_PARTNERS = 0.4, 0.25
_DRAW = (Action("draw"),)


def trials_of_hand(network: Network, seed: int) -> list[list[list[float]]]:
    """For each option of each trial: the lead that it led to, how much it counts, its features."""
    luck = Random(seed)
    table, steps = play_hand(luck, network)
    trials = []
    for number, step in enumerate(steps):
        if tried := _worth_trying(step.options, luck):
            lines = {option.actions[:-1] if option.actions != _DRAW else None for option in tried}
            care = 1.0 if len(lines) == 1 else _CARE_WITH_OTHER_LINES
            care *= _CARE_WITH_PARTNERS if step.hand.board.rules.partners else 1
            rows = [
                [_outcome(table, steps[number:], option), care, *_features(step, option)]
                for option in tried
            ]
            trials.append(list(islice(cycle(rows), OPTIONS_TRIED)))
    return trials


def _worth_trying(options: list[Option], luck: Random) -> list[Option]:
    """The best, and those that look best under noise."""
    bias = {option.actions[:-1]: luck.gauss(0, _NOISE_BY_LINE) for option in options}
    best, *rivals = options
    rivals.sort(key=lambda o: -o.lead - bias[o.actions[:-1]] - luck.gauss(0, _NOISE_BY_DISCARD))
    return [option for option in (best, *rivals) if option.is_judged][:OPTIONS_TRIED]


def _features(step: Step, option: Option) -> list[float]:
    *placing, last = option.actions
    view = view_of(after(step.hand, tuple(placing)), step.seat)
    return Outlook(view, Outlook.counting(view)).features(last.tile or None)


def _outcome(table: Table, played: list[Step], option: Option) -> float:
    """The lead that the seat expects at its next discard, or has if the hand ends by then."""
    seat, hand = played[0].seat, after(played[0].hand, option.actions)
    for step in _onward(table, played, option):
        hand = after(step.hand, step.actions)
        if step.seat == seat and step.actions != _DRAW and not hand.is_over:
            return step.options[0].lead
    # Fouls apart, which a bot counts itself.
    points = [penalty.base * penalty.factor for penalty in penalties(hand)]
    return sum(worth(hand.board, seat, payer) * paid for payer, paid in enumerate(points))


def _onward(table: Table, played: list[Step], option: Option) -> Iterator[Step]:
    """The steps that follow an option, with as little thinking anew as will do."""
    first, *later = played
    if option.actions == first.actions:
        yield from later
        return
    hand = after(first.hand, option.actions)
    if _goes_unnoticed(table, hand, option, played):
        for step in takewhile(lambda step: step.seat != first.seat, later):
            yield step._replace(hand=hand)
            hand = after(hand, step.actions)
    while not hand.is_over:
        yield (step := table.step(hand))
        hand = after(hand, step.actions)


def _goes_unnoticed(table: Table, hand: Hand, option: Option, played: list[Step]) -> bool:
    """Whether only the discard differs, and the next player takes neither."""
    if option.actions[:-1] != played[0].actions[:-1] or _DRAW in (
        option.actions,
        played[0].actions,
    ):
        return False
    return played[1].actions == _DRAW == table.step(hand).actions
