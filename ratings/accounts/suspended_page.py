"""Where a suspended player, who cannot log in, downloads their data or deletes the account."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from ratings.accounts import lifecycle
from ratings.accounts.forms import WordedForm
from ratings.accounts.models import Player
from ratings.accounts.suspended import terms_for_request
from ratings.accounts.views import export_file


class ProofForm(WordedForm):
    login = forms.CharField(widget=forms.TextInput({"autocomplete": "username"}))
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    wording = {"login": (_("Player name"), ""), "password": (_("Password"), "")}


@method_decorator(never_cache, name="dispatch")
class SuspendedView(FormView[Any]):
    template_name = "account/suspended.html"

    def get_form_class(self) -> type[forms.Form]:
        return forms.Form if self._guest() else ProofForm

    def get_initial(self) -> dict[str, Any]:
        terms = terms_for_request(self.request)
        return {"login": terms.player.username} if terms else {}

    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return redirect("account")
        if "leave" in request.POST:
            request.session.flush()
            return redirect("/")
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        try:
            player = self._guest() or self._proven(**form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        if "delete" not in self.request.POST:
            return export_file(player)
        lifecycle.delete_account(player)
        self.request.session.flush()
        messages.success(self.request, gettext("Your account is deleted. Farewell!"))
        return redirect("/")

    def _guest(self) -> Player | None:
        """A guest has no password, and only their session to show."""
        terms = terms_for_request(self.request)
        return terms.player if terms and terms.player.is_guest else None

    def _proven(self, login: str, password: str) -> Player:
        """By the log-in's own check, so that its limits on guessing hold here too."""
        try:
            is_free = get_adapter().authenticate(self.request, username=login, password=password)
        except ValidationError as error:
            if error.code == "account_inactive" and (player := Player.objects.named(login).first()):
                return player
            raise
        if is_free:
            raise ValidationError(gettext("This account is not suspended. Log in."))
        raise ValidationError(gettext("The name or the password is wrong."))
