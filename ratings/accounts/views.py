"""The account page, the forms behind it, and two of allauth's views made safe."""

import logging
import secrets
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, logout, user_logged_in
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView, TemplateView, View

from config.lib.refusal import Refusal
from ratings.accounts import forms, lifecycle, repeats, tokens
from ratings.accounts.guests.pages import OpenToGuests, is_guest
from ratings.accounts.guests.signing_up import sign_up
from ratings.accounts.models import Player
from ratings.admission import door
from ratings.staff.telling import told_to

logger = logging.getLogger(__name__)

_SHOWN_STAFF_ACTIONS = 50


class SignupView(allauth.SignupView, OpenToGuests):  # type: ignore[misc]
    def get_initial(self) -> dict[str, Any]:
        own = {"username": self.request.user.username} if is_guest(self.request) else {}
        return {**super().get_initial(), **own, "invitation": self.request.GET.get("invitation")}

    def get_context_data(self, **kwargs: Any) -> Any:
        """A dead link says so before its form is filled in."""
        invitation = self.request.GET.get("invitation")
        if settings.SIGN_UP == "invitation" and invitation and self.request.method != "POST":
            try:
                door.check_invitation(invitation)
                kwargs["is_invited"] = True
            except ValidationError as error:
                kwargs["dead_link"] = error.messages[0]
        return super().get_context_data(**kwargs)

    def closed(self) -> HttpResponse:
        context = {"login_url": self.passthrough_next_url(reverse("account_login"))}
        status = 403 if self.request.method == "POST" else 200
        return render(self.request, "account/signup_closed.html", context, status=status)

    def get_authenticated_redirect_url(self) -> Any:
        """A second tab's form must not seem to have set its own name and password."""
        name = self.request.user.username
        if self.request.method == "POST" and repeats.has_just_signed_up(name):
            messages.info(self.request, Refusal("signed_up_already", name=name).message)
        return super().get_authenticated_redirect_url()

    def form_valid(self, form: Form) -> Any:
        try:
            if is_guest(self.request):
                return self._sign_up_guest(form.cleaned_data)
            return super().form_valid(form)
        except ValidationError as error:
            # Someone else took the name, or the invitation's last use, after the form was checked.
            form.add_error(None, error)
            return self.form_invalid(form)

    def _sign_up_guest(self, given: dict[str, str]) -> HttpResponse:
        request = self.request
        name, password, email = given["username"], given["password1"], given["email"]
        try:
            player = sign_up(request.user, name, password, email, given.get("invitation", ""))
        except Refusal as refusal:
            messages.info(request, refusal.message)
        else:
            # Not Django's `login`, whose new session key would close the open sockets.
            request.session[HASH_SESSION_KEY] = player.get_session_auth_hash()
            user_logged_in.send(Player, request=request, user=player)
        return redirect(self.get_success_url() or "/")

    def form_invalid(self, form: Form) -> Any:
        """After a double tap, the browser has dropped the answer that logged the player in."""
        name, password = form.data.get("username", "").strip(), form.data.get("password1", "")
        faults = form.errors.keys() - {"invitation"}  # The first tap may have used that up.
        is_repeat = faults == {"username"} and form.has_error("username", "name_taken")
        if is_repeat and not is_guest(self.request) and repeats.has_just_signed_up(name):
            player = get_adapter().authenticate(self.request, username=name, password=password)
            if player:
                return perform_login(self.request, player, redirect_url=self.get_success_url())
        return super().form_invalid(form)


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    extra_context = {"sends_mail": settings.SENDS_MAIL}

    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except OSError as error:
            logger.error("Could not send mail: %r", error)
            form.add_error(None, _("The mail could not be sent. Try again later."))
            return self.form_invalid(form)


@method_decorator(never_cache, name="dispatch")
class OwnView(LoginRequiredMixin, View):
    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)


class AccountView(OwnView, TemplateView):
    template_name = "account/overview.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        latest = told_to(self.player.pk)[:_SHOWN_STAFF_ACTIONS]
        return super().get_context_data(staff_actions=latest, **kwargs)


class ExportView(OwnView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return export_file(self.player)


def export_file(player: Player) -> HttpResponse:
    return JsonResponse(
        lifecycle.export(player),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="mini101.json"'},
    )


class OwnFormView(OwnView, FormView[Any]):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A change that is refused with a ValidationError is shown as the form's error."""
        form = self.get_form()
        try:
            if form.is_valid():
                return self.form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
        return self.form_invalid(form)


class ConfirmedView(OwnFormView):
    form_class = forms.ConfirmedForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


class EmailView(ConfirmedView):
    template_name = "account/email.html"
    form_class = forms.EmailForm

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.player.email}

    def form_valid(self, form: Form) -> HttpResponse:
        lifecycle.set_email(self.player, form.cleaned_data["email"])
        messages.success(self.request, _("Your email address is saved."))
        return redirect("account")


class BecomeBotView(ConfirmedView):
    template_name = "account/become_bot.html"

    def form_valid(self, form: forms.ConfirmedForm) -> HttpResponse:
        lifecycle.become_bot(self.player)
        messages.success(self.request, _("This is now a bot account."))
        return redirect("account")


class DeleteView(ConfirmedView):
    template_name = "account/delete.html"

    def form_valid(self, form: Form) -> HttpResponse:
        lifecycle.delete_account(self.player)
        logout(self.request)
        messages.success(self.request, _("Your account is deleted. Farewell!"))
        return redirect("/")


class TokensView(OwnFormView):
    template_name = "account/tokens.html"
    form_class = forms.TokenForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = self.player.tokens.order_by("id")
        return super().get_context_data(tokens=own, form_id=secrets.token_hex(16), **kwargs)

    def form_valid(self, form: forms.TokenForm) -> HttpResponse:
        form_id = self.request.POST.get("form_id", "")[:32]
        if form_id.isalnum() and repeats.is_sent_again(self.request, form_id):
            message = _("This form was sent already. If you missed its token, make a new one.")
            messages.info(self.request, message)
            return redirect("account_tokens")
        raw = tokens.issue_token(self.player, form.cleaned_data["label"])
        # No redirect: the token would have to wait for it in the session or a cookie.
        return self.render_to_response(self.get_context_data(form=forms.TokenForm(), issued=raw))


class RevokeTokenView(OwnView):
    def get(self, request: HttpRequest, number: int) -> HttpResponse:
        """Where a player comes who had to log in again first."""
        return redirect("account_tokens")

    def post(self, request: HttpRequest, number: int) -> HttpResponse:
        if tokens.revoke(self.player, pk=number):
            messages.success(request, _("The token is revoked."))
        else:
            messages.error(request, _("You have no such token."))
        return redirect("account_tokens")
