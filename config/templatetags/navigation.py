"""Template tags for the site's links."""

from django import template
from django.utils.http import urlencode

register = template.Library()


@register.simple_tag(takes_context=True)
def return_here(context: template.RequestContext) -> str:
    """The query that brings a player back to this page after logging in or signing up."""
    request = context.request
    is_on_the_way = request.path.startswith("/accounts/")
    target = request.GET.get("next", "/") if is_on_the_way else request.path
    return "" if target == "/" else "?" + urlencode({"next": target})
