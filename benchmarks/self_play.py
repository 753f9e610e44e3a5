"""Hands in which experts try things out, recorded for `train_expert`."""

from random import Random
from typing import NamedTuple, TypeAlias

from game.bots import finishing_plan, regular
from game.bots.choices import Choice, choices, drawing_features
from game.bots.network import Network
from game.bots.plans import after_taking
from game.engine.actions import Action
from game.engine.board import SEATS, SeatView, partner_of
from game.engine.deal import deal_from
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import Rules
from game.engine.scoring import penalties

_NOISE_BY_LINE, _NOISE_BY_DISCARD = 10.0, 2.0
_RIVALS_KEPT = 5
_DRAWS_RECORDED = 0.25

# The features of what was chosen, then those of its nearest rivals.
Decision: TypeAlias = list[list[float]]


class Episode(NamedTuple):
    """One seat's hand."""

    decisions: list[Decision]
    lead: float  # fouls apart, which the expert counts itself


def play_hand(seed: int, network: Network) -> list[Episode]:
    """One to three experts among regulars, now and then with partners or raising."""
    luck = Random(seed)
    rules = Rules(partners=luck.random() < 0.15, raising=luck.random() < 0.2)
    experts = luck.sample(SEATS, luck.choice((1, 2, 2, 2, 3)))
    decisions: dict[int, list[Decision]] = {seat: [] for seat in experts}
    hand = start_hand(deal_from(f"training {seed}", [""] * len(SEATS), seed % len(SEATS)), rules)
    while not hand.is_over:
        seat = hand.board.turn.seat
        view = view_of(hand, seat)
        is_expert = seat in decisions
        for action in (
            _exploring(view, network, luck, decisions[seat])
            if is_expert
            else [regular.choose(view)]
        ):
            hand = play(hand, seat, action)
    points = [penalty.base * penalty.factor for penalty in penalties(hand)]
    return [Episode(made, _lead(points, seat, rules)) for seat, made in decisions.items() if made]


def _lead(points: list[int], seat: int, rules: Rules) -> float:
    """With partners it is the lead of the side, so that a point of one's own is still a point."""
    partner = partner_of(seat, rules)
    if partner is None:
        return (sum(points) - points[seat]) / 3 - points[seat]
    return sum(points) - 2 * (points[seat] + points[partner])


def _exploring(view: SeatView, network: Network, luck: Random, log: list[Decision]) -> list[Action]:
    """The expert's actions, with noise on its judgement so that near misses are tried too."""
    if view.board.turn.phase == "play":
        if finish := finishing_plan(view):
            return list(finish)
        _, chosen, rivals = _noisy_best(choices(view, network), luck)
        log.append([chosen.features, *rivals])
        return [*chosen.actions, Action("discard", chosen.discard)]
    taken = after_taking(view)
    assert taken
    if finish := finishing_plan(taken):
        return [Action("take"), *finish]
    options = choices(taken, network)
    if not options:
        if luck.random() < _DRAWS_RECORDED:
            log.append([drawing_features(view)])
        return [Action("draw")]
    lead, chosen, rivals = _noisy_best(options, luck)
    drawing = drawing_features(view)
    if network.lead(drawing) + luck.gauss(0, _NOISE_BY_LINE) > lead:
        log.append([drawing, chosen.features, *rivals])
        return [Action("draw")]
    log.append([chosen.features, drawing, *rivals])
    return [Action("take"), *chosen.actions, Action("discard", chosen.discard)]


def _noisy_best(options: list[Choice], luck: Random) -> tuple[float, Choice, list[list[float]]]:
    """The choice that looks best under noise, how good it looks, and its rivals' features."""
    options = sorted(options, key=lambda choice: -choice.lead)
    best_of_line: dict[tuple[Action, ...], Choice] = {}
    for choice in options:
        best_of_line.setdefault(choice.actions, choice)
    bias = {line: luck.gauss(0, _NOISE_BY_LINE) for line in best_of_line}
    looks = [c.lead + bias[c.actions] + luck.gauss(0, _NOISE_BY_DISCARD) for c in options]
    chosen = options[looks.index(max(looks))]
    rivals = [c.features for c in best_of_line.values() if c is not chosen]
    return max(looks), chosen, rivals[:_RIVALS_KEPT]
