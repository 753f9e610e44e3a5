from django.urls import include, path

from ratings.accounts.guests.api import GuestsView
from ratings.statistics import api, pages

urlpatterns = [
    path("accounts/", include("ratings.accounts.urls")),
    path("players/<str:username>/", pages.profile, name="profile"),
    path("top10/", pages.top10, name="top10"),
    path("api/guests/", GuestsView.as_view()),
    path("api/players/<str:username>/", api.PlayerView.as_view()),
    path("api/players/<str:username>/stats/", api.StatsView.as_view()),
    path("api/top10/", api.TopTenView.as_view()),
]
