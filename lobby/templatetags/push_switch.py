"""What the switch for alerts starts from."""

from django import template
from django.http import HttpRequest

from lobby.push.devices import state_of

register = template.Library()


@register.simple_tag
def push_state(request: HttpRequest) -> dict[str, object] | None:
    return state_of(request) if request.user.is_authenticated else None
