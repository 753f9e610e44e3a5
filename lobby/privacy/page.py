"""`/privacy/`."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from config.lib.times import ZONE_COOKIE
from lobby.privacy.holdings import HOLDINGS
from lobby.privacy.models import PrivacyAddition
from lobby.privacy.spans import spans
from lobby.push import devices


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    kept, addition = spans(), PrivacyAddition.objects.first()
    context = {
        "holdings": [(_(h.title), _(h.what), _(h.seen_by), _(h.kept) % kept) for h in HOLDINGS],
        "cookies": _cookies(kept),
        "addition": addition and addition.worded(request.LANGUAGE_CODE),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "lobby/privacy.html", context)


def _cookies(kept: dict[str, str]) -> list[tuple[str, str, str]]:
    briefly = _("until the browser closes")
    return [
        (settings.SESSION_COOKIE_NAME, _("Keeps you logged in."), kept["session"]),
        (
            settings.CSRF_COOKIE_NAME,
            _("Stops other sites from sending forms in your name."),
            kept["csrf"],
        ),
        (settings.LANGUAGE_COOKIE_NAME, _("Your language, if you chose one."), kept["language"]),
        (devices.COOKIE, _("Tells this browser apart, if you turned alerts on."), kept["device"]),
        (ZONE_COOKIE, _("Your time zone, for showing times."), briefly),
        (CookieStorage.cookie_name, _("Carries a message to the next page."), briefly),
    ]
