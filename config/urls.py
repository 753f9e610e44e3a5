from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from config import api_docs, errors
from config.health import healthz
from config.manifest import manifest
from lobby.push.pages import set_language
from lobby.tables.logging_out import LogoutView

admin.site.site_header = admin.site.site_title = settings.SITE_NAME

urlpatterns = [
    path("healthz", healthz),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}site/images/icon-192.png")),
    path("i18n/setlang/", set_language, name="set_language"),
    # Staff use the players' forms for their passwords, with their limits and their queue.
    path("admin/login/", secure_admin_login(RedirectView.as_view(pattern_name="admin:index"))),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/logout/", LogoutView.as_view(always_asks=True)),
    path("admin/", admin.site.urls),
    path("", include("lobby.urls")),
    path("", include("game.urls")),
    path("", include("ratings.urls")),
    path("api/schema/", api_docs.SchemaView.as_view(), name="api_schema"),
    re_path(r"^api/docs/?$", api_docs.docs),
    re_path(r"^api/", errors.unknown_route),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_requests
handler500 = errors.server_error
