"""What a page may do unasked: only what its visitor asked for on the way there, and only once.

An address alone never says so, since a link, Back or a reload can lead to it.
"""

from django.http import HttpRequest

# What a visitor set out to do before they logged in, and a practice table's start.
SEAT, START = "wish_to_sit", "wish_to_start"
# After quick play: a warm-up while the table fills, or a word on the match that is under way.
WARM_UP, GREETING = "wish_to_warm_up", "wish_for_greeting"


def grant(request: HttpRequest, wish: str, address: str) -> None:
    request.session[wish] = address


def use(request: HttpRequest, wish: str) -> bool:
    """True for the first GET of the address that it was granted to."""
    is_granted = request.method == "GET" and request.session.get(wish) == request.get_full_path()
    if is_granted:
        del request.session[wish]
    return is_granted
