"""The API's limit on requests: per account, or for a stranger per address."""

from typing import Any

from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle

from config.lib import rates
from config.lib.address import client_address
from config.lib.allowance import Rate
from config.lib.refusal import Refusal


class RequestThrottle(UserRateThrottle):
    """DRF reads the rate and names the caller; `rates` does the counting."""

    num_requests: int
    duration: int
    _wait: Any = None

    def get_ident(self, request: Request) -> str:
        return client_address(request)  # DRF's own would believe any X-Forwarded-For.

    def allow_request(self, request: Request, view: Any) -> bool:
        try:
            if self.rate:
                key = str(self.get_cache_key(request, view))
                rates.spend(key, Rate(self.num_requests, self.duration))
        except Refusal as refusal:
            self._wait = refusal.details["seconds"]
            return False
        return True

    def wait(self) -> Any:
        return self._wait
