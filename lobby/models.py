"""Where Django looks for the models. Each is in its subject's folder."""

from lobby.chat.models import ChatLine, Mute, Report, Silence
from lobby.notices.models import Notice
from lobby.tables.models import BotLevel, Seat, Table

__all__ = ["BotLevel", "ChatLine", "Mute", "Notice", "Report", "Seat", "Silence", "Table"]
