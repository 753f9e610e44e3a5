"""The account forms: allauth's in the site's own words, and those of the account page."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.core import context
from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ratings.accounts import reset_mail, tokens
from ratings.accounts.adapter import WRONG_PASSWORD
from ratings.admission import door

# Anyone can give a stranger's address, so one request must not flood it.
MOST_RESET_MAILS = 5

_NAME_HINT = _("3 to 20 characters, no spaces. Turkish letters are welcome.")
_NEW_PASSWORD_HINT = _("At least 8 characters.")
_EMAIL_HINT = _("Optional. It is only used if you forget your password.")
_NEW_PASSWORD = {
    "password1": (_("New password"), _NEW_PASSWORD_HINT),
    "password2": (_("New password again"), ""),
}


def _confirmed(request: HttpRequest, password: str) -> str:
    """A wrong one counts like a failed log-in."""
    name = request.user.get_username()
    if not get_adapter().authenticate(request, username=name, password=password):
        raise forms.ValidationError(WRONG_PASSWORD)
    return password


def _invitation_field() -> forms.CharField:
    return forms.CharField(
        label=_("Invitation code"),
        validators=[door.check_invitation],
        error_messages={"required": _("Fill this in.")},
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )


class WordedForm(forms.Form):
    """`wording` gives each field its label and its hint."""

    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # As allauth builds some fields in its own __init__, this class comes first in the bases.
        for name, (label, hint) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, hint
            field.error_messages = {**field.error_messages, "required": _("Fill this in.")}
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(autocapitalize="none", spellcheck="false")

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.data.get("password1"):
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class SignupForm(WordedForm, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": (_("Player name"), _NAME_HINT),
        "password1": (_("Password"), _NEW_PASSWORD_HINT),
        "password2": (_("Password again"), ""),
        "email": (_("Email"), _EMAIL_HINT),
    }
    field_order = list(wording)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # allauth would cut a longer address short.
        self.fields["email"].validators.append(MaxLengthValidator(254))
        if settings.SIGN_UP == "invitation":
            self.fields = {"invitation": _invitation_field(), **self.fields}


class GuestForm(WordedForm):
    name = forms.CharField(
        widget=forms.TextInput(
            {"autofocus": True, "autocomplete": "nickname", "enterkeyhint": "go"}
        )
    )
    wording = {"name": (_("Your name"), _NAME_HINT)}


class LoginForm(WordedForm, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": (_("Player name"), ""), "password": (_("Password"), "")}


class ChangePasswordForm(WordedForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    wording = {"oldpassword": (_("Present password"), ""), **_NEW_PASSWORD}

    def clean_oldpassword(self) -> str:
        return _confirmed(context.request, self.cleaned_data["oldpassword"])


class SetPasswordForm(WordedForm, allauth.SetPasswordForm):  # type: ignore[misc]
    wording = _NEW_PASSWORD


class ResetPasswordForm(WordedForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": (_("Email"), "")}

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        email: str = self.cleaned_data["email"]
        reset_mail.send_links(email, self.users, MOST_RESET_MAILS)
        return email


class ResetPasswordKeyForm(WordedForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = _NEW_PASSWORD

    def save(self) -> None:
        super().save()
        # Whoever had taken the account over may have made one.
        tokens.revoke(self.user)


class ConfirmedForm(WordedForm):
    """Asks for the password again, of all but a guest, who has none."""

    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    wording = {"password": (_("Your password"), "")}

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request
        if request.user.is_authenticated and request.user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    email = forms.EmailField(required=False, max_length=254)
    field_order = ["email"]
    wording = {"email": (_("Email"), _EMAIL_HINT), **ConfirmedForm.wording}


class TokenForm(WordedForm):
    label = forms.CharField(max_length=40)
    wording = {"label": (_("What is the token for?"), "")}
