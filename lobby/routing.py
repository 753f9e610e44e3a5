from django.urls import path

from lobby.lobby_socket import LobbySocket
from lobby.table_socket import TableSocket

socket_urlpatterns = [
    path("ws/lobby/", LobbySocket.as_asgi()),
    path("ws/tables/<str:code>/", TableSocket.as_asgi()),
]
