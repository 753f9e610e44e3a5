from django.urls import path

from lobby.daily import api, pages

urlpatterns = [
    path("daily/", pages.day_page, name="daily"),
    path("daily/play/", pages.play, name="daily_play"),
    path("daily/<str:day>/", pages.day_page, name="daily_on"),
    path("api/daily/", api.DailyView.as_view()),
]
