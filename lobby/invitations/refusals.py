"""Why an invitation, or a partner, is refused."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare
from config.lib.refusal import Refusal

REASONS: Reasons = {
    "already_here": _("%(name)s is already at this table."),
    # One answer for several causes, so that it does not tell of a block.
    "cannot_invite": Why(_("%(name)s cannot be invited just now."), 403),
    "not_a_friend": Why(_("Only a friend can be your partner. Add %(name)s as one first."), 403),
    "too_many_invitations": Why(_("You have sent too many invitations. Try again later."), 429),
    "too_many_holds": Why(
        _("You cannot hold any more seats at this table. Invite without holding one."), 429
    ),
}
declare(REASONS)

_TO_THE_SENDER = {
    "removed": _("%(name)s was removed from this table. Only its owner can invite them back."),
    "members_only": _("%(name)s is not a member of this club. Send them its link first."),
    "account_needed": _("%(name)s is a guest, and can be invited only to a friendly table."),
    "rating_too_low": _("%(name)s does not have the rating of %(rating)s that this table asks."),
}


class Unwelcome(Refusal):
    """The refusal that the invited would meet at the door, in words for whoever invites them."""

    @property
    def message(self) -> str:
        text = _TO_THE_SENDER.get(self.code)
        return gettext(text) % self.details if text else super().message
