"""Only those of allauth's views that the site uses, so that no unstyled page can be reached."""

from allauth.account import views as allauth
from django.conf import settings
from django.urls import path, re_path

from ratings.accounts import views

urlpatterns = [
    path("", views.AccountView.as_view(), name="account"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path(
        "password/reset/done/",
        allauth.PasswordResetDoneView.as_view(extra_context={"sends_mail": settings.SENDS_MAIL}),
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("email/", views.EmailView.as_view(), name="account_change_email"),
    path("export/", views.ExportView.as_view(), name="account_export"),
    path("tokens/", views.TokensView.as_view(), name="account_tokens"),
    path("tokens/<int:number>/revoke/", views.RevokeTokenView.as_view(), name="account_revoke"),
    path("bot/", views.BecomeBotView.as_view(), name="account_become_bot"),
    path("delete/", views.DeleteView.as_view(), name="account_delete"),
]
