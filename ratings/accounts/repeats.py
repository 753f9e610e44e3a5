"""Knowing a form that is sent a second time, by a double tap or a reload."""

from django.core.cache import cache
from django.http import HttpRequest

from ratings.accounts.names import name_key

_MINUTES = 5
_REMEMBERED_FORMS = 20


def note_sign_up(name: str) -> None:
    cache.set(_sign_up_key(name), True, _MINUTES * 60)


def has_just_signed_up(name: str) -> bool:
    return bool(cache.get(_sign_up_key(name)))


def _sign_up_key(name: str) -> str:
    return f"signed_up.{name_key(name)}"


def is_sent_again(request: HttpRequest, form_id: str) -> bool:
    """The cache decides between two that come at once. The session outlasts a restart."""
    sent = request.session.get("sent_forms", [])
    if form_id in sent or not cache.add(f"sent.{request.user.pk}.{form_id}", True, _MINUTES * 60):
        return True
    request.session["sent_forms"] = [form_id, *sent][:_REMEMBERED_FORMS]
    return False
