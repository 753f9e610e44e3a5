"""How one seat fared at all the tables of a duplicate round. For a scored round only."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from lobby.tournaments.scoring import Sheet, gains, penalty_of


class Outcome(NamedTuple):
    table: int
    penalty: int
    gain: Fraction


class Hand(NamedTuple):
    number: int
    own: Outcome
    everywhere: list[Outcome]  # the best first

    @property
    def others(self) -> int:
        return len(self.everywhere) - 1

    @property
    def total_elsewhere(self) -> int:
        return sum(outcome.penalty for outcome in self.everywhere) - self.own.penalty

    @property
    def mean_elsewhere(self) -> Fraction | None:
        return self.own.gain + self.own.penalty if self.others else None

    @property
    def place(self) -> int:
        return 1 + sum(outcome.penalty < self.own.penalty for outcome in self.everywhere)


def compare(sheets: Mapping[int, Sheet], table: int, seat: int, partners: bool) -> list[Hand]:
    """The hands that `table` finished. `sheets` are by their tables' numbers."""
    hands = []
    for index in range(len(sheets[table])):
        played = [number for number, sheet in sheets.items() if index < len(sheet)]
        penalties = [penalty_of(sheets[number][index], seat, partners) for number in played]
        outcomes = list(map(Outcome, played, penalties, gains(penalties)))
        own = outcomes[played.index(table)]
        hands.append(Hand(index + 1, own, sorted(outcomes, key=lambda one: one.penalty)))
    return hands
