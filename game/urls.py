from django.urls import include, path
from django.views.generic import TemplateView

from game.statistics.api import MatchView, PlayerMatchesView
from game.storage.api import HandsView
from game.study import lesson_page, matches, reviews

hand_pages = [
    path("", matches.replay_page, name="replay"),
    path("record/", matches.record_file, name="record"),
    path("review/<str:seat>/", reviews.review_page, name="review"),
    path("review/<str:seat>/progress/", reviews.review_progress, name="review-progress"),
]

urlpatterns = [
    path("api/matches/<str:id>/", MatchView.as_view()),
    path("api/players/<str:username>/matches/", PlayerMatchesView.as_view()),
    path("api/matches/<str:id>/hands/", HandsView.as_view(), name="match-hands"),
    path("rules/", TemplateView.as_view(template_name="game/rules.html"), name="rules"),
    path("fairness/", TemplateView.as_view(template_name="game/fairness.html"), name="fairness"),
    path("learn/", lesson_page.learn_page, name="learn"),
    path("learn/move/", lesson_page.learn_move),
    path("players/<str:username>/matches/", matches.player_matches, name="player-matches"),
    path("matches/<str:code>/", matches.match_page, name="match"),
    path("matches/<str:code>/hands/<str:hand>/", include(hand_pages)),
]
