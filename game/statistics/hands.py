"""The facts of a match's finished hands: what was logged, and the openings that the moves show."""

from collections.abc import Sequence

from config.lib.refusal import Refusal
from game.engine.actions import parse_action
from game.engine.board import SEATS, Opening, replaced
from game.engine.hand import play_again, start_hand
from game.engine.record import read_deal
from game.engine.rules import Edition, Rules
from game.match.entries import Deal, Finish, HandEnd, Move, Result
from game.storage import log
from game.storage.models import Match
from game.storage.pacing import paced
from game.storage.unreadable import Reading, Unreadable
from game.study.holders import holders_by_hand
from ratings.statistics.facts import FOULS, Finished, Hands, Opened, SeatFacts

_DEALT = 21
_OPENED = {"melds": Opened.MELDS, "pairs": Opened.PAIRS}


def hands_of(match: Match) -> Hands:
    """Raises Unreadable unless at least the deals, the scores and who sat where can be read."""
    entries = log.read_finished(match.pk, with_moves=False)
    with Reading(match.pk):
        deals = [entry for entry in entries if isinstance(entry, Deal)]
        ends = [entry for entry in entries if isinstance(entry, HandEnd)]
        moves = _moves_by_hand(match) or [[] for _ in deals]
        hands: list[list[SeatFacts]] = []
        for deal, made, end, held in zip(deals, moves, ends, holders_by_hand(entries), strict=True):
            openings = _openings(deal, made, match.options.rules)
            seats = () if end.result.get("void") else SEATS
            hands.append([_facts(end, seat, held[seat][-1].player, openings) for seat in seats])
        return hands


def _moves_by_hand(match: Match) -> list[list[Move]]:
    try:
        entries = log.read_finished(match.pk, with_moves=True)
    except Unreadable:
        return []
    hands: list[list[Move]] = []
    for entry in entries:
        if isinstance(entry, Deal):
            hands.append([])
        elif isinstance(entry, Move):
            hands[-1].append(entry)
    return hands


def _openings(deal: Deal, moves: list[Move], rules: Rules) -> Sequence[Opening | None] | None:
    """None if today's engine cannot make these moves to the hand's end."""
    hand = start_hand(read_deal(deal.data), rules, Edition(deal.rules_version, **deal.numbers))
    try:
        for move in paced(moves, ordinary=0):
            hand = play_again(hand, move.seat, parse_action(move.action))
    except Refusal:
        return None
    turn, openings = hand.board.turn, hand.board.openings
    if not hand.racks[turn.seat] and openings[turn.seat] is None:
        # A finish from hand needs no opening, and counts as one.
        openings = replaced(openings, turn.seat, Opening("melds", turn.laid_value))
    return openings if hand.is_over else None


def _facts(
    end: HandEnd, seat: int, player: int | None, openings: Sequence[Opening | None] | None
) -> SeatFacts:
    if openings is None:
        opened, size = _opened_as_logged(end.result, seat), 0
    elif opening := openings[seat]:
        opened, size = _OPENED[opening.kind], opening.size
    else:
        opened, size = Opened.NEVER, 0
    finish, fouls = end.result["finish"], end.result["penalties"][seat]["fouls"]
    finished = _kind_of(finish) if finish and finish["seat"] == seat else Finished.NO
    counts = tuple(fouls.count(kind) for kind in FOULS)
    return SeatFacts(player, end.scores[seat], opened, size, finished, counts)


def _opened_as_logged(result: Result, seat: int) -> Opened:
    role, finish = result["penalties"][seat]["role"], result["finish"]
    if finish and role == "finisher":
        return Opened.PAIRS if finish["with_pairs"] else Opened.MELDS
    if role == "partner":
        return Opened.SOMEHOW if len(result["racks"][seat]) < _DEALT else Opened.NEVER
    return _OPENED.get(role, Opened.NEVER)


def _kind_of(finish: Finish) -> Finished:
    if finish["from_hand"]:
        return Finished.FROM_HAND_OKEY if finish["with_okey"] else Finished.FROM_HAND
    if finish["with_pairs"]:
        return Finished.PAIRS_OKEY if finish["with_okey"] else Finished.PAIRS
    return Finished.OKEY if finish["with_okey"] else Finished.PLAIN
