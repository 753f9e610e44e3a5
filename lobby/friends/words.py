"""What the friends' modules say. It comes with their pages, so a match's page is spared it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

WORDS = {
    "online": _("Online"),
    "offline": _("Offline"),
    "waiting": _("Waiting at a table"),
    "playing": _("In a match"),
    "guest": _("Guest"),
    "join": _("Join"),
    "watch": _("Watch"),
    "ask": _("Add friend"),
    "accept": _("Accept"),
    "decline": _("Decline"),
    "withdraw": _("Withdraw"),
    "unblock": _("Unblock"),
    "friend": _("Your friend"),
    "incoming": _("Wants to be your friend"),
    "outgoing": _("Request sent"),
    "blocked": pgettext_lazy("one player", "Blocked"),
    "asked": _("Your request has gone to {name}."),
    "befriended": _("You and {name} are friends."),
    "invite": _("Invite"),
    "invited": _("Invitation sent"),
    "invitedOne": _("You have invited {name}."),
    "invitedBusy": _("You have invited {name}, who is in a match just now."),
    "here": _("At this table"),
    "pairUp": _("Play as partners"),
    "nobodyOnline": _("None of your friends is online."),
}
