"""The account page, the forms behind it, and two of allauth's views made safe."""

import logging
from typing import Any, cast

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView, TemplateView, View

from ratings.accounts import forms, lifecycle, tokens
from ratings.accounts.models import Player

logger = logging.getLogger(__name__)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:
            # Someone else took the name after the form was checked.
            form.add_error(None, error)
            return self.form_invalid(form)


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


class ExportView(OwnView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return JsonResponse(
            lifecycle.export(self.player),
            json_dumps_params={"ensure_ascii": False, "indent": 1},
            headers={"Content-Disposition": 'attachment; filename="mini101.json"'},
        )


class ConfirmedView(OwnView, FormView[forms.ConfirmedForm]):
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
        try:
            lifecycle.become_bot(self.player)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        messages.success(self.request, _("This is now a bot account."))
        return redirect("account")


class DeleteView(ConfirmedView):
    template_name = "account/delete.html"

    def form_valid(self, form: Form) -> HttpResponse:
        lifecycle.delete_account(self.player)
        logout(self.request)
        messages.success(self.request, _("Your account is deleted. Farewell!"))
        return redirect("/")


class TokensView(OwnView, FormView[forms.TokenForm]):
    template_name = "account/tokens.html"
    form_class = forms.TokenForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=self.player.tokens.order_by("id"), **kwargs)

    def form_valid(self, form: forms.TokenForm) -> HttpResponse:
        try:
            raw = tokens.issue_token(self.player, form.cleaned_data["label"])
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        # No redirect: the token would have to wait for it in the session or a cookie.
        return self.render_to_response(self.get_context_data(form=forms.TokenForm(), issued=raw))


class RevokeTokenView(OwnView):
    def post(self, request: HttpRequest, number: int) -> HttpResponse:
        if tokens.revoke(self.player, pk=number):
            messages.success(request, _("The token is revoked."))
        else:
            messages.error(request, _("You have no such token."))
        return redirect("account_tokens")
