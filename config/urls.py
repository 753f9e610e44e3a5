from django.contrib import admin
from django.urls import include, path

from config.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("", include("lobby.urls")),
    path("", include("game.urls")),
    path("", include("ratings.urls")),
]
