"""What a seat could have done better in a hand, judged only by what that seat could see."""

from collections.abc import Iterator, Sequence
from functools import reduce

from game import bots
from game.bots.plans import after_taking, aiming_at_bonus
from game.engine.actions import Action, action_json
from game.engine.board import SeatView
from game.engine.moves import move
from game.engine.solver import plan_turn
from game.study.turns import Step, turns_of
from game.study.upholding import Finding, upheld

__all__ = ["CLEARLY_WORSE", "Finding", "Step", "judge", "turns_of"]

# Points of expected penalty. Smaller differences are within the expert's own error.
CLEARLY_WORSE = 10


def judge(turn: Sequence[Step]) -> list[Finding]:
    """The findings of one turn, in the order of play."""
    fouls = list(_fouls(turn))
    missed = _missed_finish(turn) or _missed_opening(turn) or _missed_bonus(turn)
    poor = None if missed or fouls else _poor_discard(turn[-1])
    return upheld(list(filter(None, (missed, poor, _costly_give_back(turn), *fouls))), turn)


def _finding(kind: str, step: Step, better: Sequence[Action], **details: object) -> Finding:
    actions = [action_json(action) for action in better]
    return {"kind": kind, "move": step.number, "better": actions, **details}


def _fouls(turn: Sequence[Step]) -> Iterator[Finding]:
    """The first collect stands for all of the turn's."""
    if collect := next((step for step in turn if step.action.do == "collect"), None):
        # What made it needful was putting the first of those tiles down.
        cause = _last_clear_table(turn, collect)
        yield _finding("collect", cause, _expert_line(cause.before), tile="")
    step = turn[-1]
    seat, _, board = step.before
    if step.action.do == "discard":
        for foul in step.after.board.fouls[seat][len(board.fouls[seat]) :]:
            better = _expert_line(step.before)
            yield _finding(
                foul, step, [] if better == [step.action] else better, tile=step.action.tile
            )


def _last_clear_table(turn: Sequence[Step], collect: Step) -> Step:
    return [s for s in turn if s.number < collect.number and not s.before.board.turn.placed][-1]


def _chances(turn: Sequence[Step]) -> Iterator[tuple[Step, tuple[Action, ...], SeatView]]:
    """The turn with the tile that it was played with, then with the left tile if it was drawn."""
    got = [step for step in turn if step.action.do in ("draw", "take")]
    played = turn[turn.index(got[-1]) + 1] if got else turn[0]
    yield played, (), played.before
    if got and got[-1].action.do == "draw" and (taken := after_taking(turn[0].before)):
        yield turn[0], (Action("take"),), taken


def _missed_finish(turn: Sequence[Step]) -> Finding | None:
    for step, first, view in _chances(turn) if turn[-1].after.rack else ():
        if plan := bots.finishing_plan(view):
            return _finding("missed_finish", step, (*first, *plan))
    return None


def _missed_opening(turn: Sequence[Step]) -> Finding | None:
    seat, rack, board = turn[-1].after
    for step, first, view in _chances(turn) if rack and not board.openings[seat] else ():
        if plan := bots.opening_plan(view):
            waits = bots.choose("expert", step.before, 0).do in ("draw", "discard")
            return _finding("missed_opening", step, (*first, *plan), expert_waits=waits)
    return None


def _missed_bonus(turn: Sequence[Step]) -> Finding | None:
    """Of a player who opened in this turn, but too small. A finish is reason enough."""
    before, after = turn[0].before, turn[-1].after
    has_opened = after.board.openings[after.seat] and not before.board.turn.was_open
    if not has_opened or not after.rack or _charged("big_opening_bonus", before, after):
        return None
    step, _, view = next(_chances(turn))
    aim = (plan := plan_turn(view)) and aiming_at_bonus(view, plan)
    if not aim:
        return None
    _, big = aim
    ended = reduce(move, (*big.actions, Action("discard", big.kept[0])), view)
    bonus = _charged("big_opening_bonus", view, ended)
    return _finding("missed_bonus", step, big.actions, cost=-bonus) if bonus else None


def _costly_give_back(turn: Sequence[Step]) -> Finding | None:
    """The choice lay in taking the tile, which begins the turn."""
    took = turn[0]
    if cost := _charged("give_back_penalty", took.before, turn[-1].after):
        tile = took.after.board.turn.taken
        return _finding("give_back", took, _expert_line(took.before), tile=tile, cost=cost)
    return None


def _charged(rule: str, before: SeatView, after: SeatView) -> int:
    """What that rule has added to the seat's score between two of its views."""
    added = after.board.charges[len(before.board.charges) :]
    return sum(one.amount for one in added if (one.rule, one.seat) == (rule, after.seat))


def _poor_discard(step: Step) -> Finding | None:
    costs = bots.discard_costs(step.before, 0)
    best = min(costs, key=costs.__getitem__)
    loss = costs[step.action.tile] - costs[best]
    if loss < CLEARLY_WORSE:
        return None
    better = [Action("discard", best)]
    finding = _finding("poor_discard", step, better, tile=step.action.tile, loss=round(loss))
    return finding | {"charged": step.charged} if step.charged else finding


def _expert_line(view: SeatView) -> list[Action]:
    """The rest of the turn as the expert plays it, up to a draw, whose tile it cannot know."""
    line = [bots.choose("expert", view, 0)]
    while line[-1].do not in ("draw", "discard"):
        view = move(view, line[-1])
        line.append(bots.choose("expert", view, 0))
    return line
