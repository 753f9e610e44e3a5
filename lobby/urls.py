from django.urls import include, path

from game.study.links import admits_by_code
from lobby import views
from lobby.announcements.api import AnnouncementView
from lobby.directory.api import OnlineView, TablesView
from lobby.invitations.api import InviteView
from lobby.links import sharing
from lobby.links.api import CloseView, LastingTablesView, MoveHereView
from lobby.links.leading import leads_on
from lobby.monitoring.page import status_page
from lobby.privacy.page import privacy
from lobby.reports.api import ReportView
from lobby.reports.pages import report_page
from lobby.starting.api import StartWithBotsView
from lobby.tables import api, ways
from lobby.tables.logging_out import LogoutView
from lobby.warm_ups.api import WarmUpView

table_api = [
    path("", api.TableView.as_view()),
    path("sit/", api.SitView.as_view()),
    path("move-here/", MoveHereView.as_view()),
    path("leave/", api.LeaveView.as_view()),
    path("give-up/", api.GiveUpView.as_view()),
    path("bots/", api.BotsView.as_view()),
    path("close/", CloseView.as_view()),
    path("remove/", api.RemoveView.as_view()),
    path("min-rating/", api.MinimumRatingView.as_view()),
    path("start/", api.StartView.as_view()),
    path("start-with-bots/", StartWithBotsView.as_view()),
    path("rematch/", api.RematchView.as_view()),
    path("invite/", InviteView.as_view()),
    path("decline/", api.DeclineView.as_view()),
    path("warm-up/", WarmUpView.as_view()),
]

urlpatterns = [
    path("", views.front_page, name="lobby"),
    path("practice/", ways.practice, name="practice"),
    path("privacy/", privacy, name="privacy"),
    path("quick-play/", ways.quick_play, name="quick_play"),
    path("tables/<str:code>/", views.table_page, name="table"),
    path("tables/<str:code>/sit/", admits_by_code(leads_on(ways.sit)), name="sit"),
    path("tables/<str:code>/qr.svg", admits_by_code(sharing.qr_code), name="qr_code"),
    path("staff/", status_page, name="site_status"),
    path("accounts/logout/", LogoutView.as_view(), name="account_logout"),
    path("", include("lobby.daily.urls")),
    path("", include("lobby.clubs.urls")),
    path("", include("lobby.friends.urls")),
    path("", include("lobby.push.urls")),
    path("tournaments/", include("lobby.tournaments.pages.urls")),
    path("players/<str:username>/report/", report_page, name="report_player"),
    path("api/players/<str:username>/report/", ReportView.as_view()),
    path("api/tables/", TablesView.as_view()),
    path("api/tables/<str:code>/", include(table_api)),
    path("api/tournaments/", include("lobby.tournaments.api_urls")),
    path("api/announcement/", AnnouncementView.as_view()),
    path("api/online/", OnlineView.as_view()),
    path("api/lasting-tables/", LastingTablesView.as_view()),
    path("api/seat/", api.OwnSeatView.as_view()),
    path("api/quick-play/", api.QuickPlayView.as_view()),
    path("api/practice/", api.PracticeView.as_view()),
]
