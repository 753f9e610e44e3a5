"""A push service on loopback, with the browsers behind it. Written from RFC 8291 and RFC 8292."""

import json
import re
import secrets
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode


class Push(NamedTuple):
    message: dict
    headers: dict
    signed_by: str
    claims: dict


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device:
    """`answers` are used up one a push, before the usual 201: a status, or a way to misbehave."""

    def __init__(self, origin, answers):
        # Edge's endpoints have a query with escapes, which must arrive as they were written.
        self.path = f"/w/?token={secrets.token_hex(16)}%2b%2F"
        self.endpoint = origin + self.path
        self.answers, self.pushes = list(answers), []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._key.public_key()
        self._public = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        keys = {"p256dh": encode(self._public), "auth": encode(self._auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    @property
    def kinds(self):
        return [push.message["kind"] for push in self.pushes]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append(self.path)
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        assert self.headers["Content-Encoding"] == "aes128gcm"
        assert len(body) <= 4096
        answer = device.answers.pop(0) if device.answers else 201
        device.pushes.append(Push(device.decrypt(body), dict(self.headers), *self._signature()))
        with suppress(OSError):
            self._answer(answer)

    def do_GET(self):
        self.server.calls.append(self.path)

    def _signature(self):
        token, key = re.fullmatch(r"vapid t=(.+), ?k=(.+)", self.headers["Authorization"]).groups()
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(decode(signature)[at : at + 32]) for at in (0, 32))
        _point(decode(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decode(signed.split(".")[1]))
        assert claims["aud"] == self.server.origin
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        return key, claims

    def _answer(self, answer):
        if answer == "hang":
            self.rfile.read()  # until the caller gives up
        elif answer in ("drip", "endless"):
            start = b"X-Slow: " if answer == "drip" else b"\r\n"
            self.wfile.write(b"HTTP/1.1 201 Created\r\n" + start)
            while True:
                self.wfile.write(b"x")
                time.sleep(0.02)
        elif answer != "hang up":
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    """A push that is badly signed or sealed reaches no device's `pushes`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.calls = {}, []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def new_device(self, *answers):
        device = Device(self.origin, answers)
        self.devices[device.path] = device
        return device

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
