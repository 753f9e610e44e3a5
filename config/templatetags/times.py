"""Every time on a page goes through one of these, so that site/js/times.js can rewrite it."""

from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from config.lib.times import labelled

register = template.Library()

_TIME = '<time datetime="{}" data-shows="{}">{}</time>'


@register.filter
def moment(when: datetime) -> SafeString:
    return format_html(_TIME, when.isoformat(timespec="seconds"), "moment", labelled(when))


@register.filter
def day(when: datetime) -> SafeString:
    return format_html(_TIME, when.isoformat(timespec="seconds"), "day", labelled(when, "j F Y"))
