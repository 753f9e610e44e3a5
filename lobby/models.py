"""Where Django looks for the models. Each is in its subject's folder."""

from lobby.chat.models import ChatLine, Mute, Report, Silence
from lobby.tables.models import BotLevel, Seat, Table

__all__ = ["BotLevel", "ChatLine", "Mute", "Report", "Seat", "Silence", "Table"]
