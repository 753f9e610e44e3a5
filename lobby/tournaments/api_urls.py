from django.urls import path

from lobby.tournaments import api

urlpatterns = [
    path("", api.TournamentsView.as_view()),
    path("<str:id>/", api.TournamentView.as_view()),
    path("<str:id>/join/", api.JoinView.as_view()),
    path("<str:id>/leave/", api.LeaveView.as_view()),
    path("<str:id>/start/", api.StartView.as_view()),
    path("<str:id>/remove/", api.RemoveView.as_view()),
    path("<str:id>/end/", api.EndView.as_view()),
]
