"""How long this process takes over people's moves. It is kept only while `/metrics` is on."""

from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from prometheus_client import Histogram

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

histogram: "Histogram | None" = None
if settings.METRICS_TOKEN:
    import prometheus_client

    histogram = prometheus_client.Histogram(
        "mini101_server_move_seconds",
        "From receiving a person's move to having stored it and sent its event",
        buckets=BUCKETS,
        registry=None,
    )
