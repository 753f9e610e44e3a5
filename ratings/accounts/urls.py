"""Only those of allauth's views that the site uses, so that no unstyled page can be reached."""

from allauth.account import views as allauth
from django.conf import settings
from django.urls import path, re_path

from ratings.accounts import views
from ratings.accounts.guests.pages import LoginView, NameView, needs_account, warns_guest
from ratings.accounts.suspended_page import SuspendedView

urlpatterns = [
    path("", views.AccountView.as_view(), name="account"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", LoginView.as_view(), name="account_login"),
    path("guest/", NameView.as_view(), name="account_guest"),
    path(
        "password/change/", needs_account(allauth.password_change), name="account_change_password"
    ),
    path("password/set/", needs_account(allauth.password_set), name="account_set_password"),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path(
        "password/reset/done/",
        allauth.PasswordResetDoneView.as_view(extra_context={"sends_mail": settings.SENDS_MAIL}),
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        warns_guest(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("email/", needs_account(views.EmailView.as_view()), name="account_change_email"),
    path("export/", views.ExportView.as_view(), name="account_export"),
    path("tokens/", needs_account(views.TokensView.as_view()), name="account_tokens"),
    path(
        "tokens/<int:number>/revoke/",
        needs_account(views.RevokeTokenView.as_view()),
        name="account_revoke",
    ),
    path("bot/", needs_account(views.BecomeBotView.as_view()), name="account_become_bot"),
    path("suspended/", SuspendedView.as_view(), name="account_suspended"),
    path("delete/", views.DeleteView.as_view(), name="account_delete"),
]
