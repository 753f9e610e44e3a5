"""Encrypts messages, signs them and hands them to the push services.

pywebpush's own sending follows redirects, reads an answer of any length and quotes the endpoint in
its errors. So it only encrypts here.
"""

import asyncio
import hashlib
import json
import threading
import time
from concurrent.futures import Future
from typing import NamedTuple

import aiohttp
from django.conf import settings
from py_vapid import Vapid
from pywebpush import WebPusher
from yarl import URL

from lobby.push import limits
from lobby.push.keys import site_key
from lobby.push.models import Subscription

_SIGNATURE_SECONDS = 12 * 3600


class Letter(NamedTuple):
    subscription: Subscription
    service: str
    message: dict[str, str]


class Answer(NamedTuple):
    status: int | None = None  # None if there was no answer
    retry_after: int = 0
    timed_out: bool = False


class _Request(NamedTuple):
    endpoint: str
    headers: dict[str, str]
    body: bytes


def post(letters: list[Letter], ttl: int, urgency: str) -> list[Answer]:
    """All at once, so that it takes one exchange's time at most."""
    signer = Vapid.from_raw(site_key().private.encode())
    signer.conf["no-strict"] = True  # Its check of `sub` refuses an address with a port.
    requests = [_request(letter, signer, ttl, urgency) for letter in letters]
    answers: Future[list[Answer]] = Future()
    # On a thread, since closing a loop waits for a name's look-up, which nothing can cancel.
    threading.Thread(target=asyncio.run, args=[_post_all(requests, answers)], daemon=True).start()
    return answers.result()


def _request(letter: Letter, signer: Vapid, ttl: int, urgency: str) -> _Request:
    to = letter.subscription
    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    claims = {
        "aud": letter.service,
        "sub": settings.PUSH_CONTACT,
        "exp": int(time.time()) + _SIGNATURE_SECONDS,
    }
    headers = {
        **signer.sign(claims),
        "Content-Encoding": "aes128gcm",
        "TTL": str(ttl),
        "Urgency": urgency,
        # The service can read this, and must not learn a table's id, nor who shares a table.
        "Topic": hashlib.sha256((to.auth + letter.message["tag"]).encode()).hexdigest()[:32],
    }
    body = pusher.encode(json.dumps(letter.message, ensure_ascii=False).encode())["body"]
    return _Request(to.endpoint, headers, body)


async def _post_all(requests: list[_Request], answers: Future[list[Answer]]) -> None:
    try:
        async with aiohttp.ClientSession(
            cookie_jar=aiohttp.DummyCookieJar(), auto_decompress=False
        ) as session:
            answers.set_result(await asyncio.gather(*(_post(session, one) for one in requests)))
    except Exception as error:
        answers.set_exception(error)


async def _post(session: aiohttp.ClientSession, request: _Request) -> Answer:
    """The answer's body is never read."""
    try:
        url = URL(request.endpoint, encoded=True)
        async with (
            asyncio.timeout(limits.EXCHANGE_SECONDS),
            session.post(
                url, data=request.body, headers=request.headers, allow_redirects=False
            ) as response,
        ):
            wait = response.headers.get("Retry-After", "")[:9]
            return Answer(response.status, int(wait) if wait.isdecimal() else 0)
    except TimeoutError:
        return Answer(timed_out=True)
    except (aiohttp.ClientError, OSError, ValueError):
        return Answer()
