"""What a socket's opening request says: where it comes from, and whose it is."""

from collections.abc import Mapping
from datetime import tzinfo
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.module_loading import import_string

from config.lib.address import client_address
from config.lib.language import language_for
from config.lib.refusal import Refusal
from config.lib.times import zone_for


class Credentials(NamedTuple):
    token: str
    session_key: str


class Caller(Protocol):
    pk: int
    username: str
    is_bot: bool


class Handshake(NamedTuple):
    is_same_site: bool
    address: str
    language: str
    credentials: Credentials
    zone: tzinfo | None = None


def _headers(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}


def read_handshake(scope: Mapping[str, Any], with_address: bool = True) -> Handshake:
    """The address is most of the work, and is needed only of those who are not logged in."""
    headers = _headers(scope)
    cookies = parse_cookie(headers.get("cookie", ""))
    scheme, _, token = headers.get("authorization", "").partition(" ")
    # As for pages, a browser's Accept-Language is passed over. Only browsers send a User-Agent
    # that begins so.
    is_browser = headers.get("user-agent", "").startswith("Mozilla/")
    asked = "" if is_browser else headers.get("accept-language", "")
    return Handshake(
        is_same_site=_is_same_site(headers.get("host", ""), headers.get("origin")),
        address=address_of(scope) if with_address else "",
        language=language_for(cookies.get(settings.LANGUAGE_COOKIE_NAME) or asked),
        credentials=Credentials(
            token.strip() if scheme.lower() == "bearer" else "",
            cookies.get(settings.SESSION_COOKIE_NAME, ""),
        ),
        zone=zone_for(cookies),
    )


def _is_same_site(host: str, origin: str | None) -> bool:
    """A program may send no Origin. A browser always does, and its port counts."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        return urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False


def address_of(scope: Mapping[str, Any]) -> str:
    request, forwarded_for = HttpRequest(), _headers(scope).get("x-forwarded-for", "")
    peer = (scope.get("client") or [""])[0]
    request.META = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded_for}
    return client_address(request)


async def caller_of(credentials: Credentials) -> Caller | None:
    """None if they are nobody's, or no longer hold."""
    caller: Caller | None = await import_string(settings.SOCKET_AUTHENTICATION)(credentials)
    return caller


async def refusal_of(credentials: Credentials, code: str) -> Refusal:
    """For credentials that no longer hold. Its message says why, where their owner may know."""
    refusal: Refusal = await import_string(settings.SOCKET_REFUSAL)(credentials, code)
    return refusal
