"""An action of the expert, with why it was chosen."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.tiles import Tile


class Reason(StrEnum):
    DRAW = "draw"
    DRAW_INSTEAD = "draw_instead"
    TAKE_TO_FINISH = "take_to_finish"
    TAKE_TO_OPEN = "take_to_open"
    TAKE_TO_PLAY = "take_to_play"
    FINISH = "finish"
    OPEN_MELDS = "open_melds"
    OPEN_PAIRS = "open_pairs"
    LAY = "lay"
    LAY_OFF = "lay_off"
    SWAP = "swap"
    GIVE_BACK = "give_back"
    UNDO = "undo"
    COLLECT = "collect"
    DISCARD_LAST = "discard_last"
    DISCARD_USELESS = "discard_useless"
    DISCARD_COSTLY = "discard_costly"
    DISCARD_SAFE = "discard_safe"
    DISCARD_AND_WAIT = "discard_and_wait"
    DISCARD_FOUL = "discard_foul"
    TAKE_TO_CHARGE = "take_to_charge"
    BONUS_BY_MELDS = "bonus_by_melds"
    BONUS_BY_PAIRS = "bonus_by_pairs"
    OPEN_TO_VOID = "open_to_void"
    SWAP_TO_CHARGE = "swap_to_charge"
    DISCARD_LOW = "discard_low"
    DISCARD_UNWANTED = "discard_unwanted"
    DISCARD_FOR_BONUS = "discard_for_bonus"
    DISCARD_AND_GUARD_OKEY = "discard_and_guard_okey"
    DISCARD_AND_AVOID_FOUL = "discard_and_avoid_foul"
    DISCARD_AND_PLAY_ON = "discard_and_play_on"
    DISCARD_TO_VOID = "discard_to_void"


class Advice(NamedTuple):
    action: Action
    reason: Reason
    tile: Tile = ""  # the tile that the reason speaks of
    size: int = 0  # an opening's points or pairs, or what an opponent is charged
    okey: Tile = ""  # so that the sentence can call it by that name
