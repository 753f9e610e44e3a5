"""Arranges racks: the highest total in melds, those melds, and the most pairs."""

from game.commands.pipe import Answer, answer_lines, parser_for
from game.engine.deal import RACK_SIZE
from game.engine.record import (
    RecordError,
    check_copies,
    field,
    read_indicator,
    read_tiles,
    rules_of,
)
from game.engine.solver import best_melds, best_pairs

_LONGEST_RACK = RACK_SIZE + 1


def solve(data: object) -> Answer:
    indicator, rules = read_indicator(data), rules_of(data)
    rack = read_tiles(field(data, "rack"), '"rack"')
    if len(rack) > _LONGEST_RACK:
        raise RecordError(f"the rack has {len(rack)} tiles; a rack holds at most {_LONGEST_RACK}")
    check_copies((indicator, *rack))
    value, melds = best_melds(rack, indicator)
    return {"value": value, "melds": melds, "pairs": best_pairs(rack, indicator, rules)}


def main(arguments: list[str]) -> int:
    return answer_lines(parser_for("solve", __doc__).parse_args(arguments).file, solve)
