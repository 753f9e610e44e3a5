"""The expert's advice as one sentence in the player's language."""

from django.utils.translation import gettext, gettext_noop

from game.bots import Advice, Reason
from game.wording.tile_names import tile_name, tile_sentence

_SENTENCES = {
    Reason.DRAW: gettext_noop("Draw from the stock: you cannot use the tile on your left now."),
    Reason.DRAW_INSTEAD: gettext_noop(
        "Draw from the stock: you could use the %(tile)s, but a new tile promises more."
    ),
    Reason.TAKE_TO_FINISH: gettext_noop("Take the %(tile)s: with it you can finish the hand."),
    Reason.TAKE_TO_OPEN: gettext_noop("Take the %(tile)s: with it you can open."),
    Reason.TAKE_TO_PLAY: gettext_noop("Take the %(tile)s: you can put it on the table at once."),
    Reason.FINISH: gettext_noop("You can finish in this turn: begin by laying %(groups)s."),
    Reason.OPEN_MELDS: gettext_noop(
        "Open now with %(size)s points, since waiting gains less than it risks: %(groups)s."
    ),
    Reason.OPEN_PAIRS: gettext_noop(
        "Open now with %(size)s pairs, since waiting gains less than it risks: %(groups)s."
    ),
    Reason.LAY: gettext_noop("Lay %(groups)s: tiles left on your rack count against you."),
    Reason.LAY_OFF: gettext_noop(
        "Lay off the %(tile)s: tiles left on your rack count against you."
    ),
    Reason.SWAP: gettext_noop(
        "Swap the %(tile)s for the okey on the table: an okey fits anywhere."
    ),
    Reason.GIVE_BACK: gettext_noop("Give the %(tile)s back: you cannot use it in this turn."),
    Reason.UNDO: gettext_noop("Undo your last move: as it is, you cannot use the tile you took."),
    Reason.COLLECT: gettext_noop("Collect your tiles: there is no other way to end this turn."),
    Reason.DISCARD_LAST: gettext_noop("Discard the %(tile)s to finish the hand."),
    Reason.DISCARD_USELESS: gettext_noop(
        "Discard the %(tile)s: it is the tile that you can best do without."
    ),
    Reason.DISCARD_COSTLY: gettext_noop(
        "Discard the %(tile)s: keeping it is likely to cost you the most."
    ),
    Reason.DISCARD_SAFE: gettext_noop(
        "Discard the %(tile)s: you can spare it, and the next player is unlikely to use it."
    ),
    Reason.DISCARD_AND_WAIT: gettext_noop(
        "Discard the %(tile)s and hold the rest for now: the hand is unlikely to end before "
        "your next turn, and waiting keeps your options open."
    ),
    Reason.DISCARD_FOUL: gettext_noop(
        "Discard the %(tile)s: it is a foul, but any other tile would cost you more."
    ),
    Reason.TAKE_TO_CHARGE: gettext_noop(
        "Take the %(tile)s: with it you can open, and whoever threw it pays %(size)s."
    ),
    Reason.BONUS_BY_MELDS: gettext_noop(
        "Lay %(groups)s: your opening can reach %(size)s points, which earns the bonus."
    ),
    Reason.BONUS_BY_PAIRS: gettext_noop(
        "Lay %(groups)s: your opening can reach %(size)s pairs, which earns the bonus."
    ),
    Reason.OPEN_TO_VOID: gettext_noop(
        "Lay %(groups)s: a fourth opening with pairs voids the hand, and playing on promises less."
    ),
    Reason.SWAP_TO_CHARGE: gettext_noop(
        "Swap the %(tile)s for the okey on the table: whoever put it there pays %(size)s."
    ),
    Reason.DISCARD_LOW: gettext_noop(
        "Discard the %(tile)s: if the next player opens with your tile, a lower one costs you less."
    ),
    Reason.DISCARD_UNWANTED: gettext_noop(
        "Discard the %(tile)s: you pay if the next player opens with your tile, and with this one "
        "that is less likely."
    ),
    Reason.DISCARD_FOR_BONUS: gettext_noop(
        "Discard the %(tile)s and wait to open: a bigger opening would earn the bonus."
    ),
    Reason.DISCARD_AND_GUARD_OKEY: gettext_noop(
        "Discard the %(tile)s and hold the rest for now: putting more down could let an opponent "
        "swap out an okey at your cost."
    ),
    Reason.DISCARD_AND_AVOID_FOUL: gettext_noop(
        "Discard the %(tile)s and hold the rest for now: putting more down would leave you only "
        "fouls to throw."
    ),
    Reason.DISCARD_AND_PLAY_ON: gettext_noop(
        "Discard the %(tile)s: opening with pairs would void the hand, and playing on promises "
        "more."
    ),
    Reason.DISCARD_TO_VOID: gettext_noop(
        "Discard the %(tile)s: all four have opened with pairs, so the hand is void."
    ),
}


def hint_sentence(advice: Advice) -> str:
    def name(tile: str) -> str:
        return gettext("okey") if tile == advice.okey else tile_name(tile)

    groups = "; ".join(", ".join(map(name, group)) for group in advice.action.groups)
    details = {"tile": advice.tile and name(advice.tile), "size": advice.size, "groups": groups}
    return tile_sentence(gettext(_SENTENCES[advice.reason]), details)
