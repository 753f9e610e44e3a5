"""Every time on a page goes through one of these, so that site/js/times.js can rewrite it."""

from datetime import date, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from config.lib.times import labelled

register = template.Library()

_TIME = '<time datetime="{}" data-shows="{}">{}</time>'


@register.filter
def moment(when: datetime) -> SafeString:
    return format_html(_TIME, when.isoformat(timespec="seconds"), "moment", labelled(when))


@register.filter
def clock(when: datetime) -> SafeString:
    return format_html(_TIME, when.isoformat(timespec="seconds"), "clock", labelled(when, "H:i"))


@register.filter
def day(when: datetime) -> SafeString:
    return format_html(_TIME, when.isoformat(timespec="seconds"), "day", labelled(when, "j F Y"))


@register.filter
def site_date(value: date, pattern: str) -> str:
    """A day of the site's own calendar, which is the same day in every reader's zone."""
    if isinstance(value, datetime):
        raise TypeError("a moment must be shown in the reader's zone")
    return date_format(value, pattern)


@register.filter
def appointment(when: datetime) -> SafeString:
    """For a time at which to be there, some days ahead."""
    words = labelled(when, "j M l H:i")
    return format_html(_TIME, when.isoformat(timespec="seconds"), "appointment", words)


@register.filter
def weekday_and_time(when: datetime) -> SafeString:
    """For one within a week."""
    words = labelled(when, "l H:i")
    return format_html(_TIME, when.isoformat(timespec="seconds"), "weekday", words)
