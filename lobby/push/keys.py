"""The site's VAPID key pair, and the keys that a browser hands in. All are base64url."""

import re
from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from lobby.push.models import PushKey


def site_key() -> PushKey:
    """Of two that make it at once, both get the one that was stored."""
    return PushKey.objects.filter(pk=1).first() or _make_site_key()


def _make_site_key() -> PushKey:
    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_numbers().private_value.to_bytes(32)
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    pair = {"private": urlsafe_base64_encode(private), "public": urlsafe_base64_encode(public)}
    return PushKey.objects.get_or_create(pk=1, defaults=pair)[0]


def is_public_key(text: str) -> bool:
    """65 bytes that name a point of P-256."""
    if not re.fullmatch(r"[\w-]{87}", text, re.ASCII):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{text}="))
    except ValueError:
        return False
    return True


def is_auth_secret(text: str) -> bool:
    """16 bytes."""
    return bool(re.fullmatch(r"[\w-]{22}", text, re.ASCII))
