"""Gives a bot's next action for the seat whose turn it is in each hand record."""

from game.bots import LEVELS, choose
from game.commands.pipe import Answer, answer_lines, parser_for
from game.engine.actions import action_json
from game.engine.hand import view_of
from game.engine.record import RecordError, read_record, replay_with_codes


def advise(data: object, level: str, seed: int) -> Answer:
    hand, refused = replay_with_codes(read_record(data))
    if hand.is_over:
        raise RecordError("the hand is over, so it is nobody's turn")
    seat = hand.board.turn.seat
    action = {"seat": seat, **action_json(choose(level, view_of(hand, seat), seed))}
    passed_over = {"refused": list(refused), "codes": list(refused.values())} if refused else {}
    return {"action": action, **passed_over}


def main(arguments: list[str]) -> int:
    parser = parser_for("advise", __doc__)
    parser.add_argument("--level", required=True, choices=LEVELS, help="which bot to ask")
    parser.add_argument("--seed", type=int, default=0, help="for its chance choices (default: 0)")
    options = parser.parse_args(arguments)
    return answer_lines(options.file, lambda data: advise(data, options.level, options.seed))
