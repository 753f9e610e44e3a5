from django.urls import path

from lobby.friends import api, pages

urlpatterns = [
    path("friends/", pages.friends_page, name="friends"),
    path("friends/<str:username>/menu/", pages.player_menu),
    path("api/friends/", api.FriendsView.as_view()),
    path("api/friends/<str:username>/", api.FriendView.as_view()),
    path("api/friends/<str:username>/remove/", api.RemoveView.as_view()),
    path("api/friends/<str:username>/block/", api.BlockView.as_view()),
    path("api/friends/<str:username>/unblock/", api.UnblockView.as_view()),
]
