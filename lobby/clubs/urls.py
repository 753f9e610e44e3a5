from django.urls import include, path

from lobby.clubs import api, pages

club_api = [
    path("", api.ClubView.as_view()),
    path("seasons/", api.SeasonsView.as_view()),
    path("seasons/<str:month>/", api.SeasonView.as_view()),
    path("evenings/<str:date>/", api.EveningView.as_view()),
    path("join/", api.JoinView.as_view()),
    path("leave/", api.LeaveView.as_view()),
    path("sit/", api.SitView.as_view()),
    path("call/", api.CallView.as_view()),
    path("alerts/", api.AlertsView.as_view()),
    path("admit/", api.AdmitView.as_view()),
    path("remove/", api.RemoveView.as_view()),
    path("role/", api.RoleView.as_view()),
    path("hand-over/", api.HandOverView.as_view()),
    path("new-key/", api.NewKeyView.as_view()),
    path("settings/", api.SettingsView.as_view()),
    path("rules/", api.RulesView.as_view()),
    path("close/", api.CloseView.as_view()),
]

urlpatterns = [
    path("clubs/", pages.clubs_page, name="clubs"),
    path("clubs/<str:code>/", pages.club_page, name="club"),
    path("clubs/<str:code>/now/", pages.now_fragment, name="club_now"),
    path("clubs/<str:code>/manage/", pages.manage_page, name="manage_club"),
    path("clubs/<str:code>/seasons/<str:month>/", pages.season_page, name="club_season"),
    path("clubs/<str:code>/evenings/<str:date>/", pages.evening_page, name="club_evening"),
    path("clubs/<str:code>/join/<str:key>/", pages.link_page),
    path("api/clubs/", api.ClubsView.as_view()),
    path("api/clubs/<str:id>/", include(club_api)),
]
