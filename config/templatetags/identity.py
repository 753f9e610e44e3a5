"""What the host has set. Tags, since a page for a fault has no request to take it from."""

from django import template
from django.conf import settings
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def site_contact() -> str:
    return settings.SITE_CONTACT


@register.simple_tag
def sign_up_mode() -> str:
    return settings.SIGN_UP


@register.simple_tag
def contact_link() -> str:
    """Empty if the host has given none."""
    contact = settings.SITE_CONTACT
    _scheme, is_link, rest = contact.partition("://")
    target, shown = (contact, rest.removesuffix("/")) if is_link else (f"mailto:{contact}", contact)
    return contact and format_html('<a class="contact" href="{}">{}</a>', target, shown)
