"""Requests that leave at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor


def at_once(*requests):
    """Each is an account, a path and a body to post. Returns the responses in that order."""
    together = threading.Barrier(len(requests))

    def post(request):
        account, path, body = request
        together.wait()
        return account.post(path, **body)

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(post, requests))
