"""Plays a match's log again, and counts what each person did in the turns that were their own."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from game.engine.actions import parse_action
from game.engine.board import needed_to_open, next_seat
from game.engine.hand import Hand, play_again, start_hand
from game.engine.record import read_deal
from game.engine.rules import Edition, Rules
from game.engine.solver.openings import openings, reach
from game.match.entries import Deal, Entry, Join, Leave, Move, Start
from ratings.fair_play.throwing import CHANCES


@dataclass
class Tally:
    """One person's. Hands go by their number."""

    turns: int = 0
    own_turns: int = 0
    fouls: int = 0
    collects: int = 0
    hands: set[int] = field(default_factory=set)
    opened: set[int] = field(default_factory=set)
    # The discards made in place of an opening with melds, each by the moves that came before it.
    chances: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    # Both by the person in the next seat.
    discards: Counter[int] = field(default_factory=Counter)
    taken: Counter[int] = field(default_factory=Counter)

    def fields(self) -> dict[str, Any]:
        """Of a `Conduct`."""
        neighbour, discards = next(iter(self.discards.most_common(1)), (None, 0))
        return {
            "turns": self.turns,
            "own_turns": self.own_turns,
            "hands": len(self.hands),
            "opened": len(self.opened),
            "passed_up": [
                [hand, moves[0]]
                for hand, moves in self.chances.items()
                if len(moves) >= CHANCES and hand not in self.opened
            ],
            "fouls": self.fouls,
            "collects": self.collects,
            "neighbour_id": neighbour,
            "discards": discards,
            "taken": self.taken[neighbour or 0],
        }


class _Watcher:
    hand: Hand

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.tallies: dict[int, Tally] = defaultdict(Tally)
        self.holders: list[int | None] = []
        self.number = self.moves = 0
        # Who threw the last discard by their own choice, and to whom.
        self.thrown: tuple[int, int] | None = None

    def see(self, entry: Entry) -> None:
        if isinstance(entry, Start):
            self.holders = [seat.get("player") for seat in entry.seats]
        elif isinstance(entry, Leave | Join):
            self.holders[entry.seat] = entry.player if isinstance(entry, Join) else None
        elif isinstance(entry, Deal):
            edition = Edition(entry.rules_version, **entry.numbers)
            self.hand = start_hand(read_deal(entry.data), self.rules, edition)
            self.number, self.moves, self.thrown = self.number + 1, 0, None
        elif isinstance(entry, Move):
            before, action = self.hand, parse_action(entry.action)
            self.hand = play_again(before, entry.seat, action)
            self._count(entry, action.do, before)
            self.moves += 1

    def _count(self, move: Move, do: str, before: Hand) -> None:
        seat, player = move.seat, self.holders[move.seat]
        thrown = self.thrown
        if do == "discard":
            self.thrown = None
        if player is None:
            return
        tally = self.tallies[player]
        tally.turns += do == "discard"
        if move.by != "player":
            return
        tally.fouls += len(self.hand.board.fouls[seat]) - len(before.board.fouls[seat])
        tally.collects += do == "collect"
        if do in ("discard", "collect"):
            tally.hands.add(self.number)
        if do == "discard":
            self._count_turn(tally, seat, before)
            if thrown and thrown[1] == player and before.board.turn.taken:
                self.tallies[thrown[0]].taken[player] += 1
            if (neighbour := self.holders[next_seat(seat)]) and not self.hand.is_over:
                self.thrown = player, neighbour
                tally.discards[neighbour] += 1

    def _count_turn(self, tally: Tally, seat: int, before: Hand) -> None:
        """A turn is the player's own if they ended it."""
        tally.own_turns += 1
        if before.board.turn.was_open:
            return
        if before.board.turn.placed:
            tally.opened.add(self.number)
        elif _could_open(before, seat):
            tally.chances[self.number].append(self.moves)


def _could_open(hand: Hand, seat: int) -> bool:
    rack, board = hand.racks[seat], hand.board
    needed = needed_to_open(board, seat, "melds")
    is_in_reach = reach(rack, board.indicator, "melds") >= needed
    return is_in_reach and any(openings(rack, board.indicator, "melds", needed))


def watch(entries: Iterable[Entry], rules: Rules) -> dict[int, Tally]:
    """By player. Someone who never had a turn gets an empty tally when asked for."""
    watcher = _Watcher(rules)
    for entry in entries:
        watcher.see(entry)
    return watcher.tallies
