"""Holding a finding to the facts: its better move must really have been better.

The expert's estimates are rough where few turns are left, and there the rules can say exactly.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from game.engine.actions import Action, parse_action
from game.engine.board import SEATS, SeatView, needed_to_open, replaced
from game.engine.hand import Hand
from game.engine.moves import discard_foul, move
from game.engine.scoring import penalties
from game.engine.solver import best_melds, best_pairs
from game.study.turns import LastTurn, Step

_WORTH_A_WORD = 5  # points that were really lost

Finding = dict[str, Any]


def upheld(findings: Sequence[Finding], turn: Sequence[Step]) -> list[Finding]:
    """Those of a turn's findings that stand, with its collects as one. Safe to repeat."""
    collects = [finding for finding in findings if finding["kind"] == "collect"]
    standing = [_checked(finding, turn) for finding in findings if finding["kind"] != "collect"]
    if collects:
        standing.append(collects[0] | {"times": sum(s.action.do == "collect" for s in turn)})
    named = [_with_melds(finding, turn) for finding in standing if finding]
    return sorted(named, key=lambda finding: (finding["move"], "missed" not in finding["kind"]))


def _before(finding: Finding, turn: Sequence[Step]) -> SeatView:
    number: int = finding["move"]
    return turn[number - turn[0].number].before


def _checked(finding: Finding, turn: Sequence[Step]) -> Finding | None:
    kind, better = finding["kind"], list(map(parse_action, finding["better"]))
    if kind == "missed_finish" or "charged" in finding or not better or better[-1].do == "draw":
        return finding
    before, played = _before(finding, turn), turn[-1].after
    instead = reduce(move, better, before)
    end = turn.end if isinstance(turn, LastTurn) else None

    def penalty(view: SeatView) -> int:
        assert end
        return _penalty(view, played, end)

    if kind == "poor_discard":
        if not played.board.openings[played.seat] and not _may_yet_open(instead):
            return None
        if end is None:
            return finding
        lost = penalty(played) - penalty(instead)
        return finding | {"lost": lost} if lost >= _WORTH_A_WORD else None
    if kind in ("missed_opening", "missed_bonus"):
        endings = (move(instead, Action("discard", tile)) for tile in instead.rack)
        as_it_was = before if kind == "missed_opening" else played
        is_vain = end and all(penalty(view) >= penalty(as_it_was) for view in endings)
        return None if is_vain else finding
    if end and instead.rack:
        is_forced = penalty(instead) >= penalty(played)
    else:
        is_alike = kind == "playable" and better[0].do == "discard"
        is_forced = is_alike and discard_foul(before.board, better[0].tile) is not None
    return finding | {"better": []} if is_forced else finding


def _may_yet_open(view: SeatView) -> bool:
    """With the draws that the stock still promises, after a discard."""
    seat, rack, board = view
    draws = board.stock // len(SEATS)
    if draws != 1 or rack.count(board.okey) > 1:
        return draws > 0
    luckiest = (*rack, board.okey)
    if best_melds(luckiest, board.indicator).value >= needed_to_open(board, seat, "melds"):
        return True
    pairs = best_pairs(luckiest, board.indicator, board.rules)
    return len(pairs) >= needed_to_open(board, seat, "pairs")


def _penalty(view: SeatView, played: SeatView, end: Hand) -> int:
    """If the seat had left its last turn as in `view`, and the rest had gone as it did."""
    seat, rack, board = view
    ending = end.board._replace(
        openings=replaced(end.board.openings, seat, board.openings[seat]),
        fouls=board.fouls,
        charges=board.charges + end.board.charges[len(played.board.charges) :],
    )
    return penalties(Hand(ending, replaced(end.racks, seat, rack), end.stock))[seat].total


def _with_melds(finding: Finding, turn: Sequence[Step]) -> Finding:
    """Each lay-off and swap of the better move gets the tiles of the meld that it goes `onto`."""
    view, better = _before(finding, turn), []
    for data in finding["better"]:
        onto = {"onto": list(view.board.melds[data["meld"]].tiles)} if "meld" in data else {}
        better.append(data | onto)
        if data["do"] != "draw":
            view = move(view, parse_action(data))
    return finding | {"better": better}
