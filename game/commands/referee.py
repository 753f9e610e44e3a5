"""Judges hand records: which actions were refused, whether the hand is over, and its scores."""

from game.commands.pipe import Answer, answer_lines, parser_for
from game.engine.record import read_record, replay_with_codes
from game.engine.scoring import is_void, scores


def judge(data: object) -> Answer:
    hand, refused = replay_with_codes(read_record(data))
    over = hand.is_over
    answer = {"refused": list(refused), "over": over, "scores": scores(hand) if over else None}
    if is_void(hand.board):
        answer["void"] = True
    return answer | ({"codes": list(refused.values())} if refused else {})


def main(arguments: list[str]) -> int:
    return answer_lines(parser_for("referee", __doc__).parse_args(arguments).file, judge)
