from django.urls import path

from game.api import HandsView

urlpatterns = [
    path("api/matches/<str:id>/hands/", HandsView.as_view(), name="match-hands"),
]
