"""Times pages on the real server, alone and while a crowd at one address logs in at once."""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.load.site import running_site
from tests.support.accounts import CSRF_TOKEN

PAGES = ("/", "/static/site/css/site.css", "/healthz")
PASSWORD = "demlik-101-çay"
QUIET_SECONDS = 3


def make_players(count: int, hasher: str) -> list[str]:
    from django.contrib.auth.hashers import make_password  # These need the server's settings.

    from ratings.models import Player

    hashed = make_password(PASSWORD, hasher=hasher)
    made = (Player.objects.create(username=f"kahve{n}", password=hashed) for n in range(count))
    return [player.username for player in made]


def log_in(http: httpx.Client, name: str) -> bool:
    form = {"login": name, "password": PASSWORD, "csrfmiddlewaretoken": CSRF_TOKEN}
    answer = http.post("/accounts/login/", data=form, headers={"Cookie": f"csrftoken={CSRF_TOKEN}"})
    return answer.status_code == httpx.codes.FOUND and "sessionid" in answer.cookies


def time_pages(url: str, is_over: Callable[[], bool]) -> dict[str, dict[str, int]]:
    times: dict[str, list[float]] = {page: [] for page in PAGES}
    with httpx.Client(base_url=url, timeout=120) as http:
        while not (times[PAGES[0]] and is_over()):
            for page in PAGES:
                times[page].append(http.get(page).raise_for_status().elapsed.total_seconds() * 1000)
                time.sleep(0.05)
    return {
        page: {"median_ms": round(statistics.median(each)), "worst_ms": round(max(each))}
        for page, each in times.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=60)
    parser.add_argument("--old-hashes", action="store_true", help="PBKDF2, as in earlier releases")
    options = parser.parse_args()
    with running_site() as site, ThreadPoolExecutor(options.people) as crowd:
        [server] = site.servers
        hasher = "pbkdf2_sha256" if options.old_hashes else "default"
        names = server.call(make_players, options.people, hasher)
        time_pages(server.url, lambda: True)  # The first request compiles the templates.
        quiet_until = time.monotonic() + QUIET_SECONDS
        alone = time_pages(server.url, lambda: time.monotonic() > quiet_until)
        unbounded = httpx.Limits(max_connections=None)
        with httpx.Client(base_url=server.url, timeout=300, limits=unbounded) as http:
            start = time.monotonic()
            tries = [crowd.submit(log_in, http, name) for name in names]
            crowded = time_pages(server.url, lambda: all(each.done() for each in tries))
        result = {
            "logged_in": sum(each.result() for each in tries),
            "seconds": round(time.monotonic() - start, 1),
        }
    print(json.dumps(result | {"alone": alone, "crowded": crowded}))


if __name__ == "__main__":
    main()
