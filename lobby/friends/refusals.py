"""Why a request, or a block, is refused."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "own_name": _("That is your own name."),
    "bots_have_no_friends": _("A bot account cannot have friends."),
    "unblock_first": _("You have blocked this player. Unblock them first."),
    "request_gone": _("That request is no longer open."),
    "friend_list_full": _("You can have %(limit)s friends at most."),
    "their_list_full": _("This player cannot have any more friends."),
    "block_list_full": _("You can block %(limit)s players at most."),
    "too_many_open_requests": Why(
        _("You have %(limit)s unanswered friend requests. Withdraw one first."), 429
    ),
    "too_many_friend_requests": Why(_("You have sent too many friend requests today."), 429),
}
declare(REASONS)
