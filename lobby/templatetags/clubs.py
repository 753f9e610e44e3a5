"""What the clubs' pages, and the lobby's link to them, ask for."""

from typing import Any

from django import template
from django.http import HttpRequest

from lobby.clubs.reading import only_club_of

register = template.Library()


@register.simple_tag
def only_club(request: HttpRequest) -> dict[str, Any] | None:
    return only_club_of(request.user.pk) if request.user.pk else None


@register.filter
def figure(number: int | None) -> str | None:
    """With a true minus, as at the table."""
    return None if number is None else str(number).replace("-", "\N{MINUS SIGN}")
