from django.contrib import admin
from django.urls import include, path

from config.health import healthz
from config.manifest import manifest

urlpatterns = [
    path("healthz", healthz),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("", include("lobby.urls")),
    path("", include("game.urls")),
    path("", include("ratings.urls")),
]
