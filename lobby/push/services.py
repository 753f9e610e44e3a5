"""Where a push may go. An endpoint comes from a client, and the server would call it."""

import re
from collections.abc import Collection

# Chrome's two, which Opera, Samsung Internet and Edge on Android use too.
_HOSTS = ("fcm.googleapis.com", "jmt17.google.com")
# Firefox's, Safari's and Edge's.
_DOMAINS = (".push.services.mozilla.com", ".push.apple.com", ".notify.windows.com")
# Far less than a URL may be, so that no two parsers can read it differently.
_ENDPOINT = re.compile(
    r"(?P<origin>https?://(?P<host>[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*)(:[0-9]{1,5})?)"
    r"/[A-Za-z0-9._~%+=&:/?-]*"
)


def service_of(endpoint: str, added_origins: Collection[str] = ()) -> str | None:
    """The endpoint's origin, if that is a browser's push service or one that the host added."""
    found = _ENDPOINT.fullmatch(endpoint)
    if found is None:
        return None
    origin, host = found["origin"], found["host"]
    is_known = origin == f"https://{host}" and (host in _HOSTS or host.endswith(_DOMAINS))
    return origin if is_known or origin in added_origins else None
