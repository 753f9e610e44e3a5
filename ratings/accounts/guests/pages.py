"""The page that asks a visitor's name, and how the account pages treat a guest."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import mixins
from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.generic import FormView

from config.lib.refusal import Refusal
from ratings.accounts.forms import GuestForm
from ratings.accounts.guests.arriving import log_in_new_guest
from ratings.admission import door

View = Callable[..., HttpResponseBase]


def is_guest(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_guest


def needs_account(view: View) -> View:
    """For a page that is of no use without a password."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if not is_guest(request):
            return view(request, **route)
        messages.info(request, gettext("That page is for accounts. Sign up first."))
        return redirect("account_signup")

    return guarded


def warns_guest(view: View) -> View:
    """For a page that logs out whoever opens it."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if is_guest(request):
            return redirect_to_login(request.path, "account_logout")
        return view(request, **route)

    return guarded


class OpenToGuests(mixins.RedirectAuthenticatedUserMixin):  # type: ignore[misc]
    """Listed after an allauth view, it keeps that from sending a guest on as logged in."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if is_guest(request):
            past_the_redirect: Any = super(mixins.RedirectAuthenticatedUserMixin, self)
            return past_the_redirect.dispatch(request, *args, **kwargs)
        return super().dispatch(request, *args, **kwargs)


class LoginView(allauth.LoginView, OpenToGuests):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        if is_guest(self.request):
            logout(self.request)  # Django would drop the session, and tell nobody.
        return super().form_valid(form)

    def form_invalid(self, form: Form) -> Any:
        is_suspended = form.has_error(NON_FIELD_ERRORS, "account_inactive")
        return self.render_to_response(self.get_context_data(form=form, is_suspended=is_suspended))


class NameView(
    mixins.NextRedirectMixin,  # type: ignore[misc]
    mixins.RedirectAuthenticatedUserMixin,  # type: ignore[misc]
    FormView[GuestForm],
):
    template_name = "account/guest.html"
    form_class = GuestForm
    success_url = "/"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if door.takes_guests():
            return super().dispatch(request, *args, **kwargs)
        return redirect(self.passthrough_next_url(reverse(door.way_in())))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        for page in ("login", "signup"):
            kwargs[f"{page}_url"] = self.passthrough_next_url(reverse(f"account_{page}"))
        return super().get_context_data(**kwargs)

    def form_valid(self, form: GuestForm) -> HttpResponse:
        browser = self.request.META.get("CSRF_COOKIE", "")
        try:
            log_in_new_guest(self.request, form.cleaned_data["name"], browser)
        except Refusal as refusal:
            form.add_error("name", refusal.message)
            page = self.form_invalid(form)
            if refusal.status_code == 429:
                page.status_code = 429
            return page
        return redirect(self.get_success_url())
