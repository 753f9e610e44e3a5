"""Checks that the deal in each hand record is the one that its proof gives."""

from game.commands.pipe import Answer, answer_lines, parser_for
from game.engine.proof import unfairness


def verify(data: object) -> Answer:
    why = unfairness(data)
    return {"fair": False, "why": why} if why else {"fair": True}


def main(arguments: list[str]) -> int:
    file = parser_for("verify", __doc__).parse_args(arguments).file
    return answer_lines(file, verify, failed=lambda answer: not answer["fair"], needs_input=True)
