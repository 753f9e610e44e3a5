"""The client's address, for pages, the API and sockets alike."""

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy adds one entry to X-Forwarded-For. A client can forge any before those."""
    try:
        return str(DefaultAccountAdapter().get_client_ip(request))
    except (ImproperlyConfigured, PermissionDenied):
        # The header is too short or holds no address: the request did not pass the proxies.
        return str(request.META.get("REMOTE_ADDR", ""))
