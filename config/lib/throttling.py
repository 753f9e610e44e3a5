"""The API's limit on requests: per account, or for a stranger per address."""

from allauth.account.adapter import get_adapter
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle


class RequestThrottle(UserRateThrottle):
    def get_ident(self, request: Request) -> str:
        # DRF's own would believe any X-Forwarded-For.
        return str(get_adapter().get_client_ip(request))
