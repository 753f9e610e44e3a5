"""Why the rules do not allow an action."""

from enum import StrEnum


class Code(StrEnum):
    MALFORMED = "malformed"
    HAND_OVER = "hand_over"
    NOT_YOUR_TURN = "not_your_turn"
    DRAW_FIRST = "draw_first"
    ALREADY_DRAWN = "already_drawn"
    MUST_DRAW = "must_draw"
    NOTHING_TAKEN = "nothing_taken"
    TABLE_NOT_CLEAR = "table_not_clear"
    TAKEN_TILE_UNUSED = "taken_tile_unused"
    NOT_ON_RACK = "not_on_rack"
    KEEP_A_DISCARD = "keep_a_discard"
    NOT_A_MELD = "not_a_meld"
    NOT_A_PAIR = "not_a_pair"
    MIXED_OPENING = "mixed_opening"
    OPENED_WITH_PAIRS = "opened_with_pairs"
    NO_PAIRS_OPENING = "no_pairs_opening"
    MELDS_SHORT = "melds_short"
    PAIRS_SHORT = "pairs_short"
    NOT_OPENED = "not_opened"
    NO_SUCH_MELD = "no_such_meld"
    DOES_NOT_FIT = "does_not_fit"
    NO_SWAP = "no_swap"
    NOTHING_TO_UNDO = "nothing_to_undo"
    NOTHING_TO_COLLECT = "nothing_to_collect"


class Refusal(Exception):
    """A request that changed nothing. `details` fill the message that a player sees."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
