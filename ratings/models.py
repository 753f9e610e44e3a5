"""Where Django looks for the models. Each is in its subject's folder."""

from ratings.accounts.models import NAME_TAKEN, Player, PlayerManager, Suspension, Token
from ratings.admission.models import SignUpInvitation
from ratings.fair_play.models import Case, Conduct
from ratings.ledger.models import RatingChange, RatingCount, Ruling
from ratings.staff.models import StaffAction
from ratings.statistics.models import Figures, Gain, Pairing, Period, SiteTotal

__all__ = [
    "NAME_TAKEN",
    "Case",
    "Conduct",
    "Figures",
    "Gain",
    "Pairing",
    "Period",
    "Player",
    "PlayerManager",
    "RatingChange",
    "RatingCount",
    "Ruling",
    "SignUpInvitation",
    "SiteTotal",
    "StaffAction",
    "Suspension",
    "Token",
]
