"""The settings that make a site its host's own: its name, whom to write to, and its time zone."""

import difflib
import re
import unicodedata
import zoneinfo

from django.core.exceptions import ImproperlyConfigured

from config import environment

USUAL_NAME = "mini101"
MAX_NAME_LENGTH = 40
MAX_CONTACT_LENGTH = 200

_MAIL = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+")
_LINK = re.compile(r"https?://[\w-]+(\.[\w-]+)*(:[0-9]{1,5})?([/?#][^\s<>\"]*)?")


def name() -> str:
    typed = unicodedata.normalize("NFC", " ".join(environment.text("MINI101_SITE_NAME").split()))
    # The joiner holds emoji together. Bytes that are not UTF-8 arrive as unprintable surrogates.
    if len(typed) > MAX_NAME_LENGTH or not typed.replace("\u200d", "").isprintable():
        raise ImproperlyConfigured(
            f"MINI101_SITE_NAME must be UTF-8 text of up to {MAX_NAME_LENGTH} characters,"
            " with no control characters"
        )
    return typed or USUAL_NAME


def contact() -> str:
    """A mail address, a link, or nothing."""
    typed = environment.text("MINI101_CONTACT").removeprefix("mailto:")
    is_address = _MAIL.fullmatch(typed) or _LINK.fullmatch(typed)
    if typed and not (is_address and typed.isprintable() and len(typed) <= MAX_CONTACT_LENGTH):
        raise ImproperlyConfigured(
            "MINI101_CONTACT must be one mail address or one link,"
            f" as cay@okey.example or https://okey.example/iletisim, of up to {MAX_CONTACT_LENGTH}"
            " characters"
        )
    return typed


def time_zone() -> str:
    typed = environment.text("MINI101_TIME_ZONE")
    if not typed:
        return "Europe/Istanbul"
    # Where file names ignore case, a zone in the wrong case would work on one server only.
    zones = {_folded(zone): zone for zone in zoneinfo.available_timezones() - {"localtime"}}
    if found := zones.get(_folded(typed)):
        return found
    cities = {key.rpartition("/")[2]: zones[key] for key in sorted(zones, key=len, reverse=True)}
    # A number is no guide: Etc/GMT+3 is three hours behind UTC.
    city = "" if re.search(r"\d", typed) else _folded(typed).rpartition("/")[2]
    close = difflib.get_close_matches(city, cities, n=1, cutoff=0.8)
    raise ImproperlyConfigured(
        f"MINI101_TIME_ZONE must name a zone, as Europe/Berlin or UTC, not {typed!r}"
        + (f": did you mean {cities[close[0]]}?" if close else "")
    )


def _folded(zone: str) -> str:
    return zone.replace("İ", "i").replace("ı", "i").replace(" ", "_").lower()
