"""The shapes that the routes for alerts take and give."""

from collections.abc import Callable

from django.utils.translation import gettext
from rest_framework import serializers

from lobby.push.keys import is_auth_secret, is_public_key
from lobby.push.limits import ENDPOINT_LENGTH
from lobby.tables.serializers import Shape


def _checked(key: str, is_valid: Callable[[str], bool]) -> str:
    key = key.rstrip("=")
    if not is_valid(key):
        raise serializers.ValidationError(gettext("This is not a key that a browser makes."))
    return key


class PushKeys(Shape):
    p256dh = serializers.CharField(help_text="A point of P-256, 65 bytes in base64url.")
    auth = serializers.CharField(help_text="16 bytes in base64url.")

    def validate_p256dh(self, key: str) -> str:
        return _checked(key, is_public_key)

    def validate_auth(self, key: str) -> str:
        return _checked(key, is_auth_secret)


class PushSubscription(Shape):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint = serializers.CharField(max_length=ENDPOINT_LENGTH, trim_whitespace=False)
    keys = PushKeys()


class PushState(Shape):
    key = serializers.CharField(
        allow_null=True, help_text="The site's public VAPID key, or null if it sends no alerts."
    )
    subscribed = serializers.BooleanField(help_text="Whether this browser takes your alerts.")
