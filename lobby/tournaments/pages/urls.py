from django.urls import include, path

from lobby.tournaments.pages import lists, views
from lobby.tournaments.pages.round_page import round_page

of_one = [
    path("", views.page, name="tournament"),
    path("screen/", views.screen, name="tournament_screen"),
    path("enter/", views.enter, name="enter_tournament"),
    path("latest/", views.latest, name="latest_tournament"),
    path("rounds/<int:number>/", round_page, name="tournament_round"),
    path("qr.svg", views.qr_code, name="tournament_qr"),
    path("calendar.ics", views.calendar_file, name="tournament_calendar"),
]

urlpatterns = [
    path("", lists.list_page, name="tournaments"),
    path("new/", lists.new_page, name="new_tournament"),
    path("<str:id>/", include(of_one)),
]
