"""The sockets, each made of its parts."""

from django.urls import path

from config.lib.realtime.socket import Socket
from game.live.advice_part import AdvicePart
from game.live.match_part import MatchPart
from lobby.announcements.socket_part import AnnouncementPart
from lobby.chat.socket_part import ChatPart
from lobby.clubs.socket_part import ClubPart
from lobby.directory.presence import PresencePart
from lobby.directory.pulse import PulsePart
from lobby.directory.socket_part import DirectoryPart
from lobby.gathering.socket_part import ElsewherePart
from lobby.notices.socket_part import NoticesPart
from lobby.push.looking import LookingPart
from lobby.starting.socket_parts import AtTablePart, OnSitePart
from lobby.tables.guest_part import GuestPart
from lobby.tables.logging_out import DevicePart
from lobby.tables.socket_parts import RematchPart, TablePart
from lobby.tables.substitute_part import SubstitutePart
from lobby.tournaments.pages.socket_part import TournamentPart
from lobby.warm_ups.socket_part import WarmUpPart

LOBBY_PARTS = (DirectoryPart, PulsePart, PresencePart, AnnouncementPart)
OWN_PARTS = (NoticesPart, PresencePart, OnSitePart, LookingPart, AnnouncementPart)
TABLE_PARTS = (
    MatchPart,
    ClubPart,
    AdvicePart,
    ChatPart,
    TablePart,
    RematchPart,
    DevicePart,
    SubstitutePart,
    GuestPart,
    WarmUpPart,
    PresencePart,
    AtTablePart,
    ElsewherePart,
    AnnouncementPart,
)

socket_urlpatterns = [
    path("ws/lobby/", Socket.as_asgi(parts=LOBBY_PARTS)),
    # Every page opens one, and no number of tabs may shut a player out of their table.
    path("ws/me/", Socket.as_asgi(parts=OWN_PARTS, counted_as="notices")),
    path(
        "ws/tournaments/<str:code>/",
        Socket.as_asgi(parts=(TournamentPart, AnnouncementPart), counted_as="tournaments"),
    ),
    path("ws/tables/<str:code>/", Socket.as_asgi(parts=TABLE_PARTS)),
]
