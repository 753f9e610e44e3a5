"""Where Django looks for the models. Each is in its subject's folder."""

from lobby.announcements.models import Announcement
from lobby.chat.models import ChatLine, Mute, Report, Silence
from lobby.clubs.models import Applicant, Club, ClubScore, Membership, SeasonMatch
from lobby.daily.models import DailyDeal, DailyTry
from lobby.directory.models import Presence
from lobby.friends.models import Tie
from lobby.invitations.models import Invitation
from lobby.monitoring.models import LastVisit, SiteDay, Wait
from lobby.notices.models import Notice
from lobby.privacy.models import PrivacyAddition
from lobby.push.models import PushKey, Subscription
from lobby.tables.models import BotLevel, Seat, Table
from lobby.tournaments.models import Board, Chair, Entrant, Round, Tournament

__all__ = [
    "Announcement",
    "Applicant",
    "Board",
    "BotLevel",
    "Chair",
    "ChatLine",
    "Club",
    "ClubScore",
    "DailyDeal",
    "DailyTry",
    "Entrant",
    "Invitation",
    "LastVisit",
    "Membership",
    "Mute",
    "Notice",
    "Presence",
    "PrivacyAddition",
    "PushKey",
    "Report",
    "Round",
    "SeasonMatch",
    "Seat",
    "Silence",
    "SiteDay",
    "Subscription",
    "Table",
    "Tie",
    "Tournament",
    "Wait",
]
