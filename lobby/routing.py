from django.urls import path

from lobby.directory.socket_part import LobbySocket
from lobby.tables.socket_parts import TableSocket

socket_urlpatterns = [
    path("ws/lobby/", LobbySocket.as_asgi()),
    path("ws/tables/<str:code>/", TableSocket.as_asgi()),
]
