"""Times in the reader's own zone, which site/js/times.js finds out and keeps in a cookie."""

from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from django.utils.dateformat import format as format_date

ZONE_COOKIE = "time_zone"

_zones = cache(available_timezones)


def zone_for(cookies: Mapping[str, str]) -> tzinfo:
    name = cookies.get(ZONE_COOKIE)
    return ZoneInfo(name) if name and name in _zones() else timezone.get_default_timezone()


def labelled(moment: datetime, pattern: str = "j M Y, H:i") -> str:
    """In the active zone and language, such as "25 Ara 2026, 20:40 (UTC+3)"."""
    local = timezone.localtime(moment)
    offset = f"{local:%z}"
    hours, minutes = f"{offset[0]}{int(offset[1:3])}", f":{offset[3:5]}".removesuffix(":00")
    return f"{format_date(local, pattern)} (UTC{hours}{minutes})"
