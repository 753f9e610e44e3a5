"""Daphne, with bounds on what one connection can make it hold, and tuned for many connections.

Only the module that is named after a library uses that library's undocumented parts.
"""

import daphne.server  # noqa: F401 - installs Twisted's reactor, so it comes first
