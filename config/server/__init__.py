"""Daphne, with bounds on what one connection can make it hold, and tuned for many connections.

Only the module that is named after a library uses that library's undocumented parts.
"""

import sys
from contextlib import suppress

from config.lib.imports import left_out

with left_out("OpenSSL"):  # TLS ends at a proxy.
    from twisted.internet import asyncioreactor

    if "twisted.internet.reactor" not in sys.modules:
        with suppress(ImportError):  # There is none for Windows.
            import uvloop

            asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]

    import daphne.server  # noqa: F401 - installs a reactor if there is none, so it comes first
