"""Why a hand or a match refuses something, in a player's words."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare
from config.lib.refusal import Details
from game.wording.tile_names import tile_forms, tile_name

REASONS: Reasons = {
    # The rules of a hand
    "hand_over": _("This hand is over."),
    "not_your_turn": _("It is not your turn."),
    "draw_first": _("First draw a tile, or take the one on your left."),
    "already_drawn": _("You already have this turn's tile. End the turn with a discard."),
    "must_draw": _("You gave that tile back, so draw from the stock."),
    "nothing_taken": _("You have not taken a tile from your left."),
    "table_not_clear": _(
        "You cannot give the tile back with tiles on the table. Use it, or collect them for 101."
    ),
    "taken_tile_unused": _("You took %(tile)s: put it on the table, or give it back."),
    "not_on_rack": _("Your rack has no %(tile)s."),
    "keep_a_discard": _("One tile must stay on your rack for the discard."),
    "not_a_meld": _("These tiles are neither a run nor a set: %(tiles)s."),
    "not_a_pair": _("These tiles are not a pair: %(tiles)s."),
    "mixed_opening": _("An opening is all melds or all pairs."),
    "opened_with_pairs": _("You opened with pairs, so you cannot lay melds."),
    "no_pairs_opening": _("You can lay pairs once another player has opened with pairs."),
    "melds_short": _("That makes %(laid)s, which is %(missing)s short. Lay more, or collect."),
    "pairs_short": _("Pairs laid: %(laid)s, which is %(missing)s short. Lay more, or collect."),
    "not_opened": _("You must open first."),
    "no_such_meld": _("There is no such meld on the table."),
    "does_not_fit": _("You cannot lay off %(tile)s there."),
    "no_swap": _("You cannot take an okey there with %(tile)s."),
    "nothing_to_undo": _("Only a lay-off or swap that was your last action can be undone."),
    "nothing_to_collect": _("You have put nothing on the table in this turn."),
    "end_closed": _("At this table an end of a run takes %(most)s tiles a turn."),
    "opened_this_turn": _("At this table you cannot lay off or swap in the turn you open."),
    # A match
    "stale": _("The game has moved on since. Look at the table, then try again."),
    "not_seated": _("You have no seat at this table."),
    "not_started": _("The match has not started."),
    "already_started": _("The match has already started."),
    "match_over": _("This match is over."),
    "hand_in_play": _("The hand is still being played."),
    "seat_taken": _("Someone else has that seat."),
    "already_seated": _("You already have a seat in this match."),
    "left_match": _("Your seat was vacated, so you cannot sit down in this match again."),
    "bot_in_rated_match": _("A bot account cannot join a rated match."),
    "token_needs_bot": _("Only an account marked as a bot can play with a token."),
    "too_many_nonces": _("You have changed your share in this deal too often."),
    "too_many_actions": _(
        "This turn has had its %(most)s moves. End it: discard, collecting first if you must."
    ),
    "unaided": _("This table is unaided: no sorting, no hints and no laying off at one tap."),
    "no_hints": _("Hints are for practice matches only."),
    "no_nonces": _("This deal is shared with other tables, so it takes no share from you."),
    "no_substitutes": _("This match takes no substitutes."),
    "people_only": Why(_("Bot accounts are for practice, and cannot play here."), 403),
    "round_sealed": Why(
        _("All tables of this round play the same tiles, so each is hidden until the round ends."),
        403,
        closing_code=4404,
    ),
    "deal_sealed": Why(
        _("Until the day ends, its deal is shown only to those who have played it to the end."),
        403,
        closing_code=4404,
    ),
    "no_such_table": Why(_("There is no such table."), 404, closing_code=4404),
    "warm_up_over": Why(_("This warm-up is over."), 404, closing_code=4404),
    "damaged": Why(
        _("This match's record cannot be read: it is damaged, or from a newer version."),
        closing_code=4404,
    ),
    "parked": Why(
        _("This match is stopped, since the server cannot read its record. Nobody loses anything."),
        closing_code=4503,
    ),
    "not_parked": _("This match is not stopped, so it cannot be given up for free."),
    "given_up": Why(
        _("This match was stopped, and a player has left it. It is void, at no cost to anyone."),
        closing_code=4404,
    ),
    "hint_failed": _("No hint could be worked out. Try again."),
}


def _with_tiles_named(details: Details) -> Details:
    named = dict(details)
    if isinstance(tile := details.get("tile"), str):
        named |= tile_forms(tile_name(tile))
    if isinstance(tiles := details.get("tiles"), tuple):
        named["tiles"] = ", ".join(map(tile_name, tiles[:14])) or "–"
    return named


declare(REASONS, _with_tiles_named)
