"""A form from a tab that is older than the last log-in, which changes the CSRF token."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.i18n import set_language


def answer_if_harmless(request: HttpRequest, reason: str) -> HttpResponse | None:
    """For a form that changes only the language, or asks for what is so already."""
    # Django's other reasons are an Origin or a Referer of another site.
    if not reason.startswith("CSRF ") or request.resolver_match is None:
        return None
    form, is_logged_in = request.resolver_match.url_name, request.user.is_authenticated
    if form == "set_language":
        return set_language(request)
    if form == "account_logout" and not is_logged_in:
        return redirect("/")
    has_account = request.user.is_authenticated and not request.user.is_guest
    is_done = {
        "account_guest": is_logged_in,
        "account_login": has_account,
        "account_signup": has_account,
    }
    if is_done.get(form or ""):
        # That page checks `next`, and sends a logged-in player on to it.
        wish = request.POST.get("next") or request.GET.get("next", "/")
        return redirect(f"{request.path_info}?{urlencode({'next': wish})}")
    return None
